import { Vec3 } from 'cannon-es';
import { readVector, writeVector } from '../vectors.ts';
import { GateRow } from './gate-row.ts';
import { Bend, solveLine } from './line-solver.ts';

/** What lies between one point of the line and the next. */
export const GOING = { FLOOR: 0, JUMP: 1, TELEPORTER: 2 } as const;

/** Those of `offsets`, `points`, `rights`, `forwards`, `curvatures`, `twists` and `lengths`. */
const NUMBERS_A_POINT = [1, 3, 3, 3, 1, 1, 1];

/** The bytes that a line of so many points lies in. */
export const bytesOfLine = (count: number): number =>
  NUMBERS_A_POINT.reduce((sum, numbers) => sum + numbers * count * Float64Array.BYTES_PER_ELEMENT, count);

/** All that is needed of a line's gates, once it has been solved. */
export type GatePlaces = Pick<GateRow, 'count' | 'spans' | 'sections'>;

/** The best line through a row of gates, with a point in each. */
export class Line {
  readonly count: number;
  /** How far along its gate each point is: to the right of the centre line. */
  readonly offsets: Float64Array;
  /** Three numbers a point: where it is, and the line's right and forward in the floor's plane there. */
  readonly points: Float64Array;
  readonly rights: Float64Array;
  readonly forwards: Float64Array;
  /** Radians a unit in the floor's plane, positive to the right. */
  readonly curvatures: Float64Array;
  /** Radians of roll a unit, positive raising the right edge. */
  readonly twists: Float64Array;
  /** To the next point, and by which of GOING. */
  readonly lengths: Float64Array;
  readonly goings: Uint8Array;

  /** Given only the gates' places, it takes `memory` to hold their line already. */
  constructor(
    gates: GateRow | GatePlaces,
    readonly closed: boolean,
    memory: ArrayBufferLike = new ArrayBuffer(bytesOfLine(gates.count)),
  ) {
    this.count = gates.count;
    let used = 0;
    [this.offsets, this.points, this.rights, this.forwards, this.curvatures, this.twists, this.lengths] =
      NUMBERS_A_POINT.map((numbers) => {
        const column = new Float64Array(memory, used, numbers * gates.count);
        used += column.byteLength;
        return column;
      });
    this.goings = new Uint8Array(memory, used, this.count);
    if (gates instanceof GateRow) this.trace(gates);
  }

  /** The next point; at the end of an open line, the same. */
  after(point: number): number {
    if (point + 1 < this.count) return point + 1;
    return this.closed ? 0 : point;
  }

  before(point: number): number {
    if (point > 0) return point - 1;
    return this.closed ? this.count - 1 : 0;
  }

  private trace(gates: GateRow): void {
    const { offsets } = this;
    offsets.set(solveLine(gates, this.closed));
    const bend = new Bend();
    const [previous, point, next, vector] = [new Vec3(), new Vec3(), new Vec3(), new Vec3()];
    for (let i = 0; i < this.count; i++) {
      const before = gates.teleportsAt(this.before(i)) ? i : this.before(i);
      const after = gates.teleportsAt(i) ? i : this.after(i);
      const { isGap } = gates.spans[i];
      gates.pointAt(before, offsets[before], previous);
      gates.pointAt(i, offsets[i], point);
      gates.pointAt(after, offsets[after], next);
      bend.measure(previous, point, next, gates, i);
      writeVector(point, this.points, 3 * i);
      writeVector(bend.right, this.rights, 3 * i);
      writeVector(bend.right.cross(bend.up, vector), this.forwards, 3 * i);
      this.curvatures[i] = before === i || after === i ? 0 : (2 * bend.angle) / (bend.before + bend.after);
      this.twists[i] = isGap ? 0 : readVector(gates.acrosses, 3 * after, vector).dot(bend.up) / bend.after;
      this.lengths[i] = bend.after;
      if (isGap) this.goings[i] = gates.teleportsAt(i) ? GOING.TELEPORTER : GOING.JUMP;
    }
  }
}

/** As much of a line as says how fast it can be flown. */
export type Turns = Pick<Line, 'curvatures' | 'lengths' | 'before' | 'after'>;
