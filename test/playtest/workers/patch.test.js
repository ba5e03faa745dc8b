import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changeZone } from '../../../src/edits/changes.ts';
import { createNode, createZone, EMPTY_LAYOUT } from '../../../src/layout/create.ts';
import { flyAlike, LayoutCopy, PATCH_SIZE, patchesBetween } from '../../../src/playtest/workers/patch.ts';
import { circle, layoutOf, routeThrough } from '../../support/layouts.js';

function send(copy, before, after) {
  const patches = [...patchesBetween(before, after)];
  for (const patch of patches) copy.apply(structuredClone(patch));
  return patches;
}

const nodesIn = (patch) => patch.flatMap((step) => step.nodes?.items ?? []);

const onRoute = (change) => (layout, a, b) => {
  const at = a % layout.routes.length;
  return layout.routes.length > 0
    ? { ...layout, routes: layout.routes.with(at, change(layout.routes[at], b)) }
    : layout;
};
const onNodes = (change) => onRoute((route, b) => ({ ...route, nodes: change(route.nodes, b) }));

const EDITS = [
  (layout, a) => ({ ...layout, routes: [...layout.routes, routeThrough(circle(50, a))] }),
  (layout, a) => ({ ...layout, routes: layout.routes.toSpliced(a % 3, 1) }),
  (layout) => ({ ...layout, routes: layout.routes.toReversed() }),
  onRoute((route) => ({ ...route, closed: !route.closed })),
  onNodes((nodes, b) => nodes.toSpliced(b, 0, createNode([b, 0, 0]))),
  onNodes((nodes, b) => nodes.toSpliced(b % 7, b)),
  onNodes((nodes, b) => nodes.map((node, i) => (i % ((b % 5) + 1) === 0 ? { ...node, tilt: b } : node))),
  onNodes((nodes) => nodes.toReversed()),
  (layout, a) => ({ ...layout, zones: layout.zones.toSpliced(a % 3, a % 2, createZone({ gravity: a })) }),
  (layout, a) => ({ ...layout, sectionLength: 1 + a, play: { ...layout.play, hyperspeed: a % 2 === 0 } }),
];

test('a copy equals the layout after any edits, undone ones included', () => {
  const edit = fc.tuple(fc.constantFrom(...EDITS), fc.nat(700), fc.nat(700));
  fc.assert(
    fc.property(fc.array(edit, { minLength: 4, maxLength: 10 }), (edits) => {
      const layouts = [EMPTY_LAYOUT];
      for (const [change, a, b] of edits) layouts.push(change(layouts.at(-1), a, b));
      const copy = new LayoutCopy();
      [...layouts, layouts[2]].reduce((before, after) => {
        send(copy, before, after);
        expect(JSON.stringify(copy.layout.routes.map(Object.entries).map((entries) => entries.sort()))).toBe(
          JSON.stringify(after.routes.map(Object.entries).map((entries) => entries.sort())),
        );
        expect({ ...copy.layout, routes: [] }).toEqual({ ...after, routes: [] });
        return after;
      });
    }),
    { numRuns: 40 },
  );
});

test('a large layout goes in small patches, and an edit sends only its nodes', () => {
  const before = layoutOf(routeThrough(circle(5000, 5000)), routeThrough(circle(50)));
  const copy = new LayoutCopy();
  const sizes = send(copy, EMPTY_LAYOUT, before).map((patch) => nodesIn(patch).length);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(PATCH_SIZE);

  const held = copy.layout;
  const after = onNodes((nodes) => nodes.map((node, i) => (i % 4999 === 0 ? { ...node, tilt: 5 } : node)))(
    before,
    0,
  );
  expect(send(copy, before, after).flatMap(nodesIn)).toHaveLength(2);
  expect(copy.layout.routes[0].nodes[1]).toBe(held.routes[0].nodes[1]);
  expect(copy.layout.routes[1]).toBe(held.routes[1]);
});

test('a zone edit leaves the routes of the copy alone, and a picture is never sent', () => {
  const before = { ...layoutOf(routeThrough(circle(50))), zones: [createZone()] };
  const copy = new LayoutCopy();
  send(copy, EMPTY_LAYOUT, before);
  const { routes } = copy.layout;
  send(copy, before, changeZone(before, before.zones[0].id, { gravity: 2 }));
  expect(copy.layout.routes).toBe(routes);
  expect(copy.layout.zones[0].gravity).toBe(2);
  expect(send(copy, before, { ...before, reference: { data: 'data:' } })).toEqual([]);
});

test('layouts fly alike whatever their name or chosen class, but not in another mode', () => {
  const layout = layoutOf(routeThrough(circle(50)));
  const playing = (settings) => ({ ...layout, name: 'Other', play: { ...layout.play, ...settings } });
  expect(flyAlike(layout, playing({ speedClass: 'Zen' }))).toBe(true);
  expect(flyAlike(layout, playing({ physics: '2280' }))).toBe(false);
  expect(flyAlike(layout, { ...layout, start: layout.routes[0].nodes[1].id })).toBe(false);
});
