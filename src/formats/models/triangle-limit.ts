import { InputError } from '../../layout/input-error.ts';
import { LIMITS, withCommas } from '../../layout/limits.ts';

export function checkTriangleCount(count: number): void {
  if (count <= LIMITS.triangles) return;
  throw new InputError(
    `${withCommas(count)} triangles are too many; the limit is ${withCommas(LIMITS.triangles)}, so simplify the model, as Blender's Decimate modifier does`,
  );
}
