import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readLayout, writeLayout } from '../../src/formats/registry.ts';
import { geometricProblems } from '../../src/track/checks/geometric-problems.ts';
import { Track } from '../../src/track/track.ts';
import { circle, layoutOf, routeThrough } from '../support/layouts.js';
import { designFile, nl2Element, P } from './curves/files.js';
import { farthestFromCentre } from './curves/measure.js';
import { horseshoe, oval, pitLane } from './curves/shapes.js';
import { meshOf, splineOf, stadium } from './curves/stadium.js';
import { bytesOf, fixture } from './support.js';

const WRITERS = {
  'a.csv': (frames) => bytesOf(splineOf(frames)),
  'a.trm': meshOf,
  'a.nl2elem': (frames) => bytesOf(nl2Element(frames.map(({ position: [x, y, z] }) => [x, y, -z]))),
};
const ctlOf = async (...routes) => (await writeLayout('a.ctl', layoutOf(...routes))).bytes;

/** Reads a file as it is, then closed, and gives the offer and the circuit. */
async function closeUp(name, bytes) {
  const open = await readLayout(name, bytes);
  expect(new Track(open.layout).lap.closed).toBe(false);
  expect(open.warnings).toEqual([open.nearlyCloses?.warning]);
  const { layout, warnings, nearlyCloses } = await readLayout(name, bytes, { close: true });
  const track = new Track(layout);
  expect([track.lap.closed, warnings, nearlyCloses, geometricProblems(track)]).toEqual([
    true,
    [],
    undefined,
    [],
  ]);
  return { ...open.nearlyCloses, layout, track };
}

describe('an import that nearly closes says so, and closes', () => {
  test('on its own line, wherever it starts and whether it stops short or passes', async () => {
    const cases = fc.record({
      name: fc.constantFrom(...Object.keys(WRITERS)),
      gap: fc.constantFrom(30, 12, 3, 1.3, -1.3, -3, -12, -30),
      start: fc.integer({ min: 0, max: 130 }),
      heading: fc.integer({ min: 0, max: 62 }).map((tenths) => tenths / 10),
      hand: fc.constantFrom(1, -1),
    });
    const property = fc.asyncProperty(cases, async ({ name, gap, start, ...shape }) => {
      // A mesh that stops short, dead ahead of its start, has a jump there.
      fc.pre(name !== 'a.trm' || gap < 0);
      const { at, evenly, length } = stadium({ ...shape, radius: 35 });
      const frames = evenly(0.75, length - gap).map((distance) => at(start + distance));
      const closed = await closeUp(name, WRITERS[name](frames));
      expect(Math.abs(closed.gap - gap)).toBeLessThan(0.05 * Math.abs(gap) + 0.1);
      expect(closed.track.lap.length).toBeCloseTo(length, 0);
      const points = frames.map(({ position }) => position);
      expect(farthestFromCentre(points, closed.layout)).toBeLessThan(0.25);
    });
    await fc.assert(property, { numRuns: 12 });
  });

  test.each([
    [0, 0.9, 0],
    [1.5, 0, 0],
    [-3, 0, 1],
    [1, -1, -6],
  ])('without a kink if its end misses by (%f, %f, %f)', async (...miss) => {
    const { at, evenly, length } = stadium();
    const frames = evenly(0.5, length).map((distance) => {
      const frame = at(30 + distance);
      return { ...frame, position: frame.position.map((v, axis) => v + (miss[axis] * distance) / length) };
    });
    const { track } = await closeUp('a.csv', WRITERS['a.csv'](frames));
    expect(track.spans().at(-1).length).toBeGreaterThan(4);
  });

  const nodes = circle(40, 16);
  test.each([
    ['stops a node short', nodes, /stops 15.\d units short of its start$/],
    ['repeats its first node', [...nodes, nodes[0]], /lies on its start$/],
    ['all but repeats it', [...nodes, [0.1, 0, -0.5]], /stops 0.5 units short/],
    ['repeats two', [...nodes, nodes[0], nodes[1]], /passes its start by 15.\d units$/],
  ])('as the circle that was drawn, if a CTL %s', async (_, points, message) => {
    const { warning, layout } = await closeUp('a.ctl', await ctlOf(routeThrough(points)));
    expect(warning).toMatch(message);
    const drawn = await readLayout('a.ctl', await ctlOf(routeThrough(nodes, { closed: true })));
    const withoutIds = ({ routes }) => routes[0].nodes.map(({ id, ...node }) => node);
    expect(withoutIds(layout)).toEqual(withoutIds(drawn.layout));
  });

  test('by a link, if it is made of linked routes', async () => {
    const second = routeThrough([...nodes.slice(8), nodes[0]]);
    const { track } = await closeUp(
      'a.ctl',
      await ctlOf(routeThrough(nodes.slice(0, 8), { link: second.id }), second),
    );
    expect(track.lap.length).toBeCloseTo(80 * Math.PI, 0);
  });

  test('and keeps its pit lane', async () => {
    const { track } = await closeUp(
      'a.ctl',
      await ctlOf(routeThrough([...oval().nodes, [0, 0, -10], [0, 0, 0]]), pitLane(-1)),
    );
    expect(track.junctions).toHaveLength(2);
  });

  test('with maglock on a closing span that is steep', async () => {
    const { at, evenly, length } = stadium({ slope: 1.1 });
    const frames = evenly(2, length - 10).map((distance) => at(30 + distance));
    const { track } = await closeUp('a.csv', WRITERS['a.csv'](frames));
    expect(track.spans().at(-1).from.maglock).toBe(true);
  });

  const { flat, left } = P;
  const side = [flat, flat, flat, flat, left, left];
  test.each([
    ['lacks its last piece', [...side.slice(1), ...side], 1],
    ['has a piece too many', [...side, ...side, flat], -1],
  ])('at the size of the whole design, if a coaster %s', async (_, pieces, tiles) => {
    const whole = await readLayout('a.td6', designFile([...side, ...side]));
    const { gap, track } = await closeUp('a.td6', designFile(pieces));
    expect(gap).toBeCloseTo(tiles * 4.256 * whole.source.scale, 1);
    expect(track.lap.length).toBeCloseTo(new Track(whole.layout).lap.length, 0);
  });
});

describe('there is no offer', () => {
  const drifting = (drift) =>
    routeThrough(
      [...circle(40, 16), [0, 0, 0]].map((point, i) => point.map((v, axis) => v + (drift[axis] * i) / 16)),
    );

  test.each([
    ['a horseshoe', () => horseshoe().routes[0]],
    [
      'a straight',
      () =>
        routeThrough([
          [0, 0, 0],
          [0, 0, 3],
        ]),
    ],
    ['a lone node', () => routeThrough([[0, 0, 0]])],
    ['a helix', () => drifting([0, 3, 0])],
    ['a spiral', () => drifting([-8, 0, 0])],
    [
      'an end that comes back head on',
      () =>
        routeThrough([
          [0, 0, 0],
          [0, 0, 90],
          [30, 0, 120],
          [30, 0, 60],
          [6, 0, 30],
          [3, 0, 2],
        ]),
    ],
    [
      'an end that crosses the start',
      () =>
        routeThrough([
          [0, 0, 0],
          [0, 0, 60],
          [60, 0, 60],
          [60, 0, 0],
          [3, 0, 0],
        ]),
    ],
  ])('for %s, which stays open with a warning if it is asked to close', async (_, route) => {
    const bytes = await ctlOf(route());
    expect(await readLayout('a.ctl', bytes)).not.toHaveProperty('nearlyCloses');
    const { layout, warnings } = await readLayout('a.ctl', bytes, { close: true });
    expect([layout.routes[0].closed, warnings]).toEqual([false, [expect.stringMatching(/stays open/)]]);
  });

  test('for a circuit, which asking leaves as it is', async () => {
    for (const close of [false, true]) {
      const { layout, warnings } = await readLayout('a.ctl', await ctlOf(oval()), { close });
      expect([layout.routes[0].nodes.length, warnings]).toEqual([oval().nodes.length, []]);
    }
  });

  test('for a project, which closes if it is asked to', async () => {
    const read = (options) => readLayout('a.json', fixture('cases/ends-on-its-start.json'), options);
    expect((await read()).warnings).toEqual([]);
    expect((await read({ close: true })).layout.routes).toMatchObject([
      { closed: true, nodes: { length: 9 } },
    ]);
  });
});
