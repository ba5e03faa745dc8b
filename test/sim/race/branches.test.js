import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readLayout } from '../../../src/formats/registry.ts';
import { EMPTY_LAYOUT } from '../../../src/layout/create.ts';
import { InputError } from '../../../src/layout/input-error.ts';
import { BestLaps } from '../../../src/play/best-laps.ts';
import { LapTimer } from '../../../src/play/lap-timer.ts';
import { courseOf } from '../../../src/sim/course.ts';
import { Autopilot } from '../../../src/sim/drivers/autopilot.ts';
import { EVENT } from '../../../src/sim/events.ts';
import { placeAtDistance } from '../../../src/sim/race/respawn.ts';
import { Simulation } from '../../../src/sim/simulation.ts';
import { TICK } from '../../../src/sim/tick.ts';
import { placeOnLap } from '../../../src/track/lap.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, layoutOf, line, routeThrough } from '../../support/layouts.js';
import { circuit, figureOfEight, flagged, openLayout } from '../courses.js';
import { everywhere, fly, launch, race, THRUST, withEvent, withZones } from '../fly.js';
import { circuitWith, Oval, turnedLayout, withFlag } from './branching.js';
import { FloorMap, inTurn, ringOf, visiting } from './floor-map.js';

const oval = new Oval();
const open = async (name) => (await readLayout(name, readFileSync(`test/fixtures/cases/${name}`))).layout;

/** What each branch gains, as it is drawn. */
function gainsOf(layout) {
  const track = new Track(layout);
  return layout.routes.slice(1).map(({ id }) => {
    const [first, last] = [0, -1].map((at) => track.spansOf(id).at(at));
    const course = courseOf(track);
    return (
      course.distanceOf({ span: last, section: last.sections }) -
      course.distanceOf({ span: first, section: 0 })
    );
  });
}

/** Flies again and again to each of `stops`, which are the index of a route and a share of the way along it. */
function tour(layout, seconds, stops) {
  const sim = launch(layout);
  const map = new FloorMap(sim.track);
  const rings = stops.map(([route, share]) => ringOf(map, sim.track.spansOf(layout.routes[route].id), share));
  const goals = inTurn(rings);
  let visits = -1;
  const counting = () => {
    visits++;
    return goals();
  };
  fly(sim, seconds, visiting(map, counting));
  return { laps: sim.lapTimes.length, tours: Math.floor(visits / stops.length), sim };
}

function weightless(layout) {
  const bare = { allowOob: true, leftWall: false, rightWall: false };
  const strip = (route) => ({ ...route, nodes: route.nodes.map((node) => ({ ...node, ...bare })) });
  return withZones({ ...layout, routes: layout.routes.map(strip) }, everywhere({ zeroG: true }));
}

/** Shifts the craft off the floor, and after `flown` units in the air sets it down at a place. */
function hop(sim, [x, z], flown, place) {
  const landing = new Simulation(sim.track);
  landing.start({ place, speed: 20 });
  sim.craft.position.x += x;
  sim.craft.position.z += z;
  for (let travel = 0; travel < flown; travel += sim.speed * TICK) fly(sim, TICK);
  expect(sim.onCourse).toBe(false);
  for (const key of ['position', 'nose', 'velocity']) sim.craft[key].copy(landing.craft[key]);
  return fly(sim, 0.1);
}

const near = (gain) => expect.closeTo(gain, -1.2);

describe('a lane that faces the traffic', () => {
  test('earns no lap, where it once earned one in 13 s for 22', async () => {
    const layout = await open('wrong-way-pit.json');
    expect(race(layout).lapTimes).toEqual([expect.closeTo(21.9, 0)]);
    expect(gainsOf(layout)).toEqual([near(-100)]);
    const stops = [0.1, 0.5, 0.9].map((share) => [1, share]);
    for (const way of [stops, stops.toReversed()]) {
      const { laps, tours } = tour(layout, 50, [...way, [0, 0]]);
      expect(tours).toBeGreaterThan(1);
      expect(laps).toBe(0);
    }
  });

  test('counts like any other when it is driven with the traffic', async () => {
    const stops = [0.3, 0.6, 0.85].map((share) => [0, share]);
    const { laps, sim } = tour(await open('wrong-way-pit.json'), 45, [...stops, [1, 0.9], [1, 0.1]]);
    expect(laps).toBe(1);
    expect(sim.lapTimes[0]).toBeGreaterThan(21.9);
  });

  test('closes no lap round a broken circuit', async () => {
    const layout = await open('wrong-way-pit.json');
    const [{ nodes, ...main }, lane] = layout.routes;
    const broken = { ...main, closed: false, nodes: [...nodes.slice(9), ...nodes.slice(0, 8)] };
    const { lap, junctions } = new Track({ ...layout, routes: [broken, lane], start: nodes[0].id });
    expect(junctions).toHaveLength(2);
    expect(lap.closed).toBe(false);
  });
});

describe.each([
  [0, 1],
  [217, -1],
])('turned by %d° and mirrored by %d', (...turn) => {
  const gainsAt = (start, ...branches) =>
    gainsOf(turnedLayout(circuitWith(oval.from(start), ...branches), ...turn));

  test.each([
    ['a pit lane', oval.lane(-60, 60, -9), 120],
    ['a pit lane drawn backwards', oval.lane(60, -60, -9), -120],
    ['an inner lane drawn backwards', oval.lane(60, -60, 9), -120],
    ['a backwards lane with square ends', oval.lane(60, -60, -14, { ramp: 0 }), -120],
    ['an inner one with square ends', oval.lane(60, -60, 14, { ramp: 0 }), -120],
    ['a backwards lane with a teleporter', withFlag(oval.lane(60, -60, -9), 2, 'teleporter'), -120],
    ['a loop back on the outside', oval.loopBack(40, -40, -50), -80],
    ['a loop back with a teleporter', withFlag(oval.loopBack(40, -40, -50), 3, 'teleporter'), -80],
    ['a loop back that hugs the inside', oval.loopBack(40, -40, 20), -80],
    ['a loop drawn backwards', oval.loopBack(40, -40, -50).reverse(), 80],
    ['a lane that turns about to merge', [...oval.loopBack(40, 0, -20).slice(0, 5), oval.at(-40, -2)], -80],
    ['a shortcut', oval.crossover(62), 266],
  ])('%s gains the same wherever the line is', (_, branch, gain) => {
    for (const start of [0, -25, 30, 150, 330, 500]) expect(gainsAt(start, branch)).toEqual([near(gain)]);
  });

  test('a short circuit skips over half the lap if it holds the line, and otherwise only leads back', () => {
    const branch = oval.crossover(40, -1);
    const kept = oval.length / 2 - 2 * 72;
    for (const start of [80, 160, 240, 62])
      expect(gainsAt(start, branch)).toEqual([near(oval.length - kept)]);
    for (const start of [0, 330, 500]) expect(gainsAt(start, branch)).toEqual([near(-kept)]);
    expect(gainsAt(160, branch.toReversed())).toEqual([near(kept - oval.length)]);
  });

  test('a branch of a pit lane gains no lap from the line that the lane crosses', () => {
    const [leaving, joining] = [oval.lane(-25, 95, -20), oval.lane(-95, 25, -20)];
    leaving[0][0] = joining.at(-1)[0] = -11;
    for (const start of [-80, -45, 0, 45, 80, 300]) {
      for (const branch of [leaving, joining]) {
        expect(gainsAt(start, oval.lane(-60, 60, -9), branch)).toEqual([near(120), near(120)]);
        expect(gainsAt(start, branch.toReversed(), oval.lane(60, -60, -9))).toEqual([near(-120), near(-120)]);
      }
    }
  });
});

describe('a shortcut that skips over half the lap', () => {
  const short = circuitWith(oval.from(160), oval.crossover(40, -1));

  test('counts, lap after lap', () => {
    const result = race(short, { laps: 3, via: short.routes[1].id });
    expect(result.finished).toBe(true);
    expect(result.lapTimes[2]).toBeLessThan(0.55 * race(short).lapTimes[0]);
  });

  test('counts across a circle, and in one lobe of a figure of eight', () => {
    const half = [
      [30, 0, 60],
      [48, 0, 58],
      [62, 0, 35],
    ];
    const inner = [...half, [66, 0, 0], ...half.map(([x, y, z]) => [x, y, -z]).reverse()];
    const round = circuitWith(circle(80, 24), inner);
    expect(gainsOf(round)[0]).toBeGreaterThan(new Track(round).lap.length / 2);
    const eight = figureOfEight(8);
    const lobe = eight.routes[0].nodes.map(({ position: [x, y, z] }) => [0.95 * x, y, z]);
    const across = routeThrough([lobe[2], [20, 3, -36], [-20, 5, -36], lobe[13]]);
    const layout = layoutOf(eight.routes[0], across);
    expect(gainsOf(layout)[0]).toBeGreaterThan(new Track(layout).lap.length / 2);
  });

  test('counts when a link joins it to the line itself', () => {
    const main = routeThrough(oval.from(80), { closed: true });
    const cut = routeThrough(oval.crossover(40, -1).slice(0, -1), { link: main.id });
    expect(gainsOf(layoutOf(main, cut))).toEqual([near(oval.length - 174)]);
  });

  test('gives no lap to a loop from its far end to before its fork', () => {
    const back = [
      [19, 0, 49],
      [15, 0, 66],
      [30, 0, 94],
      [56, 0, 110],
      [70, 0, 104],
      [78, 0, 88],
    ];
    const [, loop] = gainsOf(circuitWith(oval.from(160), oval.crossover(40, -1), back));
    expect(loop).toBeLessThan(-oval.length / 2);
  });

  test('still counts after the craft has left its floor for a moment', () => {
    const sim = launch(weightless(short));
    const [, second, third] = sim.track.spansOf(short.routes[1].id);
    sim.start({ place: { span: second, section: 8 }, speed: 20 });
    hop(sim, [0, -8], 12, { span: third, section: 0 });
    expect(sim.onCourse).toBe(true);
    expect(sim.progress).toBeCloseTo(courseOf(sim.track).distanceOf(sim.place), 6);
  });
});

test('a branch of a dead end is a way round, whichever route comes first', () => {
  const spur = [oval.at(-60, -2), ...line([-9, 0, -38], [-9, 0, 20], 4)];
  const further = [[-11, 0, -25], ...line([-18, 0, -5], [-18, 0, 50], 3)];
  const back = [
    [-16, 0, 25],
    [-10, 0, 45],
    [-8, 0, 65],
    [-2, 0, 85],
  ];
  expect(gainsOf(circuitWith(oval.from(0), back, further, spur))).toEqual([near(145), 0, 0]);
});

describe('free flight', () => {
  const layout = weightless(circuitWith(oval.from(0)));

  test('may cut a bend a little, but saves no more for being long', () => {
    for (const [flown, gain, counts] of [
      [40, 54, true],
      [200, 215, true],
      [200, 240, false],
    ]) {
      const sim = launch(layout, { distance: 60, speed: 20 });
      hop(sim, [-10, 0], flown, placeAtDistance(sim.track.lap, 60 + gain));
      expect(sim.onCourse).toBe(counts);
    }
  });

  test('over the line leaves no short lap to time', () => {
    const sim = launch(layout, { distance: -20, speed: 20 });
    expect(withEvent(hop(sim, [-10, 0], 150, placeAtDistance(sim.track.lap, 130)), EVENT.LINE)).toHaveLength(
      1,
    );
    const autopilot = new Autopilot(sim);
    const lines = withEvent(
      fly(sim, 48, () => autopilot.drive()),
      EVENT.LINE,
    );
    expect(lines.map(({ events }) => events & EVENT.LAP)).toEqual([0, EVENT.LAP]);
  });
});

describe('respawns', () => {
  /** A circle with gaps that nothing can jump, and `floors` spans of floor from the line on. */
  const islands = (floors) =>
    circuit(circle(200, 24).map((position, i) => ({ position, jump: i >= floors })));

  test('that carry the craft over most of the lap earn none', () => {
    const { lapTimes, respawns, progress } = race(islands(2));
    expect(respawns).toBeGreaterThan(2);
    expect(progress).toBeGreaterThan(2000);
    expect(lapTimes).toEqual([]);
  });

  test('that carry it over the line leave the next lap no best to set', () => {
    const sim = launch(islands(23), { distance: -80, speed: 10 });
    const timer = new LapTimer(new BestLaps(), 'here');
    timer.begin(sim, 'player');
    while (sim.lapTime === null) {
      sim.step(THRUST);
      timer.observe(sim, 'player');
    }
    expect(sim.events & EVENT.RESPAWN).toBeTruthy();
    expect(timer.blemish).toBe('respawned');
  });

  test('that carry it over one jump cost only the clean finish', () => {
    expect(race(islands(21))).toMatchObject({ finished: false, respawns: 1, lapTimes: [expect.any(Number)] });
  });
});

describe('an open track', () => {
  test('is finished at an end that lies on its start', async () => {
    const layout = await open('ends-on-its-start.json');
    for (const degrees of [0, 31, 90, 217]) {
      expect(race(turnedLayout(layout, degrees, degrees % 2 ? -1 : 1))).toMatchObject({
        finished: true,
        lapTimes: [expect.closeTo(13.45, 1)],
        progress: expect.closeTo(331.9, 1),
      });
    }
  });

  /** It starts at the origin along +Z, and comes back to end at `end`, arriving `degrees` to the left of +Z. */
  function returning([x, y, z], degrees = 0) {
    const [sine, cosine] = [Math.sin, Math.cos].map((part) => part((degrees * Math.PI) / 180));
    const home = [-32, -16, ...(z > 10 ? [0] : []), z].map((ahead) => [x - sine * ahead, y, cosine * ahead]);
    const away = [...line([0, 0, 0], [0, 0, 60], 4), [25, 0, 85], [50, 0, 60], [50, 0, -35], [32, 0, -62]];
    return openLayout([...away, ...home]);
  }

  test.each([
    ['just short of it', [0, 0, -0.1]],
    ['just past it', [0, 0, 0.3]],
    ['well past it', [0, 0, 50]],
    ['past it, and to one side', [1.5, 0, 30]],
    ['a little above it', [0, 0.5, 10]],
    ['a step above it', [0, 1, 10]],
    ['high above it', [0, 4, 10]],
    ['on it, at an angle', [0, 0, 0.5], 30],
    ['across it', [0, 0, 8], 10],
  ])('is finished at an end that is %s', (_, end, degrees) => {
    for (const turn of [0, 113]) {
      const layout = turnedLayout(returning(end, degrees), turn);
      const { length } = new Track(layout).lap;
      const result = race(layout);
      expect(result).toMatchObject({ finished: true, progress: expect.closeTo(length, 6) });
      expect(result.time).toBeGreaterThan((0.95 * length) / result.topSpeed);
    }
  });

  test('is finished on the floor of its start, by a craft that has drifted on to it', () => {
    const sim = launch(returning([2, 0, 58]));
    const { length } = sim.track.lap;
    sim.start({ place: placeAtDistance(sim.track.lap, length - 57), speed: 20, offset: -1.7, heading: -1.5 });
    const onCourse = [];
    fly(sim, 4, () => {
      onCourse.push(sim.onCourse);
      return THRUST;
    });
    expect(onCourse.filter((on) => !on).length).toBeGreaterThan(120);
    expect(sim).toMatchObject({ ended: true, tally: { respawns: 0 } });
    expect(sim.craft.position.z).toBeCloseTo(58, 0);
  });

  test('is not finished by turning back from the mouth of a shortcut', () => {
    const away = flagged(oval.from(0).slice(0, 17), {});
    const cut = [[2, 0, 10], [3.2, 0, 30], [5, 0, 50], ...line([14, 0, 62], [66, 0, 62], 2), [78, 0, 40]];
    const sim = launch(layoutOf(routeThrough(away), routeThrough(withFlag(cut, 3, 'teleporter'))));
    const [, span] = sim.track.spansOf(sim.track.layout.routes[1].id);
    sim.start({ place: { span, section: 0 }, speed: 10, heading: -25 });
    fly(sim, 1);
    expect(sim.place.span.route).toBe(sim.track.layout.routes[0].id);
    expect(sim).toMatchObject({ ended: false, onCourse: true });
  });
});

test('a layout with no track has no place on its lap', () => {
  expect(() => placeOnLap(new Track(EMPTY_LAYOUT).lap, 0)).toThrow(InputError);
});
