import { describe, expect, test } from 'vitest';
import { DEFAULT_SHAPE } from '../../../src/layout/create.ts';
import { EVENT } from '../../../src/sim/events.ts';
import { circle, layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { circuit, figureOfEight, flagged, openLayout, randomCircuit, straight } from '../courses.js';
import { COAST, fly, held, launch, least, most, playing, race, withEvent } from '../fly.js';

const wallsOf = (height) => ({ ...DEFAULT_SHAPE, leftWall: [-0.5, height, 0], rightWall: [0.5, height, 0] });
const widest = (readings) => most(readings, ({ x }) => Math.abs(x));
const VEERING = { distance: 50, speed: 27, heading: 20 };

describe('walls', () => {
  test.each([150, 600].flatMap((speed) => [5, 45, 90].map((heading) => [speed, heading])))(
    'nothing gets through at %d units a second and %d°',
    (speed, heading) => {
      const [flat, round] = [straight(2000), circuit(circle(30))].map((layout) => launch(layout));
      for (let i = 0; i < 50; i++) {
        const start = { speed, heading: i % 2 ? heading : -heading, offset: -1.7 + (3.4 * i) / 49 };
        for (const sim of [flat, round])
          sim.start({ place: { span: sim.track.lap.legs[1].span, section: 1 }, ...start });
        expect(widest(fly(flat, 0.3))).toBeLessThan(2);
        expect(most(fly(round, 0.3), ({ x, z }) => Math.abs(Math.hypot(x - 30, z) - 30))).toBeLessThan(2.05);
        expect(flat.tally.respawns + round.tally.respawns).toBe(0);
        if (heading > 5) expect(flat.tally.wallHits).toBeGreaterThan(0);
      }
    },
  );

  test('a 5° scrape keeps 85% of the speed, and is one hit', () => {
    const sim = launch(straight(), { distance: 20, speed: 27.6, heading: 5 });
    const readings = fly(sim, 4);
    expect(least(readings, ({ speed }) => speed) / 27.6).toBeGreaterThan(0.85);
    expect(least(readings, ({ speed }) => speed) / 27.6).toBeLessThan(0.98);
    expect(sim.tally.wallHits).toBe(1);
    expect(sim.contact.position.x).toBeCloseTo(2, 2);
  });

  test('the steeper the hit, the more it costs, and a square one stops the craft and its engine', () => {
    const hits = [10, 25, 45, 90].map((heading) => {
      const sim = launch(straight(), { distance: 20, speed: 27, heading });
      while (!sim.scraping) sim.step(held({ thrust: 1 }));
      return { along: sim.craft.velocity.z, throttle: sim.craft.throttle };
    });
    const speeds = hits.map(({ along }) => along);
    expect(speeds).toEqual(speeds.toSorted((a, b) => b - a));
    expect(speeds[3]).toBeCloseTo(0, 3);
    expect(hits[3].throttle).toBeCloseTo(0.2, 2);
  });

  test('a craft that never steers is led round a circuit by the wall, slowly', () => {
    const layout = circuit(circle(60));
    const sim = launch(layout);
    expect(withEvent(fly(sim, 25), EVENT.SCRAPE).length).toBeGreaterThan(500);
    expect(sim.lapTimes[0]).toBeGreaterThan(1.05 * race(layout).lapTimes[0]);
  });

  test('a touch counts as a new hit only after a quarter of a second clear', () => {
    const sim = launch(straight(1000), { speed: 27 });
    const readings = fly(sim, 12, ({ time }) =>
      held({ thrust: 1, steer: Math.floor(time / 2) % 2 ? -0.3 : 0.3 }),
    );
    const touches = withEvent(readings, EVENT.SCRAPE);
    const fresh = touches.filter(({ time }, i) => i === 0 || time - touches[i - 1].time > 0.25);
    expect(withEvent(readings, EVENT.WALL_HIT)).toEqual(fresh);
    expect(sim.tally.wallHits).toBe(6);
  });

  test('a floor that narrows in one step stops a craft at the step', () => {
    const wide = { shape: shapeOfWidth(12) };
    const points = [...flagged(line([0, 0, 0], [0, 0, 50]), wide), ...line([0, 0, 50], [0, 0, 100])];
    const sim = launch(openLayout(points), { speed: 27, offset: 5 });
    expect(most(fly(sim, 4), ({ x, z }) => (x > 2 ? z : 0))).toBeLessThan(50.01);
    expect(sim.tally).toMatchObject({ respawns: 0 });
  });
});

describe('bounds', () => {
  const NO_WALLS = { leftWall: false, rightWall: false };

  test('an edge without a wall still holds the craft, at any height', () => {
    const sim = launch(straight(400, NO_WALLS), VEERING);
    sim.craft.position.y = 5;
    expect(widest(fly(sim, 3))).toBeLessThan(2);
    expect(sim.tally).toMatchObject({ wallHits: 1, respawns: 0 });
  });

  test('a craft that a crest throws high over a twisting bend is kept over the floor', () => {
    const heights = [];
    const result = race(playing(randomCircuit(50), { speedClass: 'Zen' }), {
      observe: (sim) => void heights.push(sim.height),
    });
    expect(Math.max(...heights)).toBeGreaterThan(5);
    expect(result.finished).toBe(true);
  });

  test('out of bounds, a craft leaves by such an edge, falls below everything, and comes back once', () => {
    const sim = launch(straight(400, { ...NO_WALLS, allowOob: true }), VEERING);
    const readings = fly(sim, 4);
    expect(widest(readings)).toBeGreaterThan(5);
    expect(least(readings, ({ y }) => y)).toBeLessThan(-14);
    expect(sim.tally).toMatchObject({ wallHits: 0, respawns: 1 });
    expect(readings.at(-1)).toMatchObject({ x: 0, airborne: false });
  });

  test.each([
    [0.1, true, 1],
    [0.57, true, 0],
    [0.1, false, 0],
  ])('a wall %d high, with out of bounds %s, lets %d craft over', (height, allowOob, respawns) => {
    const sim = launch(straight(400, { shape: wallsOf(height), allowOob }), VEERING);
    fly(sim, 4);
    expect(sim.tally).toMatchObject({ respawns, wallHits: 1 - respawns });
  });

  test('out of bounds, a craft lands on another road far below', () => {
    const upper = routeThrough(flagged(line([0, 30, 0], [0, 30, 400], 3), { ...NO_WALLS, allowOob: true }));
    const lower = routeThrough(flagged(line([22, 0, 0], [22, 0, 400], 3), { shape: shapeOfWidth(30) }));
    const sim = launch(layoutOf(upper, lower), VEERING);
    expect(fly(sim, 4).at(-1).y).toBeCloseTo(0.31, 1);
    expect(sim.place.span.route).toBe(lower.id);
    expect(sim.tally.respawns).toBe(0);
  });

  test('a craft that drives off a dead end is put back on the lap', () => {
    const main = routeThrough(line([0, 0, 0], [0, 0, 400], 9));
    const spur = routeThrough([
      [2, 0, 100],
      [12, 0, 125],
      [22, 0, 150],
    ]);
    const sim = launch(layoutOf(main, spur));
    sim.start({ place: { span: sim.track.spansOf(spur.id)[1], section: 3 }, speed: 20 });
    fly(sim, 4);
    expect(sim.tally.respawns).toBe(1);
    expect(sim.place.span.route).toBe(main.id);
  });
});

describe('a bridge', () => {
  test.each([2.5, 8])('%d units overhead is not taken for the road under it', (rise) => {
    const heights = [];
    const result = race(figureOfEight(rise), { laps: 2, observe: (sim) => void heights.push(sim.height) });
    expect(result).toMatchObject({ finished: true, wallHits: 0, airTime: 0 });
    expect(Math.max(...heights)).toBeLessThan(0.6);
  });

  test('lower than hover reach over an out-of-bounds road does not lift the craft', () => {
    const road = routeThrough(flagged(line([0, 0, 0], [0, 0, 200], 3), { allowOob: true }));
    const bridge = routeThrough(line([-50, 0.9, 100], [50, 0.9, 100], 3));
    expect(most(fly(launch(layoutOf(road, bridge)), 7), ({ y }) => y)).toBeLessThan(0.32);
  });
});

describe('a fork', () => {
  const main = routeThrough(line([0, 0, 0], [0, 0, 400], 9));
  const branch = routeThrough([
    [2, 0, 100],
    [6, 0, 130],
    [14, 0, 170],
    [14, 0, 230],
    [6, 0, 270],
    [2, 0, 300],
  ]);
  const forked = layoutOf(main, branch);
  const steeringFor = (x) => (sim) => {
    const { position, nose } = sim.craft;
    return held({ thrust: 1, steer: 0.25 * (x(position.z) - position.x) - 4 * nose.x });
  };

  test('follows where the player steers', () => {
    const routeAt = (x) => {
      const sim = launch(forked, { distance: 60, speed: 25 });
      fly(sim, 4, steeringFor(x));
      return sim.place.span.route;
    };
    expect(routeAt(() => 0)).toBe(main.id);
    expect(routeAt((z) => (z < 95 ? 1.5 : 20))).toBe(branch.id);
  });

  test('has a nose that stops a craft that hits it, and leaves it on one floor or the other', () => {
    const sim = launch(forked);
    const [{ host, mouth }] = sim.track.junctions;
    expect(mouth).toBeGreaterThan(1);
    const slowest = [-0.4, -0.1, -0.01, 0.01, 0.1].map((miss) => {
      sim.start({ place: { span: host.span, section: host.section + 1 }, speed: 27 });
      sim.craft.position.x = 2 + miss;
      const readings = fly(sim, 2);
      expect(sim.tally).toMatchObject({ respawns: 0, airTime: 0 });
      expect(sim.flight.floor.inside).toBe(true);
      return least(readings, ({ speed }) => speed);
    });
    expect(slowest[0]).toBeGreaterThan(26);
    expect(Math.max(slowest[2], slowest[3])).toBeLessThan(5);
    expect(Math.max(slowest[1], slowest[4])).toBeLessThan(20);
  });

  test('can be driven backwards, from the branch on to the host', () => {
    const sim = launch(forked);
    sim.start({ place: { span: sim.track.spansOf(branch.id)[0], section: 12 }, speed: 15, heading: 180 });
    fly(sim, 3, COAST);
    expect(sim.place.span.route).toBe(main.id);
    expect(sim.tally).toMatchObject({ respawns: 0, airTime: 0 });
  });
});
