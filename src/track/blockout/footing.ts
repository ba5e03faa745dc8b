// Which of a blockout's surfaces a place belongs on: the terrain, a roof, or the street under a bridge.
import type { Triple } from '../../math/vector.ts';
import type { Solid } from './solid.ts';

/** Surfaces nearer than this are one, as are the two triangles at an edge. */
const THIN = 1e-3;

/**
 * The first surface below a place or, if the place is buried, the highest above it. A line from the sky enters at one
 * surface and leaves at the next, whichever way the triangles face.
 */
export function footingOf(solid: Solid, [x, y, z]: Triple): number | undefined {
  const highest = solid.heightUnder(x, z);
  let [height, buried] = [highest, false];
  while (height !== undefined && height > y + THIN) {
    buried = !buried;
    height = solid.heightUnder(x, z, height - THIN);
  }
  return buried ? highest : height;
}
