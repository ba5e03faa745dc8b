import { lerp } from '../math/scalar.ts';
import type { Triple } from '../math/vector.ts';
import type { Shape } from './layout.ts';
import { SMALLEST_SIZE } from './limits.ts';

export type Extent = keyof Shape;
export const EXTENTS: readonly Extent[] = ['leftFloor', 'leftWall', 'rightFloor', 'rightWall'];

/** The sign of x that points away from the centre line. */
export const outwardOf = (extent: Extent): number => (extent.startsWith('left') ? -1 : 1);

/** Left for right. With `forward` −1 it is the same shape seen by someone travelling the other way. */
export function mirrorShape(shape: Shape, forward = 1): Shape {
  const flip = ([x, y, z]: Triple): Triple => [0 - x, y, forward * z + 0];
  return {
    leftFloor: flip(shape.rightFloor),
    leftWall: flip(shape.rightWall),
    rightFloor: flip(shape.leftFloor),
    rightWall: flip(shape.leftWall),
  };
}

/** `shape` with some of its extents taken from `source`. */
export function takeExtents(shape: Shape, source: Shape, extents: readonly Extent[]): Shape {
  return { ...shape, ...Object.fromEntries(extents.map((extent) => [extent, source[extent]])) };
}

export function blendShapes(a: Shape, b: Shape, fraction: number): Shape {
  if (a === b) return a;
  const blend = (extent: Extent) => a[extent].map((value, axis) => lerp(value, b[extent][axis], fraction));
  return { ...a, ...Object.fromEntries(EXTENTS.map((extent) => [extent, blend(extent)])) };
}

export const floorWidth = ({ leftFloor, rightFloor }: Shape): number => rightFloor[0] - leftFloor[0];

/** How far out one edge of the floor must stay, for the floor to keep its least width. */
export function leastReach(shape: Shape, edge: Extent): number {
  const opposite = floorWidth(shape) - outwardOf(edge) * shape[edge][0];
  return Math.max(0, SMALLEST_SIZE - opposite);
}

/** Both edges move by the same amount. */
export function withFloorWidth(shape: Shape, width: number): Shape {
  const growth = (width - floorWidth(shape)) / 2;
  const moved = ([x, y, z]: Triple, by: number): Triple => [x + by, y, z];
  return {
    ...shape,
    leftFloor: moved(shape.leftFloor, -growth),
    rightFloor: moved(shape.rightFloor, growth),
  };
}
