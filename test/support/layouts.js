import { createLayout, createNode, createRoute } from '../../src/layout/create.ts';

/** A route through positions. An entry may also be node settings with a `position`. */
export function routeThrough(points, settings = {}) {
  const nodes = points.map((point) =>
    Array.isArray(point) ? createNode(point) : createNode(point.position, point),
  );
  return createRoute(nodes, settings);
}

export const layoutOf = (...routes) => createLayout({ routes });

/** `count` points from `from` to `to`, both included. */
export const line = (from, to, count = 2) =>
  Array.from({ length: count }, (_, i) => from.map((v, axis) => v + ((to[axis] - v) * i) / (count - 1)));

/** A level circle that starts at the origin heading along +Z and turns right. */
export const circle = (radius, count = 12) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return [radius - radius * Math.cos(angle), 0, radius * Math.sin(angle)];
  });

/** A shape with a flat floor of the given width and the default walls. */
export const shapeOfWidth = (width) => ({
  leftFloor: [-width / 2, 0, 0],
  leftWall: [-0.57, 0.57, 0],
  rightFloor: [width / 2, 0, 0],
  rightWall: [0.57, 0.57, 0],
});

/** Along +Z, up and over, and back above itself. */
export const HALF_LOOP = [
  [0, 0, -30],
  [0, 0, 0],
  [0, 10, 20],
  [0, 30, 20],
  [0, 40, 0],
  [0, 40, -30],
];
