// The outline of one section, as seen along a direction that is taken for up.
import type { Vec3 } from 'cannon-es';
import { clamp } from '../../math/scalar.ts';
import { coordinateOf, type Rings, X, Y, Z } from '../../track/rings/read-rings.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { addScaled } from '../vectors.ts';

/** Whether the point is to the left of the line from one corner to another, each a ring and a RING value. */
function isLeftOf(
  rings: Rings,
  from: number,
  fromValue: number,
  to: number,
  toValue: number,
  point: Vec3,
  up: Vec3,
): boolean {
  const ax = coordinateOf(rings, from, fromValue, X) - point.x;
  const ay = coordinateOf(rings, from, fromValue, Y) - point.y;
  const az = coordinateOf(rings, from, fromValue, Z) - point.z;
  const bx = coordinateOf(rings, to, toValue, X) - point.x;
  const by = coordinateOf(rings, to, toValue, Y) - point.y;
  const bz = coordinateOf(rings, to, toValue, Z) - point.z;
  return (ay * bz - az * by) * up.x + (az * bx - ax * bz) * up.y + (ax * by - ay * bx) * up.z < 0;
}

/** Whether the point is within a section's four corners, be they dented or crossed as they are in a fold. */
export function isWithinSection(rings: Rings, section: number, point: Vec3, up: Vec3): boolean {
  const next = section + 1;
  const diagonal = isLeftOf(rings, next, RING.RIGHT, section, RING.LEFT, point, up);
  const inRightHalf =
    diagonal === isLeftOf(rings, section, RING.LEFT, section, RING.RIGHT, point, up) &&
    diagonal === isLeftOf(rings, section, RING.RIGHT, next, RING.RIGHT, point, up);
  const inLeftHalf =
    diagonal !== isLeftOf(rings, next, RING.RIGHT, next, RING.LEFT, point, up) &&
    diagonal !== isLeftOf(rings, next, RING.LEFT, section, RING.LEFT, point, up);
  return inRightHalf !== inLeftHalf;
}

/**
 * Turns `offset`, from the start of a level `run` to a point, into the offset from the nearest place between two
 * fractions of that run.
 */
export function offsetFromRun(offset: Vec3, run: Vec3, from: number, to: number): void {
  addScaled(offset, run, -clamp(offset.dot(run) / (run.lengthSquared() + 1e-18), from, to));
}
