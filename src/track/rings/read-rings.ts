// Reads rings without allocating, for the loops in which `ringValue` would be too slow.
import { RING_SIZE } from './ring-layout.ts';

/** A span's rings, from `ringsOf` or `baseRingsOf`. */
export type Rings = Float64Array;

export interface Xyz {
  x: number;
  y: number;
  z: number;
}

export const [X, Y, Z] = [0, 1, 2];

/** One coordinate of one of a ring's RING values. */
export function coordinateOf(rings: Rings, ring: number, value: number, axis: number): number {
  return rings[ring * RING_SIZE + value + axis];
}

export function readRing<Out extends Xyz>(rings: Rings, ring: number, value: number, out: Out): Out {
  const at = ring * RING_SIZE + value;
  out.x = rings[at];
  out.y = rings[at + 1];
  out.z = rings[at + 2];
  return out;
}
