import { describe, expect, test } from 'vitest';
import { DEFAULT_SHAPE } from '../../../src/layout/create.ts';
import { layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { flagged, jump } from '../courses.js';
import { COAST, everywhere, fly, launch, least, most, race, withZones } from '../fly.js';

const along = (x, y, settings) => routeThrough(flagged(line([x, y, 0], [x, y, 400], 5), settings));
const weightless = (layout) => withZones(layout, everywhere({ gravity: 0, drag: 0, grip: 0 }));

describe.each([-1, 1])('the back of a wall, on side %d', (side) => {
  const OPEN = { leftWall: false, rightWall: false, allowOob: true };

  /** Slides off an open road towards a neighbour whose near edge is 6 from its centre. */
  function slide(neighbour, y, start) {
    const sim = launch(weightless(layoutOf(along(0, 0, OPEN), along(8 * side, y, neighbour))), {
      distance: 50,
      ...start,
      heading: start.heading * side,
    });
    const readings = fly(sim, 2.5, COAST);
    return { furthest: most(readings, ({ x }) => x * side), ...sim.tally };
  }

  test.each([20, 150].flatMap((speed) => [10, 45, 90].map((heading) => [speed, heading])))(
    'stops a craft at %d units a second and %d°',
    (speed, heading) => {
      for (let offset = 0; offset < 0.5; offset += 0.1) {
        const { furthest, wallHits } = slide({}, 0, { speed, heading, offset: offset * side });
        expect(furthest).toBeLessThan(5.81);
        expect(wallHits).toBeGreaterThan(0);
      }
    },
  );

  const TALL = { shape: { ...DEFAULT_SHAPE, leftWall: [0, 5, 0], rightWall: [0, 5, 0] } };

  test.each([
    ['that is switched off', OPEN, 0, false],
    ['that is under the craft', {}, -1, false],
    ['that is over the craft', {}, 1, false],
    ['that is tall, and stands far below', TALL, -4, true],
  ])('%s', (_, neighbour, y, stops) => {
    expect(slide(neighbour, y, { speed: 20, heading: 45 }).furthest < 6).toBe(stops);
  });
});

test('a craft that falls between tall walls is held by them before it reaches their floor', () => {
  const shape = { ...shapeOfWidth(12), leftWall: [0, 20, 0], rightWall: [0, 40, 0] };
  const layout = layoutOf(along(0, 0, { rightWall: false, allowOob: true }), along(9, -30, { shape }));
  const sim = launch(layout, { distance: 50, speed: 27, heading: 45 });
  const readings = fly(sim, 4, COAST);
  expect(most(readings, ({ x }) => x)).toBeCloseTo(14.7, 0);
  expect(readings.at(-1).y).toBeCloseTo(-29.69, 1);
});

describe.each([false, true])('a bridge, with out of bounds %s', (allowOob) => {
  function underBridge(height, rising) {
    const bridge = routeThrough(flagged(line([-50, 4, 100], [50, 4, 100], 3), { shape: shapeOfWidth(40) }));
    const sim = launch(layoutOf(along(0, 0, { allowOob }), bridge), { distance: 100 });
    sim.craft.position.y = height;
    sim.craft.velocity.y = rising;
    sim.craft.airborne = true;
    return sim;
  }

  test.each([15, 150, 600])('stops a craft that is thrown up at %d units a second', (rising) => {
    const sim = underBridge(1, rising);
    const readings = fly(sim, 3, COAST);
    expect(most(readings, ({ y }) => y)).toBeLessThan(3.91);
    expect(sim.tally).toMatchObject({ wallHits: 1, respawns: 0 });
    expect(readings.at(-1).y).toBeCloseTo(0.31, 1);
  });

  test('is not touched by a craft that is thrown less high', () => {
    const sim = underBridge(1, 5);
    fly(sim, 3, COAST);
    expect(sim.tally).toMatchObject({ wallHits: 0, respawns: 0 });
  });

  test('is landed on by a craft that comes down from above it', () => {
    const sim = underBridge(8, -20);
    const readings = fly(sim, 1, COAST);
    expect(sim.tally.respawns).toBe(allowOob ? 0 : 1);
    expect(least(readings, ({ y }) => y) > 4).toBe(allowOob);
  });
});

test.each([
  [-1.2, 0],
  [-0.3, 1],
])('a jump over a road at height %d costs %d respawns', (y, respawns) => {
  const { routes } = jump(8, 0.6);
  const road = routeThrough(line([-51, y, 104], [50, y, 104], 2));
  expect(race(layoutOf(...routes, road)).respawns).toBe(respawns);
});

test('a craft lands far along a very long span', () => {
  const below = routeThrough(flagged(line([22, -30, -9000], [22, -30, 400], 2), { shape: shapeOfWidth(30) }));
  const above = along(0, 0, { rightWall: false, allowOob: true });
  const sim = launch(layoutOf(above, below), { distance: 50, speed: 27, heading: 20 });
  expect(fly(sim, 4).at(-1).y).toBeCloseTo(-29.69, 1);
});
