import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Original } from '../../../src/formats/project/abridged.ts';
import { unabridged } from '../../../src/formats/project/unabridged.ts';
import { projectText } from '../../../src/formats/project/write-project.ts';
import { circle, layoutOf, routeThrough } from '../../support/layouts.js';
import { busyLayout, EDITS, editsOf } from '../../track/random-edits.js';

const originalOf = (layout) => new Original(layout, projectText(layout), 'name');

test('an abridged text gives back the whole one, whatever was edited and whatever the names say', () => {
  const busy = busyLayout();
  const notes = '"nodes": [\n        @0-3,\n        $&\n      ]';
  const first = {
    ...busy,
    notes,
    start: busy.routes[0].nodes[30].id,
    routes: [routeThrough([]), ...busy.routes],
  };
  const original = originalOf(first);
  const property = fc.property(editsOf(first), (layouts) => {
    for (const layout of layouts)
      expect(unabridged(original.abridge(layout), original.text)).toBe(projectText(layout));
  });
  fc.assert(property, { numRuns: Number(process.env.HOVERLINE_RUNS ?? 60) });
});

test('a move costs a few lines, and a change to most nodes needs a new original', () => {
  const layout = layoutOf(routeThrough(circle(5000, 2000)));
  const original = originalOf(layout);
  expect(original.abridge(EDITS[0](layout, 0, 700, 1, 1)).length).toBeLessThan(500);
  const [route] = layout.routes;
  expect(original.abridge({ ...layout, routes: [{ ...route, nodes: route.nodes.toReversed() }] })).toBe(
    undefined,
  );
});
