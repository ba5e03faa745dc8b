// Finds the smoothest, shortest line through a row of gates: Newton's method on a logarithmic barrier. Each
// gate touches only two neighbours each way, so a step is one banded solve and the whole is linear in length.
import { Vec3 } from 'cannon-es';
import { clamp, lerp, smoothStep } from '../../math/scalar.ts';
import { addScaled, flatten, normalizeOr } from '../vectors.ts';
import type { Gate } from './gates.ts';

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
  private readonly incoming = new Vec3();
  private readonly outgoing = new Vec3();

  measure(previous: Vec3, point: Vec3, next: Vec3, { up, across }: Gate): void {
    const { incoming, outgoing } = this;
    point.vsub(previous, incoming);
    next.vsub(point, outgoing);
    flatten(incoming, up);
    flatten(outgoing, up);
    this.before = Math.max(SHORTEST_SEGMENT, incoming.normalize());
    this.after = Math.max(SHORTEST_SEGMENT, outgoing.normalize());
    incoming.vadd(outgoing, this.right);
    up.cross(this.right, this.right);
    normalizeOr(this.right, across);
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

function solveOpen(gates: readonly Gate[]): Float64Array {
  const offsets = Float64Array.from(gates, ({ low, high }) => (low + high) / 2);
  const points = gates.map(() => new Vec3());
  const bands = new Bands(gates.length);
  const bend = new Bend();
  for (let round = 0, barrier = FIRST_BARRIER; round < ROUNDS; round++, barrier *= BARRIER_DECAY) {
    bands.clear();
    for (let i = 0; i < gates.length; i++) {
      const { centre, across, low, high } = gates[i];
      addScaled(points[i].copy(centre), across, offsets[i]);
      const below = 1 / (offsets[i] - low);
      const above = 1 / (high - offsets[i]);
      bands.diagonal[i] = barrier * (below * below + above * above);
      bands.values[i] = barrier * (below - above);
    }
    for (let i = 1; i < gates.length - 1; i++) {
      if (gates[i].teleports || gates[i - 1].teleports) continue;
      bend.measure(points[i - 1], points[i], points[i + 1], gates[i]);
      addBend(bands, i, bend);
    }
    bands.solve();
    for (let i = 0; i < gates.length; i++) {
      const { low, high } = gates[i];
      offsets[i] += clamp(
        bands.values[i] || 0,
        BOLDNESS * (low - offsets[i]),
        BOLDNESS * (high - offsets[i]),
      );
    }
  }
  return offsets;
}

/** How far along each gate's `across` the line passes. */
export function solveLine(gates: readonly Gate[], closed: boolean): Float64Array {
  if (!closed) return solveOpen(gates);
  const overlap = Math.min(OVERLAP, gates.length);
  const offsets = solveOpen([...gates, ...gates.slice(0, overlap)]);
  for (let i = 0; i < overlap; i++) {
    offsets[i] = lerp(offsets[gates.length + i], offsets[i], smoothStep(2 * (i / overlap) - 0.5));
  }
  return offsets.subarray(0, gates.length);
}
