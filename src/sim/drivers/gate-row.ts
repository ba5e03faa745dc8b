import { Vec3 } from 'cannon-es';
import type { Place, Span } from '../../track/span.ts';
import { readVector, writeVector } from '../vectors.ts';

/** How far along a gate's `across` the craft's centre may be. */
export interface Room {
  low: number;
  high: number;
}

/** A line across the floor, through which the racing line must pass. */
export interface Gate extends Place, Room {
  readonly centre: Vec3;
  readonly up: Vec3;
  readonly across: Vec3;
  /** Of the floor. */
  readonly width: number;
}

/** Whether a teleporter, and no flight, leads from a gate to the next. */
export const teleports = ({ span }: Gate): boolean => span.from.teleporter;

/** Gates in order, as columns of numbers: a long lap has 200,000, and as objects they take five times the memory. */
export class GateRow {
  readonly spans: Span[];
  readonly sections: Float64Array;
  readonly widths: Float64Array;
  readonly lows: Float64Array;
  readonly highs: Float64Array;
  /** Three numbers a gate. */
  readonly centres: Float64Array;
  readonly ups: Float64Array;
  readonly acrosses: Float64Array;
  count = 0;

  constructor(most: number) {
    this.spans = new Array(most);
    [this.sections, this.widths, this.lows, this.highs] = [0, 1, 2, 3].map(() => new Float64Array(most));
    [this.centres, this.ups, this.acrosses] = [0, 1, 2].map(() => new Float64Array(3 * most));
  }

  /** A copy, which `setRoom` can write back. */
  at(index: number): Gate {
    return {
      span: this.spans[index],
      section: this.sections[index],
      centre: readVector(this.centres, 3 * index, new Vec3()),
      up: readVector(this.ups, 3 * index, new Vec3()),
      across: readVector(this.acrosses, 3 * index, new Vec3()),
      width: this.widths[index],
      low: this.lows[index],
      high: this.highs[index],
    };
  }

  push(gate: Gate): void {
    const index = this.count++;
    this.spans[index] = gate.span;
    this.sections[index] = gate.section;
    this.widths[index] = gate.width;
    this.setRoom(index, gate);
    writeVector(gate.centre, this.centres, 3 * index);
    writeVector(gate.up, this.ups, 3 * index);
    writeVector(gate.across, this.acrosses, 3 * index);
  }

  roomAt(index: number): Room {
    return { low: this.lows[index], high: this.highs[index] };
  }

  setRoom(index: number, { low, high }: Room): void {
    this.lows[index] = low;
    this.highs[index] = high;
  }

  teleportsAt(index: number): boolean {
    return this.spans[index].from.teleporter;
  }

  /** Writes the point that is `offset` along a gate. */
  pointAt(index: number, offset: number, out: Vec3): Vec3 {
    const { centres, acrosses } = this;
    const at = 3 * index;
    out.x = centres[at] + acrosses[at] * offset;
    out.y = centres[at + 1] + acrosses[at + 1] * offset;
    out.z = centres[at + 2] + acrosses[at + 2] * offset;
    return out;
  }
}
