// Arithmetic on plain triples, bit for bit as wgpu-matrix does it. Its results are typed arrays, which cost several
// times as much to make, and planning a weld makes hundreds.
import type { Triple } from './vector.ts';

export const plus = (a: Triple, b: Triple): Triple => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

export const minus = (a: Triple, b: Triple): Triple => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

export const times = (a: Triple, scale: number): Triple => [a[0] * scale, a[1] * scale, a[2] * scale];

export const dot = (a: Triple, b: Triple): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const cross = (a: Triple, b: Triple): Triple => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

export const between = (a: Triple, b: Triple, fraction: number): Triple =>
  plus(a, times(minus(b, a), fraction));

export function unit(a: Triple): Triple {
  const squared = dot(a, a);
  return times(a, squared > 0 ? 1 / Math.sqrt(squared) : 1);
}

export function squaredDistance(a: Triple, b: Triple): number {
  const apart = minus(a, b);
  return dot(apart, apart);
}

export const distance = (a: Triple, b: Triple): number => Math.sqrt(squaredDistance(a, b));
