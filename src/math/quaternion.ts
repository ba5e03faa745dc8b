import { mat3d, quatd, vec3d } from 'wgpu-matrix';
import type { Axes } from './euler.ts';
import { triple } from './vector.ts';

export type Quaternion = [x: number, y: number, z: number, w: number];

export function quaternionOfAxes({ right, up, forward }: Axes): Quaternion {
  const [x, y, z, w] = quatd.fromMat(mat3d.create(...right, ...up, ...forward));
  return [x, y, z, w];
}

/** A quaternion of any length; one of none is no rotation. */
export function axesOfQuaternion(rotation: Quaternion): Axes {
  const unit = quatd.normalize(rotation);
  const turned = (...axis: number[]) => triple(vec3d.transformQuat(axis, unit));
  return { right: turned(1, 0, 0), up: turned(0, 1, 0), forward: turned(0, 0, 1) };
}
