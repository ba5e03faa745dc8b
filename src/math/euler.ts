import { atan2, cos, hypot, sin } from './repeatable.ts';
import { DEGREE } from './scalar.ts';
import type { Triple, Vec3 } from './vector.ts';

/** Where a rotation takes +X, +Y and +Z. */
export interface Axes {
  readonly right: Triple;
  readonly up: Triple;
  readonly forward: Triple;
}

/** Unity's Euler angles, in degrees: applied about Z, then X, then Y. */
export function axesOfEuler(degrees: Vec3): Axes {
  const [sx, sy, sz] = [0, 1, 2].map((axis) => sin(degrees[axis] * DEGREE));
  const [cx, cy, cz] = [0, 1, 2].map((axis) => cos(degrees[axis] * DEGREE));
  return {
    right: [cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz],
    up: [sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz],
    forward: [sy * cx, -sx, cy * cx],
  };
}

/** The inverse of `axesOfEuler`. Straight up or down, where Y and Z turn alike, Z is 0. */
export function eulerOfAxes({ right, up, forward }: Axes): Triple {
  const level = hypot(forward[0], forward[2]);
  const x = atan2(-forward[1], level) / DEGREE;
  if (level < 1e-9) return [x, atan2(-right[2], right[0]) / DEGREE, 0];
  return [x, atan2(forward[0], forward[2]) / DEGREE, atan2(right[1], up[1]) / DEGREE];
}
