// Layouts on which to try the crowd, and the edits whose effect it must show.
import { randomFrom } from '../../sim/courses.js';
import { layoutOf, routeThrough, shapeOfWidth } from '../../support/layouts.js';

const scaled = (offset, factor) => offset.map((part) => part * factor);

export const narrowed = (layout, factor) => ({
  ...layout,
  routes: layout.routes.map((route) => ({
    ...route,
    nodes: route.nodes.map(({ shape, ...node }) => ({
      ...node,
      shape: {
        ...shape,
        leftFloor: scaled(shape.leftFloor, factor),
        rightFloor: scaled(shape.rightFloor, factor),
      },
    })),
  })),
});

/** Five nodes on an arc that rounds a polygon's corner. */
function arcAt(before, at, after, radius) {
  const [from, to] = [
    Math.atan2(at[0] - before[0], at[1] - before[1]),
    Math.atan2(after[0] - at[0], after[1] - at[1]),
  ];
  const turn = Math.atan2(Math.sin(to - from), Math.cos(to - from));
  const [side, back] = [Math.sign(turn) * radius, radius * Math.tan(Math.abs(turn) / 2)];
  const centre = [
    at[0] - back * Math.sin(from) + side * Math.cos(from),
    at[1] - back * Math.cos(from) - side * Math.sin(from),
  ];
  return [0, 1, 2, 3, 4].map((i) => {
    const heading = from + (turn * i) / 4;
    return [centre[0] - side * Math.cos(heading), 0, centre[1] + side * Math.sin(heading)];
  });
}

/**
 * A level polygon with rounded corners, before and after one corner's radius is halved, with the place of that
 * corner. Both have the same number of nodes.
 */
export function tightening(seed) {
  const random = randomFrom(seed);
  const between = (low, high) => low + (high - low) * random();
  const count = Math.floor(between(4, 7));
  const tips = Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * (i + between(-0.1, 0.1))) / count;
    return scaled([Math.sin(angle), Math.cos(angle)], between(100, 125));
  });
  const radii = tips.map(() => between(16, 30));
  const shape = shapeOfWidth(between(3.5, 6));
  const chosen = Math.floor(between(1, count));
  const circuit = (factor) => {
    const arcs = tips.map((tip, i) =>
      arcAt(tips.at(i - 1), tip, tips[(i + 1) % count], radii[i] * (i === chosen ? factor : 1)),
    );
    const points = arcs.flatMap((arc, i) => {
      const [from, to] = [arcs.at(i - 1).at(-1), arc[0]];
      const straight = [0.5, 0.9].map((share) => from.map((part, axis) => part + share * (to[axis] - part)));
      const next = arcs[(i + 1) % count][0];
      return [...straight, ...arc, arc.at(-1).map((part, axis) => part + 0.1 * (next[axis] - part))];
    });
    return layoutOf(
      routeThrough(
        points.map((position) => ({ position, shape })),
        { closed: true },
      ),
    );
  };
  return { before: circuit(1), after: circuit(0.5), tip: [tips[chosen][0], 0, tips[chosen][1]] };
}

/** A circuit that weaves from side to side all the way round. */
export function windingRoad(width) {
  const points = Array.from({ length: 96 }, (_, i) => {
    const angle = (2 * Math.PI * i) / 96;
    const reach = 140 + 6 * Math.sin(12 * angle);
    return { position: [reach * Math.sin(angle), 0, reach * Math.cos(angle)], shape: shapeOfWidth(width) };
  });
  return layoutOf(routeThrough(points, { closed: true }));
}
