import fc from 'fast-check';
import { createNode } from '../../src/layout/create.ts';
import { NODE_FLAGS } from '../../src/layout/layout.ts';
import { circle, layoutOf, line, routeThrough, shapeOfWidth } from '../support/layouts.js';

/** A circuit with a pit lane, a lane connected alongside, a street across and a linked tail. */
export function busyLayout() {
  const main = routeThrough(circle(60, 48), { closed: true });
  const pit = routeThrough(
    [
      [-2.5, 0, 2],
      [-12, 0, 22],
      [-4, 0, 48],
      [16, 0, 52],
      [28, 0, 54],
    ],
    { network: 'Street' },
  );
  const lane = routeThrough(
    circle(65, 40)
      .slice(18, 25)
      .map(([x, y, z]) => ({ position: [x - 5, y, z], sideConnect: true })),
  );
  const tail = routeThrough(line([70, 0, 20], [100, 0, 20], 4));
  const street = routeThrough(line([60, 0, -90], [60, 0, 10], 11), { network: 'Street', link: tail.id });
  return layoutOf(main, pit, lane, street, tail);
}

const editRoute = (layout, r, change) => ({
  ...layout,
  routes: layout.routes.map((route, i) =>
    i === r % layout.routes.length ? { ...route, ...change(route) } : route,
  ),
});
const splice = (layout, r, n, replace) =>
  editRoute(layout, r, ({ nodes }) => ({
    nodes: nodes.flatMap((node, i) => (i === n % nodes.length ? replace(node) : node)),
  }));
const moved = ({ position: [x, y, z] }, a, b) => [x + a, b > 8 ? y + 1 : y, z + b];

export const EDITS = [
  (layout, r, n, a, b) => splice(layout, r, n, (node) => ({ ...node, position: moved(node, a, b) })),
  (layout, r, n, a, b) => splice(layout, r, n, (node) => ({ ...node, position: moved(node, 5 * a, 5 * b) })),
  (layout, r, n, a, b) => splice(layout, r, n, (node) => [node, createNode(moved(node, a, b), node)]),
  (layout, r, n) => splice(layout, r, n, () => []),
  (layout, r, n, a) => splice(layout, r, n, (node) => ({ ...node, tilt: a * 4 })),
  (layout, r, n, a) => splice(layout, r, n, (node) => ({ ...node, shape: shapeOfWidth(Math.abs(a) + 1) })),
  (layout, r, n, a) =>
    splice(layout, r, n, (node) => ({ ...node, [NODE_FLAGS.at(a % 8)]: !node[NODE_FLAGS.at(a % 8)] })),
  (layout, r) => editRoute(layout, r, (route) => ({ closed: !route.closed })),
  (layout, r) => editRoute(layout, r, (route) => ({ snapEntrance: !route.snapEntrance })),
  (layout, r, _, a) => editRoute(layout, r, () => ({ exitSmoothing: Math.abs(a) })),
  (layout, r, n) => editRoute(layout, r, () => ({ link: layout.routes[n % 8]?.id ?? null })),
  (layout, r, n) =>
    editRoute(layout, r, () => ({ network: ['Road', 'Rail', 'Street', 'OneWayRoad'][n % 4] })),
  (layout, r) => ({ ...layout, routes: layout.routes.filter((_, i) => i !== r) }),
  (layout) => ({ ...layout, routes: layout.routes.toReversed() }),
  (layout, _, __, a) => ({ ...layout, junctionThreshold: Math.abs(a) }),
  (layout, _, n) => ({ ...layout, sectionLength: [0.4, 0.9, 9][n % 3] }),
  (layout, _, n, a, b) => ({
    ...layout,
    routes: [...layout.routes, routeThrough(line([a, 0, b], [6 * n, 0, 9 * a], 5).slice(n % 5))],
  }),
];

const amount = fc.noBias(fc.integer({ min: -10, max: 10 }));
const edit = fc.tuple(...[EDITS.length - 1, 4, 47].map((max) => fc.noBias(fc.nat(max))), amount, amount);

/** `first` and the layouts that up to eight edits make of it, one after another. */
export const editsOf = (first) =>
  fc.array(edit, { minLength: 1, maxLength: 8, size: 'max' }).map((edits) => {
    const layouts = [first];
    for (const [kind, ...values] of edits) layouts.push(EDITS[kind](layouts.at(-1), ...values));
    return layouts;
  });
