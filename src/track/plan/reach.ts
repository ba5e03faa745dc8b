import type { Shape, TrackNode } from '../../layout/layout.ts';
import { EASING_OVERSHOOT } from '../../math/easing.ts';

function reachOfSide(floor: readonly number[], wall: readonly number[]): number {
  const x = floor[0] + wall[0];
  const y = floor[1] + wall[1];
  const z = floor[2] + wall[2];
  return Math.max(x * x + y * y + z * z, floor[0] * floor[0] + floor[1] * floor[1] + floor[2] * floor[2]);
}

/** How far the shape's farthest point is from the centre line. */
export function reachOf(shape: Shape): number {
  return Math.sqrt(
    Math.max(reachOfSide(shape.leftFloor, shape.leftWall), reachOfSide(shape.rightFloor, shape.rightWall)),
  );
}

/** How far any point of the track between two nodes can be from the centre line. */
export function reachBetween(from: TrackNode, to: TrackNode): number {
  const start = reachOf(from.shape);
  if (from.shape === to.shape) return start;
  const end = reachOf(to.shape);
  const { interpolation } = from;
  const overshoots = interpolation.startsWith('back') || interpolation.startsWith('elastic');
  return Math.max(start, end) + (overshoots ? EASING_OVERSHOOT * (start + end) : 0);
}
