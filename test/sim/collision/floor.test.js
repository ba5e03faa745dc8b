import { describe, expect, test } from 'vitest';
import { DEFAULT_SHAPE } from '../../../src/layout/create.ts';
import { Autopilot } from '../../../src/sim/drivers/autopilot.ts';
import { EVENT } from '../../../src/sim/events.ts';
import { circle, line } from '../../support/layouts.js';
import { circuit, loop, openLayout, straight } from '../courses.js';
import { COAST, endOf, fly, held, launch, least, most, playing, race, roughness, withEvent } from '../fly.js';

const REST = 0.3086;
const profile = (left, right) => ({ ...DEFAULT_SHAPE, leftFloor: [-2, left, 0], rightFloor: [2, right, 0] });

/** Level to z = 60, then rolled to `tilt` by z = 90, and held there. */
const rolled = (tilt, settings) =>
  openLayout(
    [0, 30, 60, 90, 120, 200, 300].map((z) => ({ position: [0, 0, z], tilt: z > 60 ? tilt : 0 })),
    settings,
  );

describe('the floor', () => {
  test.each([
    ['dished', 0.6, 0.6],
    ['crowned', -0.6, -0.6],
    ['lopsided', 0, 0.8],
  ])('a craft follows a %s profile', (_, left, right) => {
    const layout = straight(400, { shape: profile(left, right), maglock: true });
    for (const offset of [-1.5, 1.5]) {
      const { x, y } = endOf(layout, 1, COAST, { distance: 50, offset });
      const slope = (offset < 0 ? left : right) / 2;
      expect(x).toBeCloseTo(offset, 1);
      expect(y).toBeCloseTo(slope * Math.abs(x) + REST * Math.hypot(1, slope), 2);
    }
  });

  test('a free-rolling craft settles in the bottom of a dish', () => {
    const layout = playing(straight(400, { shape: profile(0.6, 0.6) }), { physics: '2280' });
    expect(Math.abs(endOf(layout, 8, COAST, { distance: 50, offset: 1.5 }).x)).toBeLessThan(0.02);
  });

  test('a fast landing takes the same path at any mesh density, with no kick', () => {
    const [coarse, fine] = [4, 0.25].map((sectionLength) => {
      const sim = launch({ ...straight(), sectionLength }, { speed: 100, offset: 0.7 });
      sim.craft.position.y = 2;
      return fly(sim, 2);
    });
    for (const [i, reading] of coarse.entries()) {
      expect(reading.y).toBeCloseTo(fine[i].y, 6);
      expect(reading.x).toBeCloseTo(0.7, 9);
    }
    expect(withEvent(coarse, EVENT.LANDING)).toHaveLength(1);
  });

  test.each([false, true])(
    'height is continuous on the outer edge of a twist (mesh floor: %s)',
    (meshFloor) => {
      const layout = playing(rolled(90, { maglock: true }), { meshFloor });
      const readings = fly(
        launch(layout, { distance: 40, speed: 12, offset: 1.6 }),
        5,
        held({ thrust: 0.3 }),
      );
      expect(readings.at(-1).roll).toBeCloseTo(90, 0);
      expect(roughness(readings, ({ height }) => height)).toBeLessThan(meshFloor ? 0.03 : 0.005);
      expect(most(readings, ({ height }) => Math.abs(height - REST))).toBeLessThan(0.05);
    },
  );

  test('the smooth surface lies within 0.06 of the drawn triangles through a twist and a loop', () => {
    for (const layout of [rolled(90, { maglock: true }), loop(15, { maglock: true })]) {
      const sim = launch(layout, { offset: 1.5 });
      const { floor } = sim.flight;
      const gaps = [];
      fly(sim, 8, () => {
        const smooth = floor.height;
        for (const faceted of [true, false]) {
          floor.faceted = faceted;
          floor.measure(sim.craft.position);
          gaps.push(Math.abs(floor.height - smooth));
        }
        return held({ thrust: 1 });
      });
      expect(Math.max(...gaps)).toBeGreaterThan(0.005);
      expect(Math.max(...gaps)).toBeLessThan(0.06);
    }
  });

  test('the mesh floor is felt as bumps in a coarse loop, and not at all on the flat', () => {
    const bumps = (layout, meshFloor) => {
      const readings = fly(launch(playing({ ...layout, sectionLength: 4 }, { meshFloor })), 7);
      return roughness(readings, ({ height }) => height);
    };
    expect(bumps(loop(15), true)).toBeGreaterThan(2 * bumps(loop(15), false));
    expect(bumps(straight(), true)).toBeLessThan(1e-9);
  });

  test('speed is even through nodes that are spaced very unevenly', () => {
    const sim = launch(openLayout([0, 1, 500, 501, 600].map((z) => [0, 0, z])));
    const readings = fly(sim, 30).slice(1200);
    expect(sim.ended).toBe(true);
    expect(roughness(readings, ({ speed }) => speed)).toBeLessThan(1e-4);
  });

  test('a straight along +Y, and a loop with exactly vertical nodes, are flown without a touch', () => {
    const upright = circle(40, 8).map(([y, , z], i) => ({
      position: [0, y, z],
      tilt: i > 2 && i < 7 ? 180 : 0,
    }));
    for (const layout of [openLayout(line([0, 0, 0], [0, 200, 0], 3), { maglock: true }), circuit(upright)]) {
      expect(race(layout)).toMatchObject({ finished: true, wallHits: 0, airTime: 0 });
    }
  });

  test('a craft rolls back down a slope, but not off the start of an open track', () => {
    const slope = openLayout(line([0, 0, 0], [0, 100, 200], 4));
    expect(endOf(slope, 2, COAST, { distance: 100 }).velocity[2]).toBeLessThan(-1);
    const sim = launch(slope);
    fly(sim, 3, COAST);
    expect(sim.tally).toMatchObject({ respawns: 0, wallHits: 0, airTime: 0 });
  });
});

describe('tilt lock', () => {
  const rollOn = (settings, physics) =>
    fly(launch(playing(rolled(30, settings), { physics })), 7).at(-1).roll;

  test('in 2159 the body stays level all through a bank', () => {
    expect(most(fly(launch(rolled(30)), 7), ({ roll }) => Math.abs(roll))).toBeLessThan(0.01);
  });

  test.each([
    [{ noTiltLock: true }, '2159'],
    [{ maglock: true }, '2159'],
    [{}, '2280'],
    [{}, 'Floorhugger'],
  ])('with %o in %s it rolls with the floor', (settings, physics) => {
    expect(rollOn(settings, physics)).toBeCloseTo(30, 0);
  });

  test('a level craft stays where it is parked on a bank, and a rolled one slips down it', () => {
    const slipped = (settings) =>
      endOf(straight(400, { tilt: 30, ...settings }), 2, COAST, { distance: 50 }).x;
    const parked = -REST * Math.sin(Math.PI / 6);
    expect(slipped({})).toBeCloseTo(parked, 1);
    expect(slipped({ noTiltLock: true })).toBeLessThan(parked - 0.5);
  });

  test('the body turns smoothly through a loop', () => {
    const readings = fly(launch(loop(15)), 9);
    expect(least(readings, ({ pose }) => pose.up[1])).toBeLessThan(-0.95);
    for (const axis of [0, 1, 2]) expect(roughness(readings, ({ pose }) => pose.up[axis])).toBeLessThan(0.05);
  });
});

describe('maglock', () => {
  const PARKED = { distance: 50 };

  test.each([90, 180])('holds a craft that stands still at a tilt of %d, as does Floorhugger', (tilt) => {
    for (const layout of [
      straight(400, { tilt, maglock: true }),
      playing(straight(400, { tilt }), { physics: 'Floorhugger' }),
    ]) {
      const readings = fly(launch(layout, PARKED), 5, COAST);
      expect(most(readings, ({ speed }) => speed)).toBeLessThan(1e-6);
      expect(readings.at(-1).maglocked).toBe(true);
    }
  });

  test.each([90, 180])('without it, a craft at a tilt of %d falls and is put back', (tilt) => {
    const sim = launch(rolled(tilt), { distance: 150 });
    expect(least(fly(sim, 5, COAST), ({ y }) => y)).toBeLessThan(-1.5);
    expect(sim.tally.respawns).toBeGreaterThan(0);
  });

  test.each([90, 180])(
    'no driver can stay long at a tilt of %d without it, in any mode that has weight',
    (tilt) => {
      for (const physics of ['2159', '2280']) {
        expect(race(playing(rolled(tilt), { physics })).respawns).toBeGreaterThan(0);
        expect(race(playing(rolled(tilt, { maglock: true }), { physics }))).toMatchObject({
          finished: true,
          wallHits: 0,
          airTime: 0,
        });
      }
    },
  );

  test('a wall ride round a bend needs none at speed', () => {
    const sim = launch(circuit(circle(30), { tilt: -90 }), { speed: 25 });
    const autopilot = new Autopilot(sim);
    fly(sim, 8, () => autopilot.drive());
    expect(sim.tally).toMatchObject({ respawns: 0, wallHits: 0, airTime: 0 });
  });

  test('holds a craft parked on the vertical', () => {
    const sim = launch(loop(15, { maglock: true }), { distance: 100 + 7.5 * Math.PI });
    expect(sim.craft.nose.y).toBeGreaterThan(0.98);
    expect(fly(sim, 3, COAST).at(-1).speed).toBeLessThan(1e-3);
  });

  test('a slow craft gets round a loop only with it; a fast one needs none', () => {
    const crawl = (settings) => {
      const sim = launch(loop(20, settings), { distance: 90, speed: 8 });
      const readings = fly(sim, 20, () => held({ thrust: sim.speed < 8 ? 0.5 : 0 }));
      return { ...sim.tally, highest: most(readings, ({ height }) => height) };
    };
    expect(crawl({ maglock: true })).toMatchObject({ respawns: 0, airTime: 0 });
    expect(crawl({}).respawns).toBe(1);
    expect(crawl({}).highest).toBeGreaterThan(5);
    expect(race(loop(20))).toMatchObject({ finished: true, airTime: 0 });
  });

  const crest = (settings) =>
    openLayout(
      [
        [0, 0, 0],
        [0, 0, 60],
        [0, 0, 80],
        [0, 6, 100],
        [0, 0, 120],
        [0, 0, 140],
        [0, 0, 400],
      ],
      settings,
    );

  test.each([30, 150, 600])('holds a craft over a crest at %d units a second', (speed) => {
    const airTime = (settings) => {
      const sim = launch(crest(settings), { distance: 78, speed });
      fly(sim, 2.5);
      return sim.tally.airTime;
    };
    expect(airTime({ maglock: true })).toBe(0);
    expect(airTime({})).toBeGreaterThan(0.3);
  });

  test('takes hold and lets go without a jolt', () => {
    const layout = openLayout(
      [0, 50, 100, 150, 400].map((z) => ({ position: [0, 0, z], tilt: 40, maglock: z === 100 })),
    );
    const readings = fly(launch(layout, { distance: 50, speed: 27 }), 6);
    expect(most(readings, ({ roll }) => roll)).toBeCloseTo(40, 0);
    expect(readings.at(-1).roll).toBeCloseTo(0, 1);
    expect(roughness(readings, ({ roll }) => roll)).toBeLessThan(2);
    expect(roughness(readings, ({ height }) => height)).toBeLessThan(0.003);
  });
});
