import type { Triple } from '../../math/vector.ts';
import { GRAZE, type Solid } from './solid.ts';

/** The height of the surface that a place belongs on: the first below it or, if it is buried, the highest above. */
export function footingOf(solid: Solid, [x, height, z]: Triple): number | undefined {
  const y = height + GRAZE;
  return solid.heightUnder(x, z, solid.covers({ x, y, z }) ? Infinity : y);
}
