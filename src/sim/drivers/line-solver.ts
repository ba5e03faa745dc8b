// Finds the smoothest, shortest line through a row of gates: Newton's method on a logarithmic barrier. Each
// gate touches only two neighbours each way, so a step is one banded solve and the whole is linear in length.
import { Vec3 } from 'cannon-es';
import { clamp, lerp, smoothStep } from '../../math/scalar.ts';
import { flatten, normalizeOr, readVector } from '../vectors.ts';
import type { GateRow } from './gate-row.ts';

const ROUNDS = 16;
/** The barrier starts strong enough to centre the line, and weakens by this factor a round. */
const FIRST_BARRIER = 0.01;
const BARRIER_DECAY = 0.55;
/** The weight of length against squared curvature: bends wider than about 30 units are simply cut. */
const TAUTNESS = 0.0015;
/** The most of its remaining room that a point may use in one round. */
const BOLDNESS = 0.7;
/** A circuit is solved as an open line that overlaps itself by this many gates, and the ends are blended. */
const OVERLAP = 80;
const SHORTEST_SEGMENT = 0.3;

/** The line's shape at one gate, in the floor's plane there. */
export class Bend {
  readonly right = new Vec3();
  /** Radians, positive to the right. */
  angle = 0;
  before = 0;
  after = 0;
  /** The gate's. */
  readonly up = new Vec3();
  private readonly across = new Vec3();
  private readonly incoming = new Vec3();
  private readonly outgoing = new Vec3();

  measure(previous: Vec3, point: Vec3, next: Vec3, gates: GateRow, gate: number): void {
    const { incoming, outgoing } = this;
    const up = readVector(gates.ups, 3 * gate, this.up);
    point.vsub(previous, incoming);
    next.vsub(point, outgoing);
    flatten(incoming, up);
    flatten(outgoing, up);
    this.before = Math.max(SHORTEST_SEGMENT, incoming.normalize());
    this.after = Math.max(SHORTEST_SEGMENT, outgoing.normalize());
    incoming.vadd(outgoing, this.right);
    up.cross(this.right, this.right);
    normalizeOr(this.right, readVector(gates.acrosses, 3 * gate, this.across));
    this.angle = outgoing.dot(this.right) - incoming.dot(this.right);
  }
}

/** A symmetric system with two bands on either side of the diagonal. */
class Bands {
  readonly diagonal: Float64Array;
  readonly near: Float64Array;
  readonly far: Float64Array;
  /** The right-hand side, and after `solve` the solution. */
  readonly values: Float64Array;

  constructor(readonly size: number) {
    [this.diagonal, this.near, this.far, this.values] = [0, 1, 2, 3].map(() => new Float64Array(size + 2));
  }

  clear(): void {
    for (const band of [this.diagonal, this.near, this.far, this.values]) band.fill(0);
  }

  solve(): void {
    const { diagonal, near, far, values, size } = this;
    for (let i = 0; i < size; i++) {
      const first = near[i] / diagonal[i];
      const second = far[i] / diagonal[i];
      diagonal[i + 1] -= first * near[i];
      near[i + 1] -= first * far[i];
      diagonal[i + 2] -= second * far[i];
      values[i + 1] -= first * values[i];
      values[i + 2] -= second * values[i];
    }
    for (let i = size - 1; i >= 0; i--) {
      values[i] = (values[i] - near[i] * values[i + 1] - far[i] * values[i + 2]) / diagonal[i];
    }
  }
}

/** Adds the cost of the bend at gate i, angle² / length, and of the length itself. */
function addBend({ diagonal, near, far, values }: Bands, i: number, { angle, before, after }: Bend): void {
  const weight = 2 / (before + after);
  const early = 1 / before;
  const late = 1 / after;
  const own = -early - late;
  diagonal[i - 1] += weight * early * early;
  diagonal[i] += weight * own * own - TAUTNESS * own;
  diagonal[i + 1] += weight * late * late + TAUTNESS * late;
  near[i - 1] += weight * early * own;
  near[i] += weight * own * late - TAUTNESS * late;
  far[i - 1] += weight * early * late;
  values[i - 1] -= weight * early * angle;
  values[i] -= (weight * own - TAUTNESS) * angle;
  values[i + 1] -= weight * late * angle;
  diagonal[i] -= TAUTNESS * early;
}

/** Through `size` gates. Past the end of the row, they start again. */
function solveOpen(gates: GateRow, size: number): Float64Array {
  const { count, lows, highs } = gates;
  const offsets = new Float64Array(size).map((_, i) => (lows[i % count] + highs[i % count]) / 2);
  // Looked up once, since each is far away in memory.
  const teleporters = new Uint8Array(size).map((_, i) => Number(gates.teleportsAt(i % count)));
  const [previous, point, next] = [new Vec3(), new Vec3(), new Vec3()];
  const bands = new Bands(size);
  const bend = new Bend();
  for (let round = 0, barrier = FIRST_BARRIER; round < ROUNDS; round++, barrier *= BARRIER_DECAY) {
    bands.clear();
    for (let i = 0; i < size; i++) {
      const below = 1 / (offsets[i] - lows[i % count]);
      const above = 1 / (highs[i % count] - offsets[i]);
      bands.diagonal[i] = barrier * (below * below + above * above);
      bands.values[i] = barrier * (below - above);
    }
    for (let i = -1; i < size - 1; i++) {
      previous.copy(point);
      point.copy(next);
      gates.pointAt((i + 1) % count, offsets[i + 1], next);
      if (i < 1 || teleporters[i] || teleporters[i - 1]) continue;
      bend.measure(previous, point, next, gates, i % count);
      addBend(bands, i, bend);
    }
    bands.solve();
    for (let i = 0; i < size; i++) {
      offsets[i] += clamp(
        bands.values[i] || 0,
        BOLDNESS * (lows[i % count] - offsets[i]),
        BOLDNESS * (highs[i % count] - offsets[i]),
      );
    }
  }
  return offsets;
}

/** How far along each gate's `across` the line passes. */
export function solveLine(gates: GateRow, closed: boolean): Float64Array {
  const { count } = gates;
  const overlap = closed ? Math.min(OVERLAP, count) : 0;
  const offsets = solveOpen(gates, count + overlap);
  for (let i = 0; i < overlap; i++) {
    offsets[i] = lerp(offsets[count + i], offsets[i], smoothStep(2 * (i / overlap) - 0.5));
  }
  return offsets.subarray(0, count);
}
