// What stops a class is an error at its place, with its true cause.
import { expect, test } from 'vitest';
import { createZone } from '../../../src/layout/create.ts';
import { verdictOf } from '../../../src/playtest/verdict/verdict.ts';
import { circuit, loop, openLayout, ovalPoints } from '../../sim/courses.js';
import { shipWith } from '../../sim/fly.js';
import { layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { listOf, useJudging } from './support.js';

const judging = useJudging();
const sprint = (layout) => ({ ...layout, sprint: true });
/** The oval, with settings for some nodes. Nodes 9 to 15 are its back straight, down x = 80 from z = 75. */
const oval = (changes = {}) => circuit(ovalPoints().map((position, i) => ({ position, ...changes[i] })));
const zone = (name, z, settings) =>
  createZone({ name, position: [80, 0, z], scale: [30, 30, 30], ...settings });
const OPEN = { leftWall: false, rightWall: false, allowOob: true };
const PINCHED = { shape: shapeOfWidth(-2) };

const UPSIDE_DOWN = { tilt: 180 };
const CREST = [
  [0, 0, 100],
  [0, 8, 125],
  [0, -20, 150],
  [40, -24, 165],
  [90, -24, 165],
];
const BEND = [
  [0, 0, 0],
  [0, 0, 100],
  [-10, 0, 125],
  [-35, 0, 130],
  [-100, 0, 130],
];
const climb = sprint(openLayout([[0, 0, 0], [0, 0, 30], ...line([0, 15, 60], [0, 115, 160], 4)]));
const street = routeThrough(line([50, 0, -30], [110, 0, 30]), { network: 'Rail' });

test.each([
  ['too-narrow', oval({ 12: PINCHED }), [11, 12], /edges have changed sides/],
  [
    'needs-maglock',
    oval({ 11: UPSIDE_DOWN, 12: UPSIDE_DOWN, 13: UPSIDE_DOWN, 14: UPSIDE_DOWN }),
    [10, 13],
    /turn maglock on from node 10 to node 14/,
  ],
  [
    'bad-zone',
    {
      ...oval(),
      zones: [zone('Fine', 45, { grip: 2 }), zone('Fan', 0, { gravity: -30, scale: [60, 400, 60] })],
    },
    [10, 12],
    /^The zone "Fan" has gravity -30, so/,
  ],
  ['thrown-off', sprint(openLayout([[0, 0, 0], ...CREST], { allowOob: true })), [1, 2], /drops away/],
  [
    'no-wall',
    sprint(openLayout(BEND, { ...OPEN, tilt: -70, shape: shapeOfWidth(0.6) })),
    [1, 3],
    /no (left|right) wall/,
  ],
  [
    'impossible-crossing',
    layoutOf(oval().routes[0], street),
    [11, 12],
    /^No rule lets .*, so every class gets stuck; cross/,
  ],
  [
    'bad-ship',
    { ...climb, play: { ...climb.play, ship: shipWith({ EngineMaxSpeedToxic: 3 }) } },
    [1, 2],
    /though the standard Meridian can, so Toxic gets stuck/,
  ],
])('%s', async (kind, layout, [from, to], words) => {
  const { problems, classes } = await judging.judgeLayout(layout);
  const errors = problems.filter(({ severity }) => severity === 'error');
  expect(classes.some(({ finished }) => !finished)).toBe(true);
  expect(errors.length).toBeGreaterThan(0);
  for (const error of errors) {
    expect(error).toMatchObject({ kind, route: 0, message: expect.stringMatching(words) });
    expect(error.node).toBeGreaterThanOrEqual(from);
    expect(error.node).toBeLessThanOrEqual(to);
  }
  // The warning that geometry gave has become the error, and is not listed beside it.
  expect(problems.filter((problem) => problem.kind === kind)).toEqual(errors);
});

test('a loop without maglock that every class gets round is a warning, which covers all its steep nodes', async () => {
  const { problems, classes } = await judging.judgeLayout(sprint(loop(9)));
  expect(classes.every(({ finished }) => finished)).toBe(true);
  const [{ severity, stretch }] = problems.filter(({ kind }) => kind === 'needs-maglock');
  expect([severity, stretch]).toEqual(['warning', [{ route: 0, from: 7, to: 12 }]]);
});

test('a zone that is felt but is not to blame is not named', async () => {
  const layout = {
    ...oval({ 12: { tilt: 180 }, 13: { tilt: 180 }, 14: { tilt: 180 } }),
    zones: [zone('Fine', 20, { grip: 1.2 })],
  };
  const { problems } = await judging.judgeLayout(layout);
  expect(problems[0]).toMatchObject({ kind: 'needs-maglock', severity: 'error' });
  expect(problems.filter(({ kind }) => kind === 'bad-zone')).toEqual([]);
});

test('two faults on one lap are both errors, if a craft gets past the first', async () => {
  const result = await judging.judgeLayout(
    oval({ 4: UPSIDE_DOWN, 5: UPSIDE_DOWN, 6: UPSIDE_DOWN, 21: PINCHED }),
  );
  const errors = result.problems.filter(({ severity }) => severity === 'error');
  expect([...new Set(errors.map(({ kind }) => kind))]).toEqual(['needs-maglock', 'too-narrow']);
});

test('what is passed from rest on the line, and not at the speed of a later lap, is a warning', async () => {
  const home = [
    [120, -12, 100],
    [100, 0, -60],
    [40, 0, -90],
    [0, 0, -50],
    [0, 0, 30],
  ];
  const layout = circuit([...CREST, ...home], { allowOob: true });
  expect(judging.failingClasses(layout, { laps: 2 })).toEqual(['Zen']);
  const result = await judging.judgeLayout(layout);
  expect(listOf(result)).toEqual(['warning thrown-off 0:0']);
  expect(result.problems[0].message).toMatch('so Zen falls off on a later lap; ');
});

test('a list that is cut short gives the counts of the whole', async () => {
  const layout = oval({ 2: { tilt: 80 }, 6: { tilt: 80 }, 12: PINCHED });
  const [whole, unflown] = [await judging.judgeLayout(layout), await judging.judgeUnflown(layout)];
  const findings = { problems: [], problemCount: unflown.problems.length, errorCount: 0 };
  expect([whole.errors, whole.warnings, listOf(whole).length]).toEqual([1, 2, 3]);
  expect(verdictOf(findings, whole)).toMatchObject({ errors: 1, warnings: 2 });
});
