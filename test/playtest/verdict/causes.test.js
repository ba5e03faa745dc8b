// What stops a class is an error at its place, with its true cause.
import { expect, test } from 'vitest';
import { createZone } from '../../../src/layout/create.ts';
import { verdictOf } from '../../../src/playtest/verdict/verdict.ts';
import { circuit, loop, openLayout, ovalPoints, straight } from '../../sim/courses.js';
import { shipWith } from '../../sim/fly.js';
import { layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { jumpCircuit } from '../support.js';
import { listOf, useJudging } from './support.js';

const judging = useJudging();
const sprint = (layout) => ({ ...layout, sprint: true });
/** The oval, with settings for some nodes. Nodes 9 to 15 are its back straight, down x = 80 from z = 75. */
const oval = (changes = {}) => circuit(ovalPoints().map((position, i) => ({ position, ...changes[i] })));
const zone = (name, z, settings) =>
  createZone({ name, position: [80, 0, z], scale: [30, 30, 30], ...settings });
const OPEN = { leftWall: false, rightWall: false, allowOob: true };
const PINCHED = { shape: shapeOfWidth(-2) };

test.each([
  ['too-narrow', oval({ 12: PINCHED }), [11, 12], /edges have changed sides/],
  [
    'needs-maglock',
    oval({ 11: { tilt: 180 }, 12: { tilt: 180 }, 13: { tilt: 180 }, 14: { tilt: 180 } }),
    [10, 13],
    /turn maglock on from node 10 to node 14/,
  ],
  [
    'bad-zone',
    { ...oval(), zones: [zone('Fine', 40, { grip: 2 }), zone('Tar', 10, { drag: 90_000 })] },
    [10, 12],
    /^The zone "Tar" has drag 90000, so/,
  ],
  [
    'thrown-off',
    sprint(
      openLayout(
        [
          [0, 0, 0],
          [0, 0, 100],
          [0, 0, 120],
          [0, -40, 135],
          [30, -45, 140],
          [90, -45, 140],
        ],
        { allowOob: true },
      ),
    ),
    [1, 3],
    /drops away/,
  ],
  [
    'no-wall',
    sprint(
      openLayout(
        [
          [0, 0, 0],
          [0, 0, 20],
          [0, 0, 40],
          [0, 0, 400],
        ],
        { ...OPEN, tilt: 72 },
      ),
    ),
    [0, 2],
    /no left wall/,
  ],
  [
    'too-steep',
    sprint(openLayout([[0, 0, 0], [0, 0, 10], ...line([0, 20, 20], [0, 500, 170], 6)])),
    [1, 6],
    /climbs at/,
  ],
  [
    'impossible-crossing',
    layoutOf(oval().routes[0], routeThrough(line([50, 0, -30], [110, 0, 30]), { network: 'Rail' })),
    [11, 12],
    /^No rule lets .*, so every class gets stuck; cross/,
  ],
  [
    'bad-ship',
    {
      ...straight(),
      sprint: true,
      play: { ...straight().play, ship: shipWith({ ENGINE_ACCELERATION: 0, ENGINE_GAIN: 0 }) },
    },
    [0, 0],
    /though the standard Meridian can/,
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
  const upsideDown = { tilt: 180 };
  const result = await judging.judgeLayout(
    oval({ 4: upsideDown, 5: upsideDown, 6: upsideDown, 21: PINCHED }),
  );
  const errors = result.problems.filter(({ severity }) => severity === 'error');
  expect([...new Set(errors.map(({ kind }) => kind))]).toEqual(['needs-maglock', 'too-narrow']);
});

test('a jump that is made from rest on the line, and overshot at the speed of a later lap, is a warning', async () => {
  const drawn = jumpCircuit({ gap: 5, drop: 6, runway: 6, bend: 9 });
  const layout = { ...drawn, start: drawn.routes[0].nodes[3].id };
  expect(judging.failingClasses(layout)).toEqual([]);
  expect(judging.failingClasses(layout, { laps: 2 })).not.toEqual([]);
  const result = await judging.judgeLayout(layout);
  expect(result.errors).toBe(0);
  expect(result.problems.map(({ message }) => message).join()).toMatch(/on a later lap/);
});

test('a list that is cut short gives the counts of the whole', async () => {
  const layout = oval({ 2: { tilt: 80 }, 6: { tilt: 80 }, 12: PINCHED });
  const [whole, unflown] = [await judging.judgeLayout(layout), await judging.judgeUnflown(layout)];
  const findings = { problems: [], problemCount: unflown.problems.length, errorCount: 0 };
  expect([whole.errors, whole.warnings, listOf(whole).length]).toEqual([1, 2, 3]);
  expect(verdictOf(findings, whole)).toMatchObject({ errors: 1, warnings: 2 });
});
