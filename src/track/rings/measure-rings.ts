// Measures points against rings, in the loops of the searches for joins, where vectors would be too slow.
import { clamp } from '../../math/scalar.ts';
import type { Triple, Vec3 } from '../../math/vector.ts';
import type { Rings } from './read-rings.ts';
import { RING, RING_SIZE } from './ring-layout.ts';

/** The nearest point so far, in sections along the span, and its squared distance. */
export interface Nearest {
  section: number;
  squared: number;
}

/** Says whether the chord of an edge between two rings comes nearer `point` than `nearest`, and then moves that. */
export function tryChord(
  rings: Rings,
  edge: number,
  first: number,
  last: number,
  point: Triple,
  nearest: Nearest,
): boolean {
  const from = first * RING_SIZE + edge;
  const to = last * RING_SIZE + edge;
  const x = rings[to] - rings[from];
  const y = rings[to + 1] - rings[from + 1];
  const z = rings[to + 2] - rings[from + 2];
  const whole = x * x + y * y + z * z;
  const part =
    (point[0] - rings[from]) * x + (point[1] - rings[from + 1]) * y + (point[2] - rings[from + 2]) * z;
  const fraction = whole === 0 ? 0 : clamp(part / whole, 0, 1);
  const offX = rings[from] + fraction * x - point[0];
  const offY = rings[from + 1] + fraction * y - point[1];
  const offZ = rings[from + 2] + fraction * z - point[2];
  const squared = offX * offX + offY * offY + offZ * offZ;
  if (squared >= nearest.squared) return false;
  nearest.section = first + fraction * (last - first);
  nearest.squared = squared;
  return true;
}

/** How far `point` lies from the RING value `origin` along the RING value `direction`, both taken at `section`. */
export function offsetAlong(
  rings: Rings,
  section: number,
  origin: number,
  direction: number,
  point: Vec3,
): number {
  const ring = Math.floor(section);
  let sum = 0;
  for (let axis = 0, at = ring * RING_SIZE; axis < 3; axis++, at++) {
    let from = rings[at + origin];
    let along = rings[at + direction];
    if (section > ring) {
      from += (rings[at + RING_SIZE + origin] - from) * (section - ring);
      along += (rings[at + RING_SIZE + direction] - along) * (section - ring);
    }
    sum += (point[axis] - from) * along;
  }
  return sum;
}

/** The lowest and highest that the floors of two rings lie along `up`. */
export function heightRange(
  rings: Rings,
  first: number,
  last: number,
  up: Triple,
): { low: number; high: number } {
  let low = Infinity;
  let high = -Infinity;
  for (let point = RING.LEFT; point <= RING.RIGHT; point += 3) {
    const a = first * RING_SIZE + point;
    const b = last * RING_SIZE + point;
    const start = rings[a] * up[0] + rings[a + 1] * up[1] + rings[a + 2] * up[2];
    const end = rings[b] * up[0] + rings[b + 1] * up[1] + rings[b + 2] * up[2];
    low = Math.min(low, start, end);
    high = Math.max(high, start, end);
  }
  return { low, high };
}
