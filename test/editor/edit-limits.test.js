import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { checkChange } from '../../src/editor/edit-limits.ts';
import { Session } from '../../src/editor/session.ts';
import { moveNodes } from '../../src/edits/group-edits.ts';
import { checkLimits, estimatedSections } from '../../src/layout/check-limits.ts';
import { checkCount } from '../../src/layout/limits.ts';
import { placesOf } from '../../src/layout/lookup.ts';
import { circle, layoutOf, routeThrough } from '../support/layouts.js';
import { busyLayout, editsOf } from '../track/random-edits.js';

vi.mock('../../src/layout/limits.ts', { spy: true });

function refusalOf(check) {
  try {
    check();
  } catch (error) {
    return error.message;
  }
}

const withNode = (layout, index, change) => {
  const [route] = layout.routes;
  const nodes = route.nodes.with(index, { ...route.nodes[index], ...change });
  return { ...layout, routes: layout.routes.with(0, { ...route, nodes }) };
};

test('edit after edit, the check of a change counts the sections that the whole check does', () => {
  const property = fc.property(editsOf(busyLayout()), (layouts) => {
    for (const [index, layout] of [...layouts.slice(1), layouts[0]].entries()) {
      checkChange(layouts[index], layout);
      expect(checkCount).toHaveBeenLastCalledWith('sections', estimatedSections(layout));
    }
  });
  fc.assert(property, { numRuns: Number(process.env.HOVERLINE_RUNS ?? 150) });
});

test.each([
  [{ tilt: Number.NaN }, /node 5: the tilt/],
  [{ position: [0, 1e9, 0] }, /node 5: a coordinate/],
  [{ position: [0, 1e5, 0] }, /sections are too many/],
])('a change is refused in the words of the whole check (%#)', (change, words) => {
  // Most of its sections lie where the change is not.
  const zigzag = Array.from({ length: 12 }, (_, i) => [i > 3 && i < 7 ? i : i % 2 ? 1e5 : -1e5, 0, 0]);
  const before = { ...layoutOf(routeThrough(zigzag)), sectionLength: 1.7 };
  checkLimits(before);
  const after = withNode(before, 5, change);
  expect(refusalOf(() => checkChange(before, after))).toBe(refusalOf(() => checkLimits(after)));
  expect(() => checkChange(before, after)).toThrow(words);
});

test('a move reads no node far from it, and the selection is found where it now is', () => {
  const layout = layoutOf(routeThrough(circle(5000, 2000), { closed: true }));
  const { nodes } = layout.routes[0];
  let reads = 0;
  nodes[300] = new Proxy(nodes[300], { get: (node, key) => ++reads && node[key] });
  const session = new Session();
  session.replace(layout);
  session.select({ nodes: [nodes[1500].id] });
  const move = () => session.edit('Move', (now) => moveNodes(now, session.selectedNodes, [1, 0, 0]));
  move();
  reads = 0;
  move();
  expect([session.selectedNodes[0].node.position[0] - nodes[1500].position[0], reads]).toEqual([
    expect.closeTo(2, 1),
    0,
  ]);
  session.edit('Delete', (now) => ({
    ...now,
    routes: [{ ...now.routes[0], nodes: now.routes[0].nodes.slice(1) }],
  }));
  expect(session.selectedNodes).toEqual(placesOf(session.layout, session.selection.nodes));
});
