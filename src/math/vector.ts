import { vec3d } from 'wgpu-matrix';
import { atan2, cos, sin } from './repeatable.ts';
import { DEGREE } from './scalar.ts';

/** Any three numbers that wgpu-matrix accepts, spelt out so that the library's types need none of its. */
export type Vec3 = Float32Array | Float64Array | { readonly length: number; [axis: number]: number };

/** A vector in the document: plain, so that it survives JSON, and never changed in place. */
export type Triple = [number, number, number];

/** Three numbers of a longer array, or a copy of a vector. */
export function triple(values: ArrayLike<number>, at = 0): Triple {
  return [values[at], values[at + 1], values[at + 2]];
}

/** `vector` turned about a unit axis. A positive turn about +Y takes +Z towards +X, which is to the right. */
export function turnAbout(vector: Vec3, axis: Vec3, radians: number): Triple {
  const cosine = cos(radians);
  const turned = vec3d.mulScalar(vector, cosine);
  vec3d.addScaled(turned, vec3d.cross(axis, vector), sin(radians), turned);
  return triple(vec3d.addScaled(turned, axis, vec3d.dot(axis, vector) * (1 - cosine), turned));
}

/** From 0 to 180, and 0 if either has no length. */
export function degreesBetween(a: Vec3, b: Vec3): number {
  return atan2(vec3d.length(vec3d.cross(a, b)), vec3d.dot(a, b)) / DEGREE;
}

/** The fraction of the way from `from` to `to` that is nearest `point`; it may lie outside 0 to 1. */
export function fractionAlong(point: Vec3, from: Vec3, to: Vec3): number {
  const x = to[0] - from[0];
  const y = to[1] - from[1];
  const z = to[2] - from[2];
  const squared = x * x + y * y + z * z;
  if (squared === 0) return 0;
  return ((point[0] - from[0]) * x + (point[1] - from[1]) * y + (point[2] - from[2]) * z) / squared;
}

/** Orders vectors by x, then y, then z: a tie-break that does not depend on ids or file order. */
export function compareVectors(a: Vec3, b: Vec3): number {
  return a[0] - b[0] || a[1] - b[1] || a[2] - b[2];
}

export const zeroVector = (): Triple => [0, 0, 0];
