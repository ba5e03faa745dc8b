// Where the pointer is in the world, and how far it has been dragged there.
import { vec3d } from 'wgpu-matrix';
import { UP } from '../edits/group-edits.ts';
import type { View } from '../gpu/camera.ts';
import { DEGREE, nearestTurn } from '../math/scalar.ts';
import { type Triple, triple, type Vec3 } from '../math/vector.ts';
import type { Pointer } from './drag.ts';

/** The sine of the flattest angle at which a ray meets a plane steadily enough to drag on it. */
const GRAZING = 0.08;

/** Seen edge-on, as in a side view, the level plane gives way to the picture's own. */
export const isSideView = (view: View): boolean => view.orthographic && Math.abs(view.forward[1]) < GRAZING;

/** The level direction that is away from the camera, or up the picture when it looks straight down. */
export const awayFrom = (view: View): Triple => triple(vec3d.normalize(vec3d.cross(view.right, UP)));

function pointOnPlane({ x, y, view }: Pointer, through: Vec3, normal: Vec3): Triple {
  const { origin, direction } = view.rayThrough(x, y);
  const distance = vec3d.dot(vec3d.subtract(through, origin), normal) / vec3d.dot(direction, normal);
  return triple(vec3d.addScaled(origin, direction, distance));
}

/** The point under the pointer that is level with `through`. Towards the horizon it stays within reach. */
export function pointLevelWith(pointer: Pointer, through: Vec3): Triple {
  const { view } = pointer;
  if (isSideView(view)) return pointOnPlane(pointer, through, view.forward);
  const { origin, direction } = view.rayThrough(pointer.x, pointer.y);
  const drop = through[1] - origin[1];
  const meets = direction[1] * Math.sign(drop) >= GRAZING || view.orthographic;
  const farthest = Math.max(Math.abs(drop) / GRAZING, vec3d.distance(through, origin));
  const point = vec3d.addScaled(origin, direction, meets ? drop / direction[1] : farthest);
  return [point[0], through[1], point[2]];
}

/** How a point is on the screen, or null if it is not. */
export function pixelOf(view: View, point: Vec3): Triple | null {
  const pixel: Triple = [0, 0, 0];
  const inside = view.project(point, pixel) && pixel[0] >= 0 && pixel[0] <= view.width && pixel[1] >= 0;
  return inside && pixel[1] <= view.height ? pixel : null;
}

/** Where `point` goes on its level plane, if it follows the pointer's motion across the picture. */
export function dragLevel(point: Vec3, start: Pointer, now: Pointer): Triple {
  const { view } = now;
  const [dx, dy] = [now.x - start.x, now.y - start.y];
  const pixel = pixelOf(view, point);
  if (
    pixel &&
    (isSideView(view) || Math.abs(view.rayThrough(pixel[0], pixel[1]).direction[1]) > 2 * GRAZING)
  ) {
    return pointLevelWith({ x: pixel[0] + dx, y: pixel[1] + dy, view }, point);
  }
  const scale = dragScale(view, point);
  return triple(vec3d.addScaled(vec3d.addScaled(point, view.right, dx * scale), awayFrom(view), -dy * scale));
}

/** Units to a pixel at the point, wherever it is, even behind the camera. */
function dragScale(view: View, point: Vec3): number {
  return view.unitsPerPixel(
    vec3d.addScaled(view.position, view.forward, vec3d.distance(point, view.position)),
  );
}

/** Pixels that one unit along `axis` covers at the point, across and down. */
export function screenStep(view: View, point: Vec3, axis: Vec3): [number, number] {
  const [a, b]: Triple[] = [triple(UP), triple(UP)];
  const length = view.unitsPerPixel(point);
  if (!view.project(point, a) || !view.project(vec3d.addScaled(point, axis, length), b)) return [0, 0];
  return [(b[0] - a[0]) / length, (b[1] - a[1]) / length];
}

/** Units that the pointer has been dragged along an axis. One that points at the camera goes by up and down. */
export function dragAlong(point: Vec3, axis: Vec3, start: Pointer, now: Pointer): number {
  const { view } = now;
  const [across, down] = screenStep(view, point, axis);
  const squared = across * across + down * down;
  const scale = dragScale(view, point);
  if (squared * scale * scale < 0.04) return (start.y - now.y) * scale;
  const units = ((now.x - start.x) * across + (now.y - start.y) * down) / squared;
  if (view.orthographic) return units;
  // Going away, each pixel is more units than the last, without end at the vanishing point.
  const depth = vec3d.dot(vec3d.subtract(point, view.position), view.forward);
  return units / Math.max(0.2, 1 - (units * vec3d.dot(axis, view.forward)) / depth);
}

/** Pixels dragged right or up: either makes a value larger. */
export const dragAmount = (start: Pointer, now: Pointer): number => now.x - start.x + (start.y - now.y);

/** Follows the pointer round a ring, in degrees from `first` towards `second`, through any number of turns. */
export function ringFollower(
  centre: Vec3,
  first: Vec3,
  second: Vec3,
  start: Pointer,
): (now: Pointer) => number {
  const normal = vec3d.cross(first, second);
  if (Math.abs(vec3d.dot(start.view.rayThrough(start.x, start.y).direction, normal)) < 2 * GRAZING) {
    return (now) => dragAmount(start, now) / 2;
  }
  const angleOf = (pointer: Pointer) => {
    const arm = vec3d.subtract(pointOnPlane(pointer, centre, normal), centre);
    return Math.atan2(vec3d.dot(arm, second), vec3d.dot(arm, first)) / DEGREE;
  };
  const initial = angleOf(start);
  let turned = 0;
  return (now) => {
    turned = nearestTurn(angleOf(now) - initial, turned);
    return turned;
  };
}
