// Drivers go for the pads that pay. HOVERLINE_SURVEY=full runs the survey at the size that docs/autopilot.md quotes.
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { mirrorImageOf } from '../../../src/edits/group-edits.ts';
import { createJumpZone } from '../../../src/layout/create.ts';
import { PHYSICS_MODES } from '../../../src/layout/modes.ts';
import { meanOf } from '../../../src/math/statistics.ts';
import { autopilotLine } from '../../../src/sim/drivers/pads/seeking.ts';
import { ownLine, playersLine } from '../../../src/sim/drivers/players/own-line.ts';
import { SKILLS } from '../../../src/sim/drivers/players/skills.ts';
import { racingLine } from '../../../src/sim/drivers/racing-line.ts';
import { Track } from '../../../src/track/track.ts';
import { mirroring } from '../../support/compass.js';
import { circle, line, shapeOfWidth } from '../../support/layouts.js';
import { bundle } from '../../support/module-page.js';
import { temporaryFiles } from '../../support/page-files.js';
import { circuit, openLayout, randomCircuit } from '../courses.js';
import { launch, playing } from '../fly.js';
import { bothWays, lapsOn, paddedCircuit } from './pad-surveys.js';

const FULL = process.env.HOVERLINE_SURVEY === 'full';

/** Of a width, with pads by the numbers of the nodes. */
const sprint = (points, width, pads = {}) =>
  openLayout(
    points.map((point, i) => ({ ...(point.position ? point : { position: point }), pads: pads[i] ?? [] })),
    { shape: shapeOfWidth(width) },
  );
const flown = (layout, player) => lapsOn(new Track(layout), player, 1);
const ignoresPads = (layout) => {
  const sim = launch(layout);
  return String(autopilotLine(sim).points) === String(racingLine(sim.track).points);
};

const STRAIGHT = line([0, 0, 0], [0, 0, 400], 5);

/** Node 2 is at z = 60 and node 3 at 90, and node 6 is the apex of a right-hand half circle from z = 100. */
const hairpin = (radius) => [
  ...line([0, 0, 0], [0, 0, 90], 4),
  ...circle(radius, 8)
    .slice(0, 5)
    .map(([x, y, z]) => [x, y, z + 100]),
  ...line([2 * radius, 0, 90], [2 * radius, 0, -30], 3),
];

describe.each(PHYSICS_MODES)('in %s the autopilot', (physics) => {
  test('weaves to pads on either side of a wide straight, and is quicker for it', () => {
    const pads = { 1: [{ side: 'left' }], 2: [{ side: 'right' }], 3: [{ at: 0.1, side: 'left' }] };
    const layout = playing(sprint(STRAIGHT, 8, pads), { physics });
    expect(flown(layout)).toMatchObject({ pads: 3, wallHits: 0 });
    expect(flown(layout).time).toBeLessThan(flown(playing(sprint(STRAIGHT, 8), { physics })).time - 0.08);
  });

  test('leaves a pad on the outside of a hairpin, and takes one on the way out', () => {
    const withPad = (node, side) =>
      playing(sprint(hairpin(8), 8, { [node]: [{ at: 0.1, side }] }), { physics });
    expect(ignoresPads(withPad(6, 'left'))).toBe(true);
    expect(flown(withPad(6, 'left')).pads).toBe(0);
    for (const side of ['left', 'right']) expect(flown(withPad(10, side)).pads).toBe(1);
  });

  test('leaves a pad that is off its line just before it must brake', () => {
    const pads = { 3: [{ at: 0.1, side: 'right' }] };
    expect(ignoresPads(playing(sprint(hairpin(4), 5, pads), { physics, speedClass: 'Zen' }))).toBe(true);
  });
});

test('a weapon pad draws nobody, and a layout with no speed pads keeps the very lines that it had', () => {
  for (const layout of [randomCircuit(1), sprint(STRAIGHT, 8, { 1: [{ side: 'left', kind: 'weapon' }] })]) {
    const sim = launch(layout);
    expect(autopilotLine(sim)).toBe(racingLine(sim.track));
    expect(playersLine(sim, 'expert', undefined, 1)).toBe(ownLine(sim.track, undefined, 1));
  }
});

test('a pad that is not worth a bend is gone for once a jump needs its speed', () => {
  const ending = (jump) => [
    ...hairpin(14).slice(0, 9),
    { position: [28, 0, 84], jump },
    [28, -1, 60],
    [28, -1, 20],
  ];
  const pads = { 6: [{ at: 0.9, side: 'left' }] };
  expect(ignoresPads(sprint(ending(false), 8, pads))).toBe(true);
  expect(ignoresPads(sprint(ending(true), 8, pads))).toBe(false);
});

test('the line follows an edit of only a pad, and a change of mode', () => {
  const withPad = (side) => sprint(STRAIGHT, 8, { 2: [{ at: 0, side }] });
  const layout = withPad('left');
  const sim = launch(layout);
  const offset = () => autopilotLine(sim).offsets[100];
  expect(offset()).toBeLessThan(0);
  const [route] = layout.routes;
  const nodes = route.nodes.with(2, { ...route.nodes[2], pads: [{ at: 0, side: 'right' }] });
  sim.track.update({ ...layout, routes: [{ ...route, nodes }] });
  expect(offset()).toBeGreaterThan(0);
  expect(offset()).toBeLessThan(1);
  sim.retune(playing(layout, { physics: '2280' }));
  expect(offset()).toBeGreaterThan(1);
});

test('a circuit shorter than a swerve, and a floor that is paved with pads, are flown', () => {
  const pads = Array.from({ length: 40 }, (_, i) => ({ at: i / 40, side: i % 3 ? 'left' : 'right' }));
  for (const radius of [6, 60]) {
    const { seeking, ignoring } = bothWays(circuit(circle(radius, 6), { pads }));
    expect(seeking).toMatchObject({ respawns: 0, wallHits: 0 });
    expect(seeking.time).toBeLessThan(1.01 * ignoring.time);
  }
});

test.each([0, 1, 2])('the mirror image of circuit %i is flown alike, pad for pad', (seed) => {
  const layout = paddedCircuit(seed);
  const [route] = layout.routes;
  const nodes = route.nodes.map((node) => ({
    ...node,
    ...mirrorImageOf(node),
    position: mirroring(node.position),
  }));
  const mirrored = { ...layout, routes: [{ ...route, nodes }] };
  for (const player of [undefined, { skill: 'regular', seed, number: 0 }]) {
    const [one, other] = [flown(layout, player), flown(mirrored, player)];
    expect(one.pads).toBeGreaterThan(5);
    expect(other).toEqual({ ...one, time: expect.closeTo(one.time, 1) });
  }
});

describe('players', () => {
  test('go for a pad behind a crest only if they know the track, and all for one in plain view', () => {
    const aims = (height) => {
      const points = [
        [0, 0, 0],
        [0, 0, 80],
        [0, height, 120],
        [0, 0, 160],
        [0, 0, 260],
      ];
      const sim = launch(sprint(points, 8, { 2: [{ at: 0.5, side: 'left' }] }));
      return SKILLS.map((skill) => Math.min(...playersLine(sim, skill, undefined, 1.5).offsets) < -0.25);
    };
    expect(aims(0)).toEqual([true, true, true]);
    expect(aims(10)).toEqual([false, expect.any(Boolean), true]);
  });

  const doubled = createJumpZone({ position: [0, 0, 95], scale: [80, 20, 70], engine: [2, 2, 2, 2, 2] });
  test.each([
    ['three pads', (radius) => sprint(hairpin(radius), 5, { 2: [{ at: 0.5 }, { at: 0.75 }, { at: 0.98 }] })],
    ['a doubled engine', (radius) => ({ ...sprint(hairpin(radius), 5), jumpZones: [doubled] })],
  ])('and the autopilot are not thrown into a hairpin’s wall by %s', (_, helped) => {
    const hitsOn = (layoutWith, players) =>
      meanOf(
        [6, 12].flatMap((radius) => {
          const track = new Track(layoutWith(radius));
          return players.map((player) => lapsOn(track, player, 1).wallHits);
        }),
      );
    const players = SKILLS.flatMap((skill) => [0, 1, 2, 3].map((number) => ({ skill, seed: 1, number })));
    expect(hitsOn(helped, [undefined])).toBe(0);
    expect(hitsOn(helped, players)).toBeLessThan(
      hitsOn((radius) => sprint(hairpin(radius), 5), players) + 0.2,
    );
  });
});

describe('on random circuits with random pads, in every class and mode', () => {
  let padSurvey;
  beforeAll(async () => {
    const [path] = temporaryFiles({ 'pads.mjs': await bundle('test/sim/drivers/pad-surveys.js') });
    ({ padSurvey } = await import(pathToFileURL(path).href));
  });
  const survey = (...size) => {
    const figures = padSurvey(...size);
    if (FULL) console.log(size, figures);
    return figures;
  };

  test('the autopilot gains by them, and never loses a tenth of a second', { timeout: 1_800_000 }, () => {
    const { respawns, time, pads, wallHits } = survey(FULL ? 300 : 15);
    expect(respawns).toEqual([0, 0]);
    expect(pads.mean).toBeGreaterThan(2);
    expect(time.mean).toBeLessThan(-0.1);
    expect(time.most).toBeLessThan(0.1);
    expect(wallHits.mean).toBeLessThanOrEqual(wallHits.uncertainty);
  });

  test('players gain more with skill, and hit no more walls', { timeout: 1_800_000 }, () => {
    const [novice, regular, expert] = SKILLS.map((skill) => survey(FULL ? 150 : 15, skill));
    expect(novice.pads.mean).toBeLessThan(regular.pads.mean);
    expect(regular.pads.mean).toBeLessThan(expert.pads.mean);
    expect(expert.time.mean).toBeLessThan(-0.1);
    for (const { time, wallHits } of [novice, regular, expert]) {
      expect(time.mean).toBeLessThan(FULL ? 0 : time.uncertainty);
      expect(wallHits.mean).toBeLessThanOrEqual(wallHits.uncertainty);
    }
  });
});

test('more engine does not slow a novice who is holding back on a narrow straight', () => {
  const bare = sprint(STRAIGHT, 3);
  const jumpZones = [createJumpZone({ scale: [2000, 2000, 2000], engine: [2, 2, 2, 2, 2] })];
  const novice = { skill: 'novice', seed: 1, number: 0 };
  expect(flown({ ...bare, jumpZones }, novice).time).toBeLessThan(flown(bare, novice).time);
});
