import { describe, expect, test } from 'vitest';
import { PHYSICS_MODES, SPEED_CLASSES } from '../../../src/layout/modes.ts';
import { createPose } from '../../../src/sim/craft/pose.ts';
import { traceArc } from '../../../src/sim/drivers/jump-arc.ts';
import { EVENT } from '../../../src/sim/events.ts';
import { layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { flagged, jump, openLayout } from '../courses.js';
import {
  COAST,
  endOf,
  everywhere,
  fly,
  held,
  launch,
  most,
  playing,
  race,
  withEvent,
  withZones,
} from '../fly.js';

const AT_THE_LIP = { distance: 99.9, speed: 27.6 };

/** The autopilot's race, and the arc that was traced at its take-off. */
function raceWithArc(layout, options) {
  let arc;
  const observe = (sim) => {
    if (sim.events & EVENT.JUMP) arc = traceArc(sim, sim.place.span, options);
  };
  return { ...race(layout, { observe }), arc };
}

describe('a jump', () => {
  test('is a fall under gravity that ramps up from its grounded value', () => {
    const fall = (t) => 18 * t * t - 28 * (t / 0.7 - (1 - Math.exp(-0.7 * t)) / 0.49);
    const { y, z } = endOf(jump(200, 50), 1.5, undefined, AT_THE_LIP);
    expect((0.31 - y) / fall(1.5)).toBeCloseTo(1, 1);
    expect((z - 100) / (1.5 * 27.6)).toBeCloseTo(1, 1);
  });

  test('is longer with the nose up or the engine on, and shorter with the nose down', () => {
    const end = (controls) => endOf(jump(200, 0), 1, held({ thrust: 1, ...controls }), AT_THE_LIP);
    expect(end({ pitch: 1 }).y).toBeGreaterThan(end({}).y + 1.5);
    expect(end({ pitch: 1 }).pose.forward[1]).toBeGreaterThan(0.3);
    expect(end({ pitch: -1 }).y).toBeLessThan(end({}).y - 3);
    expect(end({ thrust: 0 }).z).toBeLessThan(end({}).z - 0.5);
  });

  test.each(PHYSICS_MODES)(
    'that lands is never cut short, from any side and in any class of %s',
    (physics) => {
      for (const speedClass of SPEED_CLASSES) {
        for (const offset of [-1.75, 0, 1.75]) {
          const sim = launch(playing(jump(30, 40), { speedClass, physics }), { offset });
          const readings = fly(sim, 13);
          expect(sim.tally.respawns).toBe(0);
          expect(sim.tally.airTime).toBeGreaterThan(1.5);
          expect(withEvent(readings, EVENT.JUMP)).toHaveLength(1);
          expect(readings.at(-1).airborne).toBe(false);
        }
      }
    },
  );

  test.each(PHYSICS_MODES)('that falls short in %s is not lifted on to the landing', (physics) => {
    const shortfalls = [14, 17, 20, 24].map((speed) => {
      const sim = launch(playing(jump(20, 0), { physics }), { distance: 99, speed });
      const readings = fly(sim, 4);
      const flight = readings.slice(0, readings.indexOf(withEvent(readings, EVENT.RESPAWN)[0]));
      expect(sim.tally.respawns).toBe(1);
      return most(flight, ({ y, z }) => (z > 120 ? y : -Infinity));
    });
    expect(Math.max(...shortfalls)).toBeLessThan(0);
    expect(Math.max(...shortfalls)).toBeGreaterThan(-6);
  });

  test('rolled off at 5 units a second costs one respawn, beyond the gap, and the run can be ended', () => {
    const sim = launch(jump(30, 5), { distance: 99, speed: 5 });
    const [back] = withEvent(fly(sim, 3, COAST), EVENT.RESPAWN);
    expect(back.z).toBeGreaterThan(130);
    expect(back.z).toBeLessThan(135);
    fly(sim, 20);
    expect(sim.ended).toBe(true);
    expect(sim.tally.respawns).toBe(1);
  });

  test('on to a platform too short for a run-up puts the craft back beyond the next gap too', () => {
    const zs = [0, 100, 150, 160, 190, 300];
    const layout = openLayout(zs.map((z) => ({ position: [0, 0, z], jump: z === 100 || z === 160 })));
    expect(race(layout)).toMatchObject({ finished: false, respawns: 1, lapTimes: [expect.any(Number)] });
  });

  test('may not end on another road, unless out of bounds is allowed', () => {
    const respawns = (allowOob) => {
      const below = routeThrough(flagged(line([0, -6, 90], [0, -6, 400], 3), { shape: shapeOfWidth(10) }));
      const sim = launch(layoutOf(jump(80, 0, { allowOob }).routes[0], below), AT_THE_LIP);
      fly(sim, 3);
      return sim.tally.respawns;
    };
    expect([respawns(false), respawns(true)]).toEqual([1, 0]);
  });

  test('is flown in weak gravity however long it lasts, and a craft adrift comes back', () => {
    expect(race(withZones(jump(250, 10), everywhere({ gravity: 0.005 })))).toMatchObject({ finished: true });
    const sim = launch(withZones(jump(250, 0), everywhere({ zeroG: true })), { distance: 99, speed: 10 });
    fly(sim, 15, COAST);
    expect(sim.tally.respawns).toBe(1);
  });
});

describe('the traced arc', () => {
  test('has a margin that rises with the class, and is positive just when the craft lands', () => {
    const runs = SPEED_CLASSES.map((speedClass) => raceWithArc(playing(jump(28, 6), { speedClass })));
    const margins = runs.map(({ arc }) => arc.margin);
    expect(margins).toEqual(margins.toSorted((a, b) => a - b));
    expect(runs.map(({ finished }) => finished)).toEqual(margins.map((margin) => margin > 0));
    expect(new Set(runs.map(({ finished }) => finished)).size).toBe(2);
  });

  test("has its margin where the same flight comes down to the lip's height", () => {
    const { arc } = raceWithArc(jump(60, 6), { pitch: 0 });
    const crossing = fly(launch(jump(60, 6)), 8).find(({ y }) => y <= -6);
    expect(arc.margin).toBeCloseTo(crossing.z - 160, 0);
    expect(arc.points.at(-1)[1]).toBeLessThan(-20);
  });

  test('is longer from a faster take-off, and short of a landing that it never rises to', () => {
    const margin = (drop, speed) => raceWithArc(jump(20, drop), { speed }).arc.margin;
    expect(margin(6, 35)).toBeGreaterThan(margin(6, 20) + 5);
    expect(margin(-10, 200)).toBeLessThan(0);
  });
});

describe('a teleporter', () => {
  /** Along +Z to z = 100, and on along +X from far away, banked by `tilt`. */
  const teleporter = (exit = {}) =>
    openLayout([
      [0, 0, 0],
      [0, 0, 50],
      { position: [0, 0, 100], teleporter: true },
      ...flagged(line([500, 40, 300], [800, 40, 300], 3), exit),
    ]);

  test.each([27, 150, 600])('carries a speed of %d, heading and offset into the exit', (speed) => {
    const layout = teleporter();
    const sim = launch(layout, { distance: 97, speed, offset: 1, heading: 4 });
    const readings = fly(sim, 0.15);
    const through = readings.findIndex(({ events }) => events & EVENT.TELEPORT);
    const out = readings[through];
    expect(sim.tally).toMatchObject({ teleports: 1, respawns: 0, airTime: 0 });
    expect(out.heading).toBeCloseTo(94, 3);
    expect(300 - out.z).toBeCloseTo(1 + (3 + out.x - 500) * Math.tan((4 * Math.PI) / 180), 2);
    expect(out.y).toBeCloseTo(40.31, 2);
    expect(out.speed / (readings[through - 1]?.speed ?? speed)).toBeGreaterThan(speed > 30 ? 0.65 : 0.999);
  });

  test('takes the previous pose, and a camera, through with the craft', () => {
    const sim = launch(teleporter(), { distance: 95, speed: 27 });
    while (!(sim.events & EVENT.TELEPORT)) sim.step(COAST);
    expect(sim.pose(0, createPose()).position[0]).toBeCloseTo(500, 0);
    const look = [0, 0, 1];
    sim.portal.carryDirection(look);
    expect(look).toEqual([1, 0, 0].map((value) => expect.closeTo(value, 6)));
  });

  test('fits the craft into a narrower exit', () => {
    const sim = launch(teleporter({ shape: shapeOfWidth(1.5) }), { distance: 95, speed: 27, offset: 1.7 });
    expect(Math.abs(fly(sim, 1).at(-1).z - 300)).toBeLessThan(0.55);
    expect(sim.tally).toMatchObject({ teleports: 1, wallHits: 0, respawns: 0 });
  });

  test('works backwards, and two in a row are one', () => {
    const sim = launch(teleporter(), { distance: 105, speed: 20, heading: 180 });
    expect(fly(sim, 1).at(-1).z).toBeLessThan(90);
    expect(sim.progress).toBeLessThan(90);
    const zs = [0, 100, 300, 500, 600];
    const twice = openLayout(zs.map((z) => ({ position: [0, 0, z], teleporter: z === 100 || z === 300 })));
    expect(race(twice)).toMatchObject({ finished: true, teleports: 1, airTime: 0 });
  });

  test('that closes a circuit counts laps, as does one at the start line', () => {
    const nodes = [[0, 0, 0], [0, 0, 100], { position: [0, 0, 200], teleporter: true }];
    const layout = layoutOf(routeThrough(nodes, { closed: true }));
    expect(race(layout, { laps: 3 })).toMatchObject({ finished: true, teleports: 3, wallHits: 0 });
    const { lapTimes } = race({ ...layout, start: layout.routes[0].nodes[2].id }, { laps: 2 });
    expect(lapTimes[1]).toBeCloseTo(200 / 27.66, 1);
  });
});
