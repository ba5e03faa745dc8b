// The tick works on cannon-es's Vec3, in place. These are the few operations that it lacks.
import type { Vec3 } from 'cannon-es';
import type { Triple } from '../math/vector.ts';

export function readVector(values: ArrayLike<number>, at: number, out: Vec3): Vec3 {
  return out.set(values[at], values[at + 1], values[at + 2]);
}

export function writeVector(vector: Vec3, out: Triple | Float64Array, at = 0): void {
  out[at] = vector.x;
  out[at + 1] = vector.y;
  out[at + 2] = vector.z;
}

export function addScaled(target: Vec3, direction: Vec3, amount: number): void {
  target.x += direction.x * amount;
  target.y += direction.y * amount;
  target.z += direction.z * amount;
}

/** Takes away the part of `target` that lies along the unit vector `direction`. */
export function flatten(target: Vec3, direction: Vec3): void {
  addScaled(target, direction, -target.dot(direction));
}

/** Shorter than this, a vector's direction is rounding error. */
export const NO_DIRECTION = 1e-9;

/** What scales a vector of this length to 1, or to nothing if it has none. */
export function unitScale(length: number): number {
  return length > 0 ? 1 / length : 0;
}

/** As `target.normalize()`, whose result goes on the heap even when nothing reads it. */
export function normalize(target: Vec3): void {
  const { x, y, z } = target;
  const scale = unitScale(Math.sqrt(x * x + y * y + z * z));
  if (scale === 0) target.setZero();
  else target.set(x * scale, y * scale, z * scale);
}

/** Scales `target` to length 1, or makes it `fallback` if it has no direction. */
export function normalizeOr(target: Vec3, fallback: Vec3): void {
  const { x, y, z } = target;
  const length = Math.sqrt(x * x + y * y + z * z);
  const scale = unitScale(length);
  if (length < NO_DIRECTION) target.copy(fallback);
  else target.set(x * scale, y * scale, z * scale);
}

/** (point − origin) · direction. */
export function distanceAlong(point: Vec3, origin: Vec3, direction: Vec3): number {
  return (
    (point.x - origin.x) * direction.x +
    (point.y - origin.y) * direction.y +
    (point.z - origin.z) * direction.z
  );
}

/** Orders vectors by x, then y, then z. */
export function precedes(a: Vec3, b: Vec3): boolean {
  return (a.x - b.x || a.y - b.y || a.z - b.z) < 0;
}
