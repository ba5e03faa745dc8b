import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readLayout } from '../../../src/formats/registry.ts';
import { createZone } from '../../../src/layout/create.ts';
import { SPEED_CLASSES } from '../../../src/layout/modes.ts';
import { check } from '../../../src/library/playtest.ts';
import { DEGREE } from '../../../src/math/scalar.ts';
import { detoursOf } from '../../../src/playtest/detours.ts';
import { blindCornersOf } from '../../../src/playtest/laps/blind-corners.ts';
import { conditionsFor } from '../../../src/playtest/laps/lap.ts';
import { findingsOf } from '../../../src/playtest/survey.ts';
import { blindProblems } from '../../../src/playtest/verdict/blind-problems.ts';
import { Track } from '../../../src/track/track.ts';
import { cornerBeyond, routeWith, sprintOf, walled } from '../../sim/drivers/sight/support.js';
import { openCase } from '../../support/compass.js';
import { corpusBytes, describeCorpus } from '../../support/corpus.js';
import { line, routeThrough } from '../../support/layouts.js';
import { listOf, turned } from './support.js';

/** The verdict's blind corners, without the flights, which have no say in them. */
function warningsOn(layout) {
  const track = new Track(layout);
  const classesBy = (via) =>
    SPEED_CLASSES.map((speedClass) => ({
      speedClass,
      blindCorners: blindCornersOf(track, conditionsFor(track, speedClass), via),
    }));
  const detours = detoursOf(track).map((detour) => ({ ...detour, classes: classesBy(detour.id) }));
  return blindProblems({ classes: classesBy(), detours }, findingsOf(track).problems);
}

const messagesOn = (layout) => warningsOn(layout).map(({ message }) => message);
const withNodes = (layout, change) => ({
  ...layout,
  routes: layout.routes.map((route, r) => ({
    ...route,
    nodes: route.nodes.map((node, n) => ({ ...node, ...change(node, n, r) })),
  })),
});

describe('the blind crest of Cinder Pass', () => {
  const layout = openCase('cinder-blind-crest');

  test('is one warning at the hairpin, though two detours pass it too', async () => {
    const verdict = await check(layout);
    const problems = verdict.problems.filter(({ kind }) => kind === 'blind-corner');
    expect(listOf({ problems })).toEqual([expect.stringMatching(/^warning blind-corner 0:2[4-8]$/)]);
    expect(verdict).toMatchObject({ tone: 'warning', warnings: verdict.problems.length, errors: 0 });
    expect(problems[0].message).toMatch(
      /^A crest at node 23 hides this right turn until \d+ units \(0\.\d s\) before it, and Zen needs \d+ units to react and slow from a speed of 3\d to \d+, so .* must brake for it blind; lower the crest/,
    );
  });

  test('is the same at any heading, and in a mirror', () => {
    const [{ node, message }] = warningsOn(layout);
    expect(warningsOn(turned(layout, 131, false))).toMatchObject([{ node, message }]);
    expect(warningsOn(turned(layout, 17, true))).toMatchObject([
      { node, message: message.replace('right', 'left') },
    ]);
  });

  test('is found wherever the start line is', () => {
    for (const node of [22, 24, 26])
      expect(messagesOn({ ...layout, start: layout.routes[0].nodes[node].id })).toEqual([
        expect.stringMatching(/^A crest at node 23 .* Zen/),
      ]);
  });

  test('goes when the crest is lowered, as the message says', () => {
    const lower = ({ position: [x, , z] }, n, r) =>
      r === 0 && (n === 22 || n === 23) && { position: [x, 11, z] };
    expect(warningsOn(withNodes(layout, lower))).toEqual([]);
  });
});

test.each(['cinder-pass', 'cinder-narrow', 'cinder-brutal', 'plain-circle'])('%s has none', (name) => {
  expect(warningsOn(openCase(name))).toEqual([]);
});

test('what comes of a track that doubles back is not listed', () => {
  expect(warningsOn(openCase('doubles-back'))).toEqual([]);
});

test.each(['aurora-ridge', 'first-light', 'vertigo', 'crossroads'])(
  'the example %s has none',
  async (name) => {
    const { layout } = await readLayout('example.json', readFileSync(`public/examples/${name}.json`));
    expect(warningsOn(layout)).toEqual([]);
  },
);

describeCorpus("the game's own track", () => {
  test('has none', async () => {
    const name = 'UTExample_TrackSurfaces.trm';
    expect(warningsOn((await readLayout(name, corpusBytes('ballisticng', 'trm', name))).layout)).toEqual([]);
  });
});

describe('a crest', () => {
  test.each([
    { crest: 2.5, radius: 8 },
    { crest: 4, radius: 6 },
    { crest: 2, radius: 6, angle: 90 },
    { crest: 3, radius: 10, back: 8 },
  ])('hides a corner that takes braking: %o', (figures) => {
    expect(messagesOn(cornerBeyond(figures))).toEqual([
      expect.stringMatching(/^A crest at node 6 .* Zen needs/),
    ]);
    expect(messagesOn(cornerBeyond({ ...figures, crest: 0 }))).toEqual([]);
  });

  test.each([
    ['a straight', { angle: 0 }],
    ['a bend that is taken flat out', { radius: 50, angle: 90 }],
    ['a hairpin that is far beyond it', { back: 50 }],
  ])('raises nothing before %s', (_, figures) => {
    expect(messagesOn(cornerBeyond({ crest: 2.5, ...figures }))).toEqual([]);
  });

  test('spares the slower classes first as it moves back', () => {
    const classes = [8, 14, 20, 28].map((back) => {
      const track = new Track(cornerBeyond({ crest: 2.5, back }));
      return SPEED_CLASSES.filter((name) => blindCornersOf(track, conditionsFor(track, name)).length > 0);
    });
    for (const some of classes) expect(some).toEqual(SPEED_CLASSES.slice(SPEED_CLASSES.length - some.length));
    const counts = classes.map(({ length }) => length);
    expect(counts).toEqual(counts.toSorted((a, b) => b - a));
    expect(new Set(counts).size).toBeGreaterThan(2);
  });

  test('raises nothing where a zone has slowed the craft already', () => {
    const zones = [createZone({ position: [0, 0, 190], scale: [60, 20, 120], drag: 8 })];
    expect(warningsOn({ ...cornerBeyond({ crest: 2.5 }), zones })).toEqual([]);
  });
});

describe('what else hides a corner', () => {
  test('a tall wall on the bend that leads to it, where a low one shows the way', () => {
    const arc = (radius, [x, z], angles) =>
      angles.map((angle) => [
        x - radius * Math.cos(angle * DEGREE),
        0,
        z + radius * Math.sin(angle * DEGREE),
      ]);
    const points = [
      ...line([0, 0, 0], [0, 0, 185], 6),
      ...arc(30, [30, 200], [0, 15, 30, 45, 60, 75]),
      ...arc(5, [30, 225], [90, 135, 180, 225]),
      ...line([28, 0, 216], [12, 0, 200], 3),
    ];
    const layout = (height) => sprintOf(routeWith(points, { shape: walled(2.5, height) }));
    expect(messagesOn(layout(4))).toEqual([
      expect.stringMatching(/^A wall at node \d+ hides this right turn .*; lower that wall/),
    ]);
    expect(messagesOn(layout(0.57))).toEqual([]);
  });

  test('but not its own walls at the end of a straight, where the outer one is plain to see', () => {
    expect(messagesOn(cornerBeyond({ radius: 6, shape: walled(2.5, 4) }))).toEqual([]);
  });

  test('a teleporter', () => {
    const layout = withNodes(cornerBeyond({ back: 8 }), (_, n) => ({ teleporter: n === 5 }));
    expect(messagesOn(layout)).toEqual([expect.stringMatching(/^The teleporter at node 5 .*every class/)]);
  });

  test('other track', () => {
    const layout = cornerBeyond();
    const screen = routeWith(
      line([-30, 2.2, 194], [30, 2.2, 194], 3),
      { tilt: 90, shape: walled(4, 0.1) },
      { network: 1 },
    );
    expect(messagesOn({ ...layout, routes: [...layout.routes, screen] })).toEqual([
      expect.stringMatching(/^Other track at route 1, node 1 /),
    ]);
  });

  test('one on a detour is placed there', () => {
    const { nodes } = cornerBeyond({ crest: 2.5, angle: 90, radius: 6 }).routes[0];
    const lap = routeThrough([
      ...line([-20, 0, -100], [-20, 0, 300], 11),
      [0, 0, 350],
      [50, 0, 370],
      [100, 0, 370],
      [150, 0, 370],
      [200, 0, 370],
      [260, 0, 370],
    ]);
    const lane = routeThrough([
      [-17.5, 0, -60],
      [-8, 0, -30],
      ...nodes.map(({ position }) => position),
      [90, 0, 225],
      [105, 0, 280],
      [115, 0, 330],
      [140, 0, 357],
      [175, 0, 367.5],
    ]);
    expect(warningsOn(sprintOf(lap, lane))).toMatchObject([
      { route: 1, message: expect.stringMatching(/^A crest at node 8 /) },
    ]);
  });
});
