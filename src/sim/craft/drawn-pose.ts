import { vec3d } from 'wgpu-matrix';
import { cos, sin } from '../../math/repeatable.ts';
import type { Triple } from '../../math/vector.ts';
import type { Pose } from './pose.ts';

/** A craft as it is drawn, lean included. */
export interface DrawnPose {
  readonly position: Triple;
  readonly forward: Triple;
  readonly up: Triple;
}

export const createDrawnPose = (): DrawnPose => ({ position: [0, 0, 0], forward: [0, 0, 1], up: [0, 1, 0] });

export function leanPose(pose: Pose, out: DrawnPose): void {
  vec3d.copy(pose.position, out.position);
  vec3d.copy(pose.forward, out.forward);
  vec3d.mulScalar(pose.up, cos(pose.lean), out.up);
  vec3d.addScaled(out.up, pose.right, -sin(pose.lean), out.up);
}
