import { describe, expect, test } from 'vitest';
import { Autopilot } from '../../../src/sim/drivers/autopilot.ts';
import { EVENT } from '../../../src/sim/events.ts';
import { arrivalAt } from '../../../src/sim/race/race.ts';
import { placeAtDistance } from '../../../src/sim/race/respawn.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, layoutOf, line, routeThrough } from '../../support/layouts.js';
import {
  circuit,
  figureOfEight,
  flagged,
  ovalPoints,
  ovalWithLane,
  ovalWithOverlap,
  ovalWithPit,
  ovalWithStreet,
  straight,
} from '../courses.js';
import { fly, held, launch, playing, race, shipWith, withEvent } from '../fly.js';

const ring = () => circuit(circle(40));

function piloted(sim) {
  const autopilot = new Autopilot(sim);
  return () => autopilot.drive();
}

/** Moves the craft, without its knowledge, to just above a place, as a fall would. */
function dropOn(sim, place) {
  const other = launch(sim.track.layout);
  other.start({ place: { ...place, span: other.track.spanFrom(place.span.from.id) }, speed: 20 });
  for (const key of ['position', 'nose', 'velocity']) sim.craft[key].copy(other.craft[key]);
  sim.craft.position.y += 1;
  Object.assign(sim.craft, { stance: 0, airborne: true });
}

/** The routes that a race visits, in order. */
function raceByRoutes(layout, options) {
  const routes = [];
  const observe = ({ place }) => {
    const route = layout.routes.findIndex(({ id }) => id === place.span.route);
    if (route !== routes.at(-1)) routes.push(route);
  };
  return { ...race(layout, { ...options, observe }), routes };
}

describe('laps', () => {
  test('are timed between ticks, and add up to the time flown', () => {
    const { lapTimes, time } = race(ring(), { laps: 4 });
    expect(lapTimes[3]).toBeCloseTo(lapTimes[2], 3);
    expect(lapTimes[0]).toBeGreaterThan(lapTimes[1] + 1);
    expect(time - lapTimes.reduce((a, b) => a + b)).toBeLessThan(1 / 120);
  });

  test('an open layout is finished at its end, once', () => {
    expect(race(straight(), { laps: 3 })).toMatchObject({
      finished: true,
      lapTimes: [expect.any(Number)],
      airTime: 0,
      progress: expect.closeTo(400, 6),
    });
  });

  test('a run that gets nowhere ends by itself', () => {
    const stuck = playing(ring(), { ship: shipWith({ EngineMaxSpeedHalberd: 0 }) });
    expect(race(stuck)).toMatchObject({ finished: false, lapTimes: [], time: expect.closeTo(15, 1) });
  });

  test('are not earned by reversing over the line and returning, or by lapping backwards', () => {
    const sim = launch(ring(), { heading: 180 });
    fly(sim, 2);
    expect(sim.progress).toBeLessThan(-10);
    const readings = fly(sim, 5, piloted(sim));
    expect(sim.progress).toBeGreaterThan(20);
    expect(withEvent(readings, EVENT.LINE)).toEqual([]);
    sim.start({ place: sim.place, heading: 180 });
    fly(sim, 30, held({ thrust: 1, steer: -0.36 }));
    expect(sim.progress).toBeLessThan(-2 * sim.track.lap.length);
    expect(sim.lapTimes).toEqual([]);
  });

  test('a start in mid-lap times nothing until the line', () => {
    const sim = launch(ring(), { distance: 200, speed: 27 });
    expect(sim.lapTime).toBeNull();
    const lines = withEvent(fly(sim, 12, piloted(sim)), EVENT.LINE);
    expect(lines.map(({ events }) => events & EVENT.LAP)).toEqual([0, EVENT.LAP]);
    expect(sim.lapTimes).toEqual([expect.closeTo(lines[1].time - lines[0].time, 1)]);
  });

  test('a fall from a bridge on to the road below earns none until the missed part is driven', () => {
    // The lap starts so that the bridge comes first, and the road under it half a lap later.
    const eight = figureOfEight(8, { allowOob: true });
    const layout = { ...eight, start: eight.routes[0].nodes[8].id };
    const [{ lapTimes }, { length }] = [race(layout), new Track(layout).lap];
    const sim = launch(layout);
    while (sim.progress < 0.22 * length) fly(sim, 0.1, piloted(sim));
    expect(sim.craft.position.y).toBeGreaterThan(7);
    dropOn(sim, placeAtDistance(sim.track.lap, 0.73 * length));
    const drive = piloted(sim);
    fly(sim, 8, drive);
    expect(sim).toMatchObject({ onCourse: false, lapTimes: [], tally: { respawns: 0 } });
    fly(sim, 24, drive);
    expect(sim.lapTimes).toHaveLength(1);
    expect(sim.lapTimes[0]).toBeGreaterThan(1.4 * lapTimes[0]);
  });

  test('count through section links', () => {
    const points = ovalPoints();
    const [first, second] = [routeThrough(points.slice(0, 12)), routeThrough(points.slice(12))];
    const linked = layoutOf({ ...first, link: second.id }, { ...second, link: first.id });
    expect(raceByRoutes(linked, { laps: 2 })).toMatchObject({
      finished: true,
      wallHits: 0,
      routes: [0, 1, 0, 1, 0],
    });
  });

  test.each([12, 20, 50])('count through a pit lane that spans the line, with ramps of %d', (run) => {
    const layout = ovalWithPit(run);
    const pitted = raceByRoutes(layout, { laps: 2, via: layout.routes[1].id });
    expect(pitted).toMatchObject({ finished: true, wallHits: 0, routes: [0, 1, 0, 1] });
    expect(pitted.lapTimes[1] / race(layout, { laps: 2 }).lapTimes[1]).toBeCloseTo(1, 1);
    expect(raceByRoutes(layout).routes).toEqual([0]);
  });

  test('count through a shortcut, which is quicker', () => {
    const cut = routeThrough([
      [2, 0, 30],
      [14, 0, 52],
      [40, 0, 62],
      [66, 0, 52],
      [78, 0, 30],
    ]);
    const layout = layoutOf(routeThrough(ovalPoints(), { closed: true }), cut);
    const short = raceByRoutes(layout, { via: cut.id });
    expect(short).toMatchObject({ finished: true, routes: [0, 1, 0] });
    expect(short.lapTimes[0]).toBeLessThan(race(layout).lapTimes[0] - 4);
  });

  test('are not earned on a branch that leads back to before its fork', () => {
    const back = routeThrough([
      [-2, 0, 30],
      [-14, 0, 52],
      [-40, 0, 50],
      [-50, 0, 0],
      [-40, 0, -50],
      [-14, 0, -52],
      [-2, 0, -30],
    ]);
    const oval = routeThrough(ovalPoints(), { closed: true });
    const sim = launch({ ...layoutOf(oval, back), start: oval.nodes[12].id });
    const [entering, leaving] = [0, 5].map((span) => {
      sim.start({ place: { span: sim.track.spansOf(back.id)[span], section: 2 } });
      return sim.progress;
    });
    expect(leaving - entering).toBeCloseTo(-50, -1);
  });

  test('a craft crosses to a side-connected lane, passes the line on it, returns, and the lap counts', () => {
    const layout = ovalWithLane();
    let autopilot;
    const driver = (sim) => {
      const { position, nose } = sim.craft;
      if (sim.lapTimes.length === 2) return null;
      autopilot ??= new Autopilot(sim);
      const controls = autopilot.drive();
      if (position.x > 20 || Math.abs(position.z) > 62 || sim.time < 10) return controls;
      return held({ thrust: 1, steer: 0.15 * ((position.z < 10 ? -5 : 0) - position.x) - 3 * nose.x });
    };
    const result = raceByRoutes(layout, { laps: 2, driver });
    expect(result).toMatchObject({ finished: true, wallHits: 0, airTime: 0, routes: [0, 1, 0, 1] });
    expect(result.lapTimes[0]).toBeCloseTo(race(layout).lapTimes[0], 0);
  });
});

describe('crossings', () => {
  test.each([
    ['a flat figure of eight', figureOfEight(0), 'same-network'],
    ['a street', ovalWithStreet(), 'solved'],
    ['a route that it replaces', ovalWithOverlap('Street'), 'replaced'],
    ['a route that replaces it', ovalWithOverlap('Rail'), 'replaced'],
  ])('the autopilot keeps to its route, and off the walls, through %s', (_, layout, outcome) => {
    expect(new Track(layout).crossings[0].outcome).toBe(outcome);
    expect(raceByRoutes(layout, { laps: 2 })).toMatchObject({
      finished: true,
      wallHits: 0,
      airTime: 0,
      routes: [0],
    });
  });

  test('where no rule allows one, the walls bar the way until a route is lifted', () => {
    const crossedAt = (height) => {
      const rail = routeThrough(line([-40, height, 90], [40, height, 110], 3), { network: 'Rail' });
      return layoutOf({ ...straight().routes[0], network: 'Street' }, rail);
    };
    expect(new Track(crossedAt(0)).crossings).toMatchObject([{ outcome: 'impossible' }]);
    expect(race(crossedAt(0))).toMatchObject({
      finished: false,
      respawns: 0,
      progress: expect.closeTo(98, -0.3),
    });
    const sim = launch(crossedAt(0), { distance: 90, speed: 600 });
    expect(Math.max(...fly(sim, 3).map(({ z }) => z))).toBeLessThan(99);
    expect(race(crossedAt(3))).toMatchObject({ finished: true, wallHits: 0 });
  });

  test('a craft can turn off along a street, and gains nothing by it', () => {
    const sim = launch(ovalWithStreet(), { distance: 45, speed: 10, heading: 83 });
    fly(sim, 3.5);
    expect(sim.place.span.route).toBe(sim.track.layout.routes[1].id);
    dropOn(sim, placeAtDistance(sim.track.lap, 275));
    sim.craft.roaming = true;
    fly(sim, 15, piloted(sim));
    expect(sim).toMatchObject({ lapTimes: [], tally: { respawns: 0 } });
  });

  test('turning off at a flat figure of eight earns no lap', () => {
    const sim = launch(figureOfEight(0));
    const [first, second] = sim.track.crossings[0].places.toSorted((a, b) => a.span.index - b.span.index);
    sim.start({ place: second, speed: 5 });
    const turned = sim.craft.nose.clone();
    sim.start({ place: first, speed: 5 });
    const left = sim.progress;
    sim.craft.nose.copy(turned);
    turned.scale(8, sim.craft.velocity);
    fly(sim, 1);
    expect(sim.place.span.index).toBeGreaterThanOrEqual(second.span.index);
    const readings = fly(sim, 7, piloted(sim));
    expect(withEvent(readings, EVENT.LINE)).toEqual([]);
    expect(Math.abs(sim.progress - left)).toBeLessThan(3);
  });

  test('an opening with no floor at the height of the craft beyond it is a wall', () => {
    const road = routeThrough(line([0, 0, 0], [0, 0, 100], 3));
    const sim = launch(layoutOf(road, routeThrough(flagged(line([-50, 0, 50], [50, 0, 50], 3), {}))), {
      distance: 20,
      speed: 20,
      heading: 30,
    });
    const [span] = sim.track.spansOf(road.id);
    span.openings = [{ ...span.openings[0], side: 'right', from: 0, to: span.sections }];
    expect(Math.max(...fly(sim, 1).map(({ x }) => x))).toBeLessThan(2.2);
    expect(sim.tally.respawns).toBe(0);
  });
});

test('the arrival speed is that of a flying lap, and 0 on the grid of an open layout', () => {
  const layout = circuit(circle(10));
  const track = new Track(layout);
  const speeds = [];
  race(layout, { laps: 3, observe: (sim) => void speeds.push(sim.speed) });
  expect(arrivalAt(track, layout, placeAtDistance(track.lap, 0)).speed / speeds.at(-1)).toBeCloseTo(1, 2);
  const open = new Track(straight());
  const arrivals = [0, 10, 399].map(
    (distance) => arrivalAt(open, open.layout, placeAtDistance(open.lap, distance)).speed,
  );
  expect(arrivals).toEqual([0, expect.closeTo(18, -1), expect.closeTo(27.7, 1)]);
});

describe('an open layout', () => {
  test('is timed within the tick', () => {
    const [short, long] = [200, 200.02].map((length) => race(straight(length)));
    expect(long.lapTimes[0] - short.lapTimes[0]).toBeCloseTo(0.02 / short.topSpeed, 4);
  });

  test('that runs back into itself is finished where it does', () => {
    const feeder = routeThrough([...line([-10, 0, -40], [-10, 0, 40], 3), [-2, 0, 60]]);
    const track = new Track(layoutOf(feeder, routeThrough(ovalPoints(), { closed: true })));
    const result = race(track.layout);
    expect(track.lap.closed).toBe(false);
    expect(result).toMatchObject({ finished: true, wallHits: 0 });
    expect(result.time).toBeGreaterThan((0.95 * track.lap.length) / result.topSpeed);
  });
});
