// What the layers that mark flights on the track share.
import { vec3d } from 'wgpu-matrix';
import type { Triple } from '../../../math/vector.ts';
import type { Trace } from '../../../playtest/laps/trace.ts';

/** Units. Lesser marks shrink as a floor of this width grows small on the screen; what needs mending never does. */
export const MARK_SCALE = 8;
/** Samples further apart than this many steps have a teleporter between them. */
const LONGEST_STRIDE = 4;

/** From each sample to the next, `at`, where the craft flew between them. */
export function stridesOf({
  step,
  channels: { x, y, z },
}: Trace): { from: Triple; to: Triple; at: number }[] {
  const points = Array.from(x, (_, at): Triple => [x[at], y[at], z[at]]);
  const strides = points.slice(1).map((to, i) => ({ from: points[i], to, at: i + 1 }));
  return strides.filter(({ from, to }) => vec3d.dist(from, to) < LONGEST_STRIDE * step);
}
