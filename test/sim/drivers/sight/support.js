import { layoutOf, line, routeThrough, shapeOfWidth } from '../../../support/layouts.js';

export const walled = (width, height) => ({
  ...shapeOfWidth(width),
  leftWall: [0, height, 0],
  rightWall: [0, height, 0],
});

const nodeAt = (settings) => (point) => ({
  ...settings,
  ...(Array.isArray(point) ? { position: point } : point),
});

/** A route whose nodes all have the settings. */
export const routeWith = (points, settings = {}, route = {}) =>
  routeThrough(points.map(nodeAt(settings)), route);

export const sprintOf = (...routes) => ({ ...layoutOf(...routes), sprint: true });

/**
 * A sprint along +Z to a right turn of `angle` degrees at z = 200. A hump of height `crest` has its top `back` units
 * before the turn.
 */
export function cornerBeyond({
  crest = 0,
  back = 10,
  radius = 8,
  angle = 180,
  shape = shapeOfWidth(5),
} = {}) {
  const top = 200 - back;
  const steps = Math.ceil(angle / 45);
  const turn = Array.from({ length: steps + 1 }, (_, i) => {
    const turned = (((angle * Math.PI) / 180) * i) / (steps || 1);
    return [radius - radius * Math.cos(turned), 0, 200 + radius * Math.sin(turned)];
  });
  const [x, , z] = turn.at(-1);
  const [sin, cos] = [Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];
  const points = [
    ...line([0, 0, 0], [0, 0, top - 35], 5),
    [0, crest / 2, top - 14],
    [0, crest, top],
    ...(back > 30 ? line([0, 0, top + 12], [0, 0, 190], 3) : []),
    ...turn,
    ...[10, 25, 50].map((on) => [x + on * sin, 0, z + on * cos]),
  ];
  return sprintOf(routeWith(points, { shape }));
}
