import { vec3d } from 'wgpu-matrix';
import type { Triple } from '../../math/vector.ts';
import type { Simulation } from '../simulation.ts';
import { createPose } from './pose.ts';

/** A craft as it is drawn, lean included. */
export interface Placing {
  readonly position: Triple;
  readonly forward: Triple;
  readonly up: Triple;
}

export const createPlacing = (): Placing => ({ position: [0, 0, 0], forward: [0, 0, 1], up: [0, 1, 0] });

const pose = createPose();

export function placeCraft(sim: Simulation, fraction: number, out: Placing): void {
  sim.pose(fraction, pose);
  vec3d.copy(pose.position, out.position);
  vec3d.copy(pose.forward, out.forward);
  vec3d.mulScalar(pose.up, Math.cos(pose.lean), out.up);
  vec3d.addScaled(out.up, pose.right, -Math.sin(pose.lean), out.up);
}
