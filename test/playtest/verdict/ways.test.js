// Every way through a track is flown, or is told why not.
import { describe, expect, test } from 'vitest';
import { createZone } from '../../../src/layout/create.ts';
import { layoutHash } from '../../../src/sim/replay/hash.ts';
import { circuit, flagged, ovalPoints, ovalWithLane, ovalWithPit, straight } from '../../sim/courses.js';
import { circle, layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { causesOf, listOf, timesOf, useJudging } from './support.js';

const judging = useJudging();
const oval = () => routeThrough(ovalPoints(), { closed: true });
const level = (points) => points.map(([x, z, settings]) => ({ position: [x, 0, z], ...settings }));
const lane = (points, settings) => routeThrough(level(points), settings);
const withOval = (...routes) => judging.judgeLayout(layoutOf(oval(), ...routes));
const costsOf = (result, detour = 0) =>
  timesOf(result.detours[detour]).map((time, i) => (time === null ? null : time - timesOf(result)[i]));

/** Beside the oval's back straight, which runs down x = 80. */
const BACK_LANE = [
  [82, 70],
  [92, 45],
  [92, 15],
  [92, -15],
  [92, -45],
  [82, -70],
];
const changed = (index, point) => BACK_LANE.with(index, point);

describe('a way round', () => {
  test('that is sound has a time, and the verdict is good', async () => {
    const result = await withOval(lane(BACK_LANE));
    expect([result.tone, result.flown, result.problems]).toEqual(['good', true, []]);
    for (const cost of costsOf(result)) expect(cost).toBeGreaterThan(0.02);
  });

  test('is flown however many there are', async () => {
    const ring = circle(260, 48);
    const at = (step, out) => {
      const angle = (2 * Math.PI * step) / 48;
      return [260 - (260 + out) * Math.cos(angle), (260 + out) * Math.sin(angle)];
    };
    const lanes = Array.from({ length: 10 }, (_, i) =>
      lane([
        at(4 * i + 1, 2),
        at(4 * i + 1.7, 9),
        [...at(4 * i + 2.4, 9), { jump: i === 9 }],
        at(4 * i + 3.4, 9),
        at(4 * i + 4.1, 2),
      ]),
    );
    const result = await judging.judgeLayout(layoutOf(routeThrough(ring, { closed: true }), ...lanes));
    expect(result.detours.map(({ classes }) => classes[0].finished)).toEqual([...Array(9).fill(true), false]);
    expect(listOf(result)).toContain('warning jump-short 10:2');
  });

  test('by a branch of a branch is judged apart from its parent', async () => {
    const twig = lane([
      [94, 38],
      [102, 20, { jump: true }],
      [102, -20],
      [94, -38],
    ]);
    const result = await withOval(lane(BACK_LANE), twig);
    expect(result.detours.map(causesOf)).toEqual([[undefined], [expect.stringMatching(/short|wide/)]]);
    expect(new Set(result.problems.map(({ severity, route }) => `${severity} ${route}`))).toEqual(
      new Set(['warning 2']),
    );
  });

  test('by side connections is flown, unless the lane never parts from its host', async () => {
    const side = { sideConnect: true };
    const split = (settings) =>
      lane(
        [
          [84.5, 80, side],
          [84.5, 50],
          [92, 20, settings],
          [92, -20],
          [84.5, -50, side],
          [84.5, -80],
        ],
        { snapEntrance: false, snapExit: false },
      );
    const [sound, broken] = [await withOval(split()), await withOval(split({ jump: true }))];
    expect([sound.tone, causesOf(sound.detours[0])]).toEqual(['good', [undefined]]);
    expect(listOf(broken)).toContain('warning jump-short 1:2');
    expect(await judging.judgeLayout(ovalWithLane())).toMatchObject({ tone: 'good', detours: [] });
  });

  test('across the line is judged at racing speed if it has a jump, and costs about what it does without', async () => {
    const pit = (settings) =>
      lane([
        [-2, -70],
        [-10, -45],
        [-10, -20],
        [-10, 4, { ...settings, position: [-10, 0.6, 4] }],
        [-10, 10],
        [-10, 45],
        [-2, 70],
      ]);
    const [plain, jumping] = [await withOval(pit()), await withOval(pit({ jump: true, tangentPitch: 6 }))];
    for (const [i, cost] of costsOf(jumping).entries())
      expect(Math.abs(cost - costsOf(plain)[i])).toBeLessThan(0.3);
    expect(causesOf(jumping.detours[0])).toEqual([undefined]);
  });

  test('that no craft gets through has no time, and is only a warning', async () => {
    const result = await withOval(lane(changed(2, [92, 15, { shape: shapeOfWidth(-2) }])));
    expect([listOf(result), timesOf(result.detours[0])]).toEqual([
      ['warning too-narrow 1:2'],
      Array(5).fill(null),
    ]);
    expect(result.problems[0].message).toMatch(/, so every class .* this route; widen it$/);
  });

  test('whose turn the craft misses has no time, though the craft gets round', async () => {
    const square = lane([
      [82, 40],
      [110, 40],
      [120, 20],
      [120, -20],
      [110, -40],
      [82, -40],
    ]);
    const ice = createZone({ name: 'Ice', position: [80, 0, 45], scale: [4.4, 10, 60], grip: 0 });
    const result = await judging.judgeLayout({ ...layoutOf(oval(), square), zones: [ice] });
    expect([listOf(result), causesOf(result.detours[0])]).toEqual([['warning bad-junction 1:0'], ['missed']]);
    expect(result.problems[0].message).toMatch('at 90°, in the zone "Ice", so every class misses the turn');
    expect(result.detours[0].classes).toMatchObject(
      Array(5).fill({ respawns: 0, finished: false, lapTime: null }),
    );
  });

  test('by the main route is flown when the start lies in a pit lane', async () => {
    const { routes } = ovalWithPit();
    const from = (main) =>
      judging.judgeLayout({ ...layoutOf(main, routes[1]), start: routes[1].nodes[2].id });
    const sound = await from(routes[0]);
    expect([sound.tone, sound.detours.map(({ route }) => route)]).toEqual(['good', [0]]);
    for (const cost of costsOf(sound)) expect(cost).toBeLessThan(-0.02);
    const nodes = routes[0].nodes.with(0, { ...routes[0].nodes[0], jump: true });
    expect(listOf(await from({ ...routes[0], nodes }))).toEqual(['warning jump-short 0:0']);
  });

  test("that forks beyond the lap's own fork, and merges before the lap's own merge, earns a lap", async () => {
    const main = lane([
      [0, -100],
      [0, 0],
      [0, 80],
      [40, 120],
      [80, 80],
      [80, 20],
      [80, -40],
      [80, -140],
    ]);
    const back = (z) =>
      lane([
        [78, z],
        [68, z - 25],
        [40, z - 40],
        [12, z - 30],
        [2, z],
      ]);
    const result = await judging.judgeLayout({
      ...layoutOf(main, back(-15), back(-60)),
      start: main.nodes[1].id,
    });
    expect(listOf(result)).toEqual(['warning dead-end 0:7']);
    for (const cost of costsOf(result)) expect(cost).toBeGreaterThan(2);
  });

  test('that goes far and gains little is not given up', async () => {
    const result = await withOval(
      lane([
        [82, 12],
        [110, 6],
        [200, 30],
        [700, 60],
        [760, 0],
        [700, -60],
        [200, -30],
        [110, -6],
        [82, -12],
      ]),
    );
    expect(causesOf(result.detours[0])).toEqual([undefined]);
  });

  test("does not repeat the lap's own error", async () => {
    const { routes } = ovalWithPit();
    const nodes = routes[0].nodes.with(12, { ...routes[0].nodes[12], shape: shapeOfWidth(-2) });
    const result = await judging.judgeLayout(layoutOf({ ...routes[0], nodes }, routes[1]));
    expect([result.errors, result.warnings, timesOf(result.detours[0])[0]]).toEqual([1, 0, null]);
  });

  test('cannot be asked for by an id that no route has', () => {
    expect(() => judging.failingClasses(ovalWithPit(), { via: -1 })).toThrow('no route has the id -1');
  });
});

describe('a route that is no way round', () => {
  const SQUARE_LOOP = [
    [82, -40],
    [95, -40],
    [104, -25],
    [104, 25],
    [95, 40],
    [82, 40],
  ];
  const ring = () =>
    routeThrough(
      circle(20).map(([x, y, z]) => [x + 110, y, z]),
      { closed: true },
    );

  test.each([
    [
      'a torn exit',
      [lane(changed(5, [86.5, -70]))],
      'dead-end 1:5',
      /ends 4\.5 units from the edge of route 0/,
    ],
    [
      'a torn entrance',
      [lane(changed(0, [86.5, 70]))],
      'unreachable-route 1:0',
      /starts 4\.5 units from the edge/,
    ],
    [
      'an exit that is too high',
      [lane(changed(5, [0, 0, { position: [82, 4, -70] }]))],
      'dead-end 1:5',
      /4\.0 units/,
    ],
    [
      'an exit that does not snap',
      [lane(BACK_LANE, { snapExit: false })],
      'dead-end 1:5',
      /turn on snapping/,
    ],
    [
      'an entrance that lies on its host and does not snap',
      [lane(changed(0, [81, 70]), { snapEntrance: false })],
      'unreachable-route 1:0',
      /without welding/,
    ],
    [
      'an end in the open',
      [
        lane([
          [82, 70],
          [92, 45],
          [120, 15],
        ]),
      ],
      'dead-end 1:2',
      /leads nowhere/,
    ],
    [
      'a ring with no way out',
      [
        lane([
          [82, 70],
          [92, 45],
          [98, -20],
          [104, -26],
          [108, -12],
          [108.5, -2],
        ]),
        ring(),
      ],
      'dead-end 1:5',
      /leads nowhere/,
    ],
    [
      'a lane drawn backwards',
      [lane(BACK_LANE.toReversed())],
      'wrong-way 1:0',
      /faces the traffic of route 0; reverse it/,
    ],
    [
      'a merge into the traffic',
      [
        lane([
          [82, 70],
          [100, 40],
          [112, -30],
          [100, -50],
          [90, -35],
          [82, -10],
        ]),
      ],
      'wrong-way 1:5',
      /merges into route 0 at 1\d\d°/,
    ],
    [
      'a loop back with square ends',
      [lane(SQUARE_LOOP)],
      'wrong-way 1:0',
      /rejoins the lap (79|80|81) units before/,
    ],
    [
      'a side lane drawn backwards',
      [routeThrough(flagged(line([84.5, 0, -60], [84.5, 0, 60], 4), { sideConnect: true }))],
      'wrong-way 1:1',
      /faces the traffic/,
    ],
    [
      'a lane that overshoots its host at both ends',
      [
        lane([
          [74, 85],
          [82, 65],
          [92, 35],
          [92, -35],
          [82, -65],
          [74, -85],
        ]),
      ],
      'unreachable-route 1:0',
      /crosses it instead of joining it/,
    ],
    [
      'a street with a jump',
      [
        lane([
          [50, 0],
          [110, 0, { jump: true }],
          [140, 0],
          [160, 0],
        ]),
      ],
      'unreachable-route 1:0',
      /its jump is never flown/,
    ],
  ])('is a warning for %s, and has no time', async (_, routes, problem, words) => {
    const result = await withOval(...routes);
    expect(listOf(result)).toEqual([`warning ${problem}`]);
    expect(result.problems[0].message).toMatch(words);
    expect(result.detours.flatMap(timesOf).filter((time) => time !== null)).toEqual([]);
  });

  test('is blamed at the last of the routes that it links to', async () => {
    const tail = lane(
      [
        [92, -15],
        [120, -45],
      ],
      { snapEntrance: false },
    );
    expect(listOf(await withOval(lane(BACK_LANE.slice(0, 3), { link: tail.id }), tail))).toEqual([
      'warning dead-end 2:1',
    ]);
  });
});

test('a start that the track never comes round to is named as the cause', async () => {
  const entry = lane([
    [-40, -60],
    [-12, -30],
    [-2, 0],
  ]);
  const result = await judging.judgeLayout(layoutOf(entry, oval()));
  expect(result.problems).toMatchObject([
    { kind: 'open-circuit', message: expect.stringMatching(/start on route 0; set the start/) },
  ]);
});

describe('a sprint', () => {
  test('is good though it is open, and keeps its hash', async () => {
    const open = straight();
    const sprint = { ...open, sprint: true };
    expect(listOf(await judging.judgeLayout(open))).toEqual(['error open-circuit 0:4']);
    expect((await judging.judgeLayout(sprint)).tone).toBe('good');
    expect(layoutHash(sprint)).toBe(layoutHash(open));
  });

  test.each([
    ['no nodes', layoutOf()],
    ['one node', layoutOf(lane([[0, 0]]))],
    ['no floor', straight(400, { jump: true })],
  ])('with %s fails, and has an error', async (_, layout) => {
    const result = await judging.judgeLayout({ ...layout, sprint: true });
    expect([listOf(result), causesOf(result)]).toEqual([['error open-circuit 0:0'], ['no-track']]);
  });
});

test('a layout that is not flown is never good, and geometry alone stops no lap', async () => {
  expect(await judging.judgeUnflown(ovalWithPit())).toMatchObject({
    flown: false,
    tone: 'unflown',
    problems: [],
  });
  expect(await judging.judgeUnflown(circuit(ovalPoints(), { tilt: 180 }))).toMatchObject({
    tone: 'warning',
    errors: 0,
  });
});
