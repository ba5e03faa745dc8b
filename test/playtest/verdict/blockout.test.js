import { describe, expect, test } from 'vitest';
import {
  blockoutHeight,
  changeBlockout,
  check,
  createBlockout,
  crowd,
  InputError,
  Player,
  Race,
  RacePlayback,
  readRaceReplay,
  Simulation,
  sightLines,
  Track,
  writeRaceReplay,
} from '../../../src/index.ts';
import { blindCornersOf } from '../../../src/playtest/laps/blind-corners.ts';
import { conditionsFor, flyLap } from '../../../src/playtest/laps/lap.ts';
import { layoutHash } from '../../../src/sim/replay/hash.ts';
import { cornerBeyond, routeWith, sprintOf } from '../../sim/drivers/sight/support.js';
import { circle, layoutOf, line, routeThrough } from '../../support/layouts.js';
import { among, boxes, ground } from '../../track/blockout/support.js';
import { levelRun } from '../jumps/support.js';

const sightOn = (layout) => sightLines(new Track(layout)).map(({ ahead }) => ahead);
const screensOn = (layout) => {
  const track = new Track(layout);
  return blindCornersOf(track, conditionsFor(track, 'Zen')).map(({ screen }) => screen.kind);
};
const unwalled = (layout) => ({
  ...layout,
  routes: layout.routes.map((route) => ({
    ...route,
    nodes: route.nodes.map((node) => ({ ...node, leftWall: false, rightWall: false })),
  })),
});

const hairpin = unwalled(cornerBeyond());
/** Inside the hairpin, and clear of it. */
const tower = boxes(
  [
    [2.7, -1, 150],
    [13.3, 20, 201],
  ],
  [
    [4.5, -1, 201],
    [11.5, 20, 203.7],
  ],
);

describe('sight', () => {
  test('ends where the line to the floor touches a building', () => {
    const ring = unwalled(layoutOf(routeThrough(circle(100, 24), { closed: true })));
    const open = sightOn(ring);
    const beside = sightOn(
      among(
        ring,
        boxes([
          [3, -1, -2],
          [30, 9, 2],
        ]),
      ),
    );
    expect(Math.min(...open)).toBe(100);
    // A chord from 20 units before the corner of the building clears it to about 40 beyond.
    expect(beside.at(-11)).toBeGreaterThan(25);
    expect(beside.at(-11)).toBeLessThan(75);
    expect(beside[100]).toBe(100);
  });

  test.each([
    ['flush with the floor', ground(() => 0)],
    ['a little over the floor', ground((x, z) => 0.2 * Math.sin(x + z), 20_000, 440)],
    [
      'of a roof with room',
      boxes([
        [-30, 2, 100],
        [30, 3, 230],
      ]),
    ],
    [
      'of a roof lower than the camera',
      boxes([
        [-30, 0.8, -9],
        [30, 0.9, 230],
      ]),
    ],
    ['all round the track', ground(() => 30)],
  ])('is the same with a surface %s', (_, mesh) => {
    expect(sightOn(among(hairpin, mesh))).toEqual(sightOn(hairpin));
  });

  test('is the same where the camera starts inside a cliff behind the craft', () => {
    const sprint = sprintOf(routeWith(line([0, 0, 0], [0, 0, 200], 5)));
    expect(
      sightOn(
        among(
          sprint,
          boxes([
            [-9, -1, -30],
            [9, 30, -0.5],
          ]),
        ),
      ),
    ).toEqual(sightOn(sprint));
  });
});

describe('a blind corner', () => {
  test('names the blockout that hides it', async () => {
    const bend = cornerBeyond({ back: 40, angle: 180 });
    const gantry = boxes([
      [-9, -1, 192],
      [9, 9, 192.2],
    ]);
    const blind = async (layout) =>
      (await check(layout)).problems.filter(({ kind }) => kind === 'blind-corner');
    expect(await blind(bend)).toEqual([]);
    expect(await blind(among(bend, gantry, { opacity: 0.1 }))).toMatchObject([
      {
        severity: 'warning',
        message: expect.stringMatching(
          /^The blockout near node \d+ hides this right turn until \d+ units .*; cut it back/,
        ),
      },
    ]);
  });

  test('names a crest, and not the hill under it', () => {
    const crest = cornerBeyond({ crest: 3 });
    expect(screensOn(crest)).toEqual(['crest']);
    expect(
      screensOn(
        among(
          crest,
          boxes([
            [-30, -9, 189.9],
            [4, 2.95, 190.1],
          ]),
        ),
      ),
    ).toEqual(['crest']);
  });
});

test('a jump whose flight meets the blockout is one warning, and one that clears it is none', async () => {
  const jump = sprintOf(levelRun([6, 3]));
  const problemsWith = async (box) => (await check(among(jump, boxes(box)))).problems;
  expect(
    await problemsWith([
      [-9, -9, 102],
      [9, -1, 103],
    ]),
  ).toEqual([]);
  expect(
    await problemsWith([
      [-9, -9, 102],
      [9, 5, 103],
    ]),
  ).toMatchObject([
    {
      kind: 'through-blockout',
      severity: 'warning',
      node: 2,
      position: [expect.any(Number), expect.any(Number), expect.closeTo(102, 0)],
      message: expect.stringMatching(/^The jump at node 2 takes every class through the blockout/),
    },
  ]);
});

describe('modelled players', () => {
  const built = among(hairpin, tower);
  const hashOn = (track) => {
    const sim = new Simulation(track);
    const player = new Player(sim, { skill: 'novice' });
    for (let tick = 0; tick < 1500; tick++) sim.step(player.drive());
    return sim.hash();
  };

  test('see a corner later', async () => {
    const [open, hidden] = await Promise.all(
      [hairpin, built].map((layout) => crowd(layout, { drivers: 2, skills: ['regular'] })),
    );
    expect(hidden.corners[0].sightSeconds).toBeLessThan(open.corners[0].sightSeconds / 2);
  });

  test('follow a blockout that comes, moves and goes, as on a fresh track', () => {
    const layouts = [hairpin, built, changeBlockout(built, { position: [0, -99, 0] }), built, hairpin];
    const track = new Track();
    const hashes = layouts.map((layout) => track.update(layout) && hashOn(track));
    const [open, hidden] = [hairpin, built].map((layout) => hashOn(new Track(layout)));
    expect(hidden).not.toBe(open);
    expect(hashes).toEqual([open, hidden, open, hidden, open]);
  });

  test("race to a replay that needs no blockout, and the layout's hash and the autopilot take no notice", () => {
    const race = new Race(built, { rivals: 2 });
    for (let tick = 0; tick < 1200; tick++) race.step();
    const file = writeRaceReplay(race.replay());
    const replay = readRaceReplay(file);
    const playback = new RacePlayback(replay);
    while (!playback.done) playback.step();
    expect([replay.layout.blockout, playback.standings().hash]).toEqual([undefined, race.replay().hash]);
    expect(layoutHash(built)).toBe(layoutHash(hairpin));
    const [open, walledIn] = [
      hairpin,
      among(
        hairpin,
        boxes([
          [-9, -1, 50],
          [9, 9, 60],
        ]),
      ),
    ].map((layout) => flyLap(new Track(layout), { speedClass: 'Zen' }).time);
    expect(walledIn).toBe(open);
  });
});

test("a program's blockout is checked, and gives its height", () => {
  const blockout = createBlockout(tower, { position: [0, 1, 0], scale: 2 });
  expect([
    blockoutHeight(blockout, 10, 320),
    blockoutHeight(blockout, 10, 320, 9),
    blockoutHeight(blockout, 0, 0),
  ]).toEqual([expect.closeTo(41), expect.closeTo(-1), undefined]);
  const layout = { ...hairpin, blockout };
  for (const [attempt, complaint] of [
    [() => createBlockout({ positions: [0, 0, 0], indices: [0, 0, 0] }), /Float32Array/],
    [() => createBlockout(), /Float32Array/],
    [() => createBlockout(tower, { scale: 0 }), /scale is 0/],
    [() => changeBlockout(layout, { mesh: 'hills.glb' }), /^mesh must be a Float32Array/],
    [() => changeBlockout(layout, { turn: '9' }), /^turn must be a number/],
    [() => changeBlockout(hairpin, { turn: 9 }), /has no blockout/],
    [() => blockoutHeight(blockout, Number.NaN, 0), /^x is NaN/],
  ]) {
    expect(attempt).toThrow(InputError);
    expect(attempt).toThrow(complaint);
  }
});
