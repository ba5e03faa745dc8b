import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { changeNodes, readLayout, Track } from '../../../src/index.ts';
import { findingsOf } from '../../../src/playtest/survey.ts';
import { circuit, openLayout, ovalPoints, ovalWithOverlap } from '../../sim/courses.js';
import { circle, line, shapeOfWidth } from '../../support/layouts.js';

const problemsOf = (layout, wanted) =>
  findingsOf(new Track(layout)).problems.filter(({ kind }) => kind === wanted);
const gridProblems = (layout) => problemsOf(layout, 'grid-does-not-fit');
const changed = (layout, node, change) => changeNodes(layout, [layout.routes[0].nodes.at(node).id], change);
const sprint = (settings) => ({ ...openLayout(line([0, 0, 0], [0, 0, 200], 11), settings), sprint: true });
const ring = (settings) => circuit(circle(40, 24), settings);

test.each([
  ['a short lap', circuit(circle(4)), ring(), /^The lap has floor for only 4 of the grid's 8 slots, so/],
  [
    'a jump before the line',
    changed(ring(), -2, { jump: true }),
    changed(ring(), -7, { jump: true }),
    /breaks the grid, which lies before the start/,
  ],
  [
    "a teleporter after a sprint's start",
    changed(sprint(), 1, { teleporter: true }),
    changed(sprint(), 2, { teleporter: true }),
    /lies after the start/,
  ],
  [
    'narrow floor',
    ring({ shape: shapeOfWidth(0.6) }),
    ring({ shape: shapeOfWidth(1) }),
    /^Slot 1 of the grid is on floor only 0.60 units wide/,
  ],
  [
    'a steep bank',
    sprint({ tilt: 70 }),
    sprint({ tilt: 70, maglock: true }),
    /70° from level, so a craft at rest slides off it; level it/,
  ],
  [
    'a sharp bend',
    {
      ...openLayout([
        [0, 0, 0],
        [0, 0, 12],
        [0, 0, 15],
        [3, 0, 18],
        [6, 0, 18],
        [100, 0, 18],
      ]),
      sprint: true,
    },
    circuit(circle(10)),
    /is in a bend with a radius of \d\.\d units/,
  ],
])('the grid is spoiled by %s, and not by a near miss', (_, bad, nearMiss, message) => {
  expect(gridProblems(bad)).toMatchObject([{ severity: 'warning', message: expect.stringMatching(message) }]);
  expect(gridProblems(nearMiss)).toEqual([]);
});

test('a slot whose floor gives way in a crossing is named', () => {
  const counts = ['Street', 'Rail'].map((network) => {
    const layout = ovalWithOverlap(network);
    const starts = layout.routes[0].nodes.map(({ id }) => ({ ...layout, start: id }));
    return starts.flatMap(gridProblems).filter(({ message }) => message.includes('is in a crossing')).length;
  });
  expect(counts[0]).toBe(0);
  expect(counts[1]).toBeGreaterThan(0);
});

test('a track that is still being drawn has no grid to warn of', () => {
  expect(gridProblems(openLayout(line([0, 0, 0], [0, 0, 10])))).toEqual([]);
});

test.each(readdirSync('public/examples'))(
  '%s has room for its grid, and floor under its pads',
  async (name) => {
    const { layout } = await readLayout(name, readFileSync(`public/examples/${name}`));
    expect([...gridProblems(layout), ...problemsOf(layout, 'pad-without-floor')]).toEqual([]);
  },
);

test.each([
  [
    changed(sprint(), 5, { jump: true, pads: [{}] }),
    5,
    /^This node has a pad, but a jump leaves it, so there is no floor for it/,
  ],
  [
    changed(sprint(), 5, { teleporter: true, pads: [{}, { at: 0.1 }] }),
    5,
    /has 2 pads, but a teleporter leaves it/,
  ],
  [changed(sprint(), -1, { pads: [{}] }), 10, /but its route ends there/],
])('pads with no floor are a warning: %#', (layout, node, message) => {
  expect(problemsOf(layout, 'pad-without-floor')).toMatchObject([
    { severity: 'warning', route: 0, node, message: expect.stringMatching(message) },
  ]);
});

test("pads on a circuit's last node have the closing span", () => {
  expect(problemsOf(changed(circuit(ovalPoints()), -1, { pads: [{}] }), 'pad-without-floor')).toEqual([]);
});
