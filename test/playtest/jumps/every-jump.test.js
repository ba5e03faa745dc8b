// Every jump that a craft takes is seen, and is blamed for what it does.
import { describe, expect, test } from 'vitest';
import { createZone, findProblems, Track } from '../../../src/index.ts';
import { jumpProblems } from '../../../src/playtest/jumps/jump-problems.ts';
import { flyLap } from '../../../src/playtest/laps/lap.ts';
import { describeFailure } from '../../../src/playtest/wording.ts';
import { flagged, ovalPoints, ovalWithPit } from '../../sim/courses.js';
import { layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { jumpCircuit } from '../support.js';
import { flightOf, fly, levelRun, lipAt, openCase } from './support.js';

const problemsAtJumps = async (layout) =>
  (await findProblems(layout)).filter(({ kind }) => kind.startsWith('jump-'));
const withNodes = (route, change) => ({ ...route, nodes: change(route.nodes) });
const teleporterAt = (index) => (nodes) => nodes.with(index, { ...nodes[index], teleporter: true });
const road = (from, to, settings) =>
  routeThrough(flagged(line(from, to), { shape: shapeOfWidth(10), ...settings }));

function startingAt(layout, index) {
  const turned = withNodes(layout.routes[0], (nodes) => [...nodes.slice(index), ...nodes.slice(0, index)]);
  return { ...layout, routes: [turned] };
}

test('jump-after-teleporter.json is short at node 3', async () => {
  const [first] = await findProblems(await openCase('jump-after-teleporter.json'));
  expect(first).toMatchObject({ kind: 'jump-short', severity: 'error', route: 0, node: 3 });
});

test('jump-on-linked-branch.json is short at route 2, node 1', async () => {
  expect(await problemsAtJumps(await openCase('jump-on-linked-branch.json'))).toMatchObject([
    { kind: 'jump-short', severity: 'warning', route: 2, node: 1 },
  ]);
});

test.each([
  ['into a teleporter', (gap) => withNodes(levelRun([gap, 4]), teleporterAt(3)), 2],
  [
    'out of a teleporter that a jump leads into',
    (gap) => withNodes(levelRun([3, 1], 20, [gap, 4]), teleporterAt(3)),
    4,
  ],
  ['of two gaps in a row', (gap) => levelRun([gap / 2, 2], 0, [gap / 2, 2]), 2],
  ['at the end of an open track', (gap) => withNodes(levelRun([gap, 4]), (nodes) => nodes.slice(0, 4)), 2],
])('a jump %s is one error when too long, and none when not', async (_, routeOf, node) => {
  expect(await problemsAtJumps(layoutOf(routeOf(26)))).toMatchObject([
    { kind: 'jump-short', severity: 'error', node },
  ]);
  const { jumps, classes } = await fly(layoutOf(routeOf(10)));
  expect(classes.map(({ finished }) => finished)).not.toContain(false);
  for (const { attempts } of jumps)
    expect(attempts.map(({ margin }) => margin > 0)).toEqual(Array(5).fill(true));
});

test('a jump on a link is judged', async () => {
  const { nodes } = levelRun([26, 4]);
  const landing = { ...routeThrough([]), nodes: nodes.slice(3) };
  const runUp = { ...routeThrough([]), nodes: nodes.slice(0, 3), link: landing.id };
  expect(await problemsAtJumps(layoutOf(runUp, landing))).toMatchObject([
    { kind: 'jump-short', route: 0, node: 2 },
  ]);
});

test.each([
  ['one', [[0.05, 0]]],
  ['two', [[0.03, 0], 0.03, [0.03, 0]]],
  ['a step down', [[0.1, 5]]],
])('gaps shorter than a tick are seen in every class: %s', async (_, parts) => {
  const { jumps } = await fly(layoutOf(levelRun(...parts)));
  expect(jumps).toHaveLength(parts.filter(Array.isArray).length);
  for (const { attempts } of jumps)
    expect(attempts).toMatchObject(Array(5).fill({ landed: true, faults: [] }));
});

test('a lip on the start line is an error that says to move the start', async () => {
  expect(await problemsAtJumps(startingAt(jumpCircuit({ gap: 12 }), 4))).toMatchObject([
    {
      kind: 'jump-short',
      severity: 'error',
      node: 0,
      message: expect.stringMatching(/run-up from the start; move the start/),
    },
  ]);
});

test('a class that crosses the line under its landing has failed', () => {
  const lap = flyLap(new Track(startingAt(jumpCircuit({ gap: 22 }), 5)), { speedClass: 'Toxic' });
  expect(lap).toMatchObject({ finished: false, failure: { cause: 'short', node: 21 } });
});

test('a craft that has fallen off before the lip does not blame the jump', () => {
  const open = { allowOob: true, leftWall: false, rightWall: false };
  const points = [[0, 0, 0], [0, 0, 80], [8, 0, 100], lipAt([12, 0, 110]), [14, -2, 116], [40, -2, 200]];
  const ice = createZone({ position: [0, 0, 100], scale: [200, 60, 100], grip: 0.01 });
  const layout = { ...layoutOf(routeThrough(flagged(points, open))), zones: [ice] };
  expect(flyLap(new Track(layout), { speedClass: 'Zen' })).toMatchObject({
    failure: { cause: 'fall' },
    jumps: [{ flight: null }],
  });
});

test('a jump that is missed only for want of a run-up after a respawn is a warning', async () => {
  expect(await problemsAtJumps(layoutOf(levelRun([60, 4], 35, [20, 4])))).toMatchObject([
    { severity: 'error', node: 2 },
    { severity: 'warning', node: 4, message: expect.stringContaining('after a respawn') },
  ]);
});

test('of two faults in one flight, only the one that lost the craft is an error', async () => {
  expect(await problemsAtJumps(jumpCircuit({ gap: 45, aside: 25 }))).toMatchObject([
    { kind: 'jump-short', severity: 'error' },
    { kind: 'jump-wide', severity: 'warning' },
  ]);
});

test('a jump past the 64th has the same problem in detail, and its arc', () => {
  const easy = Array.from({ length: 66 }, () => [[0.5, 0], 4]).flat();
  const track = new Track(layoutOf(levelRun(...easy, 30, [40, 4])));
  const [plain, detailed] = [false, true].map((inDetail) =>
    flyLap(track, { speedClass: 'Zen', detailed: inDetail }),
  );
  const problemsOf = (lap) => jumpProblems({ classes: [lap], detours: [] });
  expect(problemsOf(detailed)).toEqual(problemsOf(plain));
  expect(problemsOf(detailed)).toMatchObject([{ kind: 'jump-short', severity: 'error', node: 135 }]);
  expect(detailed.jumps.slice(63).map(({ flight }) => flight.arc.length > 0)).toEqual([
    true,
    false,
    false,
    true,
  ]);
});

test('a jump is judged by each way that leads to it', async () => {
  // The pit lane merges just before the lip, and a zone over its end slows those who take it.
  const lap = routeThrough(ovalPoints().toSpliced(3, 1, lipAt([0, 0, 63]), [0, -2, 75]), { closed: true });
  const layout = {
    ...layoutOf(lap, ovalWithPit().routes[1]),
    zones: [createZone({ position: [-4.3, 0, 55], scale: [6, 10, 12], drag: 30 })],
  };
  const [{ attempts, otherWays }] = (await fly(layout)).jumps;
  expect(otherWays).toMatchObject([{ route: 1 }]);
  expect(otherWays[0].attempts[4].takeOffSpeed).toBeLessThan(attempts[4].takeOffSpeed - 3);
  expect((await problemsAtJumps(layout)).at(-1)).toMatchObject({
    kind: 'jump-short',
    severity: 'warning',
    node: 3,
    message: expect.stringContaining('coming by route 1'),
  });
});

describe('other track in the way', () => {
  test('bridge-in-jump.json: the craft hits route 1 in the air, and its arc ends there', async () => {
    const layout = await openCase('bridge-in-jump.json');
    const [problem, ...others] = await problemsAtJumps(layout);
    expect([problem, others]).toMatchObject([
      { kind: 'jump-blocked', severity: 'error', route: 0, node: 2 },
      [],
    ]);
    expect(problem.message).toMatch(/Zen hit route 1 in the air, at its node 0; move that track/);
    const { failure, jumps } = flyLap(new Track(layout), { speedClass: 'Zen' });
    expect(describeFailure(failure)).toBe('Hit route 1 in the air, from the jump at route 0, node 2');
    expect(jumps[0].flight).toMatchObject({ faults: ['blocked'], margin: expect.closeTo(-6, 0) });
    expect(jumps[0].flight.arc.at(-1)[2]).toBeCloseTo(106, 0);
  });

  test("the jump's own route may be in its way", async () => {
    const { routes } = await openCase('bridge-in-jump.json');
    const both = withNodes(routes[0], (nodes) => [...teleporterAt(4)(nodes), ...routes[1].nodes]);
    expect(flightOf(layoutOf(both), 'Zen')).toMatchObject({
      faults: ['blocked'],
      obstacle: { route: 0, node: 5, met: 'hit' },
    });
  });

  test('a deck over the landing catches the craft', () => {
    const flight = flightOf(layoutOf(levelRun([14, 10]), road([0, -3, 108], [0, -3, 160])), 'Apex');
    expect(flight).toMatchObject({
      landed: false,
      faults: ['blocked'],
      obstacle: { route: 1, met: 'landed-on' },
    });
    expect(flight.arc.at(-1)[1]).toBeCloseTo(-2.4, 0);
  });

  test('a deck whose edge the craft only just reaches is named too', () => {
    const zones = [createZone({ position: [0, 0, 111], scale: [20, 20, 22], gravity: 0.5 })];
    const layout = { ...layoutOf(levelRun([22, 4]), road([0, -1, 118], [0, -1, 130])), zones };
    expect(flightOf(layout, 'Halberd')).toMatchObject({ faults: ['blocked'], obstacle: { route: 1 } });
  });

  test.each([false, true])(
    'a road below is not why a jump is short; out of bounds allowed: %s',
    async (allowOob) => {
      const route = withNodes(levelRun([40, 4]), (nodes) => nodes.map((node) => ({ ...node, allowOob })));
      expect(
        await problemsAtJumps(layoutOf(route, road([0, -8, 90], [0, -8, 300], { allowOob }))),
      ).toMatchObject([
        {
          kind: 'jump-short',
          severity: 'error',
          message: expect.stringContaining('and come down on route 1'),
        },
      ]);
    },
  );

  test('a roof that the craft only scrapes is a warning', async () => {
    const layout = layoutOf(levelRun([14, 10]), road([0, 0.4, 101], [0, -6, 130]));
    expect(await problemsAtJumps(layout)).toMatchObject([{ kind: 'jump-blocked', severity: 'warning' }]);
  });
});
