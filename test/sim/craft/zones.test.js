import { describe, expect, test } from 'vitest';
import { createZone } from '../../../src/layout/create.ts';
import { zoneAt } from '../../../src/sim/craft/zone-finder.ts';
import { jump, openLayout, plain, straight } from '../courses.js';
import { COAST, endOf, everywhere, fly, held, launch, most, playing, withZones } from '../fly.js';

const inZone = (layout, settings) => withZones(layout, everywhere(settings));

describe('which zone governs', () => {
  const [outer, inner, beside] = [
    { scale: [100, 100, 100] },
    { scale: [10, 10, 10] },
    { scale: [12, 12, 12], position: [8, 0, 0] },
  ].map((settings) => createZone(settings));

  test('the smallest that holds the point, in any order, unless it is muted', () => {
    for (const zones of [
      [outer, inner, beside],
      [beside, inner, outer],
    ]) {
      const at = (x) => zoneAt(zones, [x, 0, 0]);
      expect([at(0), at(4), at(6), at(20), at(51)]).toEqual([inner, inner, beside, outer, null]);
    }
    expect(zoneAt([outer, { ...inner, muted: true }], [0, 0, 0])).toBe(outer);
  });

  test('a box is turned by its rotation', () => {
    const zones = [createZone({ scale: [2, 2, 40], rotation: [0, 45, 0] })];
    expect(
      [
        [10, 0, 10],
        [-10, 0, 10],
        [0, 0, 10],
      ].map((point) => zoneAt(zones, point)),
    ).toEqual([zones[0], null, null]);
  });

  test('an inner zone replaces the outer, and does not add to it', () => {
    const nested = withZones(straight(), everywhere({ drag: 0.3 }), { scale: [50, 50, 1000] });
    expect(endOf(nested, 8).z).toBe(endOf(straight(), 8).z);
  });

  test.each([27, 150, 600])('one 0.1 thick is never missed at %d units a second', (speed) => {
    const layout = withZones(straight(), { position: [0, 0, 60], scale: [10, 10, 0.1], drag: 5 });
    for (let i = 0; i < 50; i++) {
      const start = { distance: 54 + i / 11, speed };
      expect(endOf(layout, 0.3, undefined, start).z).toBeLessThan(
        endOf(straight(), 0.3, undefined, start).z - 1e-3,
      );
    }
  });
});

describe('the general settings', () => {
  const LIP = { distance: 99.9, speed: 27.6 };

  test('gravity scales the fall', () => {
    const fall = (gravity) => 0.31 - endOf(inZone(jump(200, 50), { gravity }), 0.8, undefined, LIP).y;
    expect(fall(0.5) / fall(1)).toBeCloseTo(0.5, 1);
    expect(fall(-1)).toBeLessThan(0);
  });

  test('less drag is more speed, and none still has a top speed', () => {
    const [thick, usual, thin, none] = [2, 1, 0.5, 0].map((drag) =>
      fly(launch(inZone(straight(4000), { drag })), 30),
    );
    const speeds = [thick, usual, thin, none].map((readings) => readings.at(-1).speed);
    expect(speeds.map(Math.round)).toEqual([18, 28, 42, 67]);
    expect(none.at(-600).speed).toBeCloseTo(speeds[3], 3);
  });

  test('less grip is more slide', () => {
    const slip = (grip) =>
      endOf(inZone(plain(), { grip }), 1, held({ thrust: 1, steer: 0.3 }), { speed: 27 }).slip;
    expect(slip(0.5) / slip(1)).toBeGreaterThan(1.7);
  });

  test('alignment sets how soon the body meets a bank', () => {
    const bank = openLayout([0, 30, 60, 200].map((z) => ({ position: [0, 0, z], tilt: z > 30 ? 30 : 0 })));
    const roll = (settings) =>
      endOf(playing(inZone(bank, settings), { physics: '2280' }), 1.9, undefined, { speed: 27 }).roll;
    expect(roll({ alignment: 0 })).toBeCloseTo(0, 6);
    expect(roll({ alignment: 0.2 })).toBeLessThan(roll({}) - 2);
    expect(roll({ alignment: 0, zeroG: true, zeroGAlignment: 0.5 })).toBeGreaterThan(15);
    expect(roll({ alignment: 0, zeroGAlignment: 0.5 })).toBeCloseTo(0, 6);
  });
});

describe('zero-g', () => {
  const flight = (settings, pitch) =>
    endOf(inZone(jump(200, 0), { zeroG: true, ...settings }), 0.6, held({ thrust: 1, pitch }), {
      distance: 101,
      speed: 27,
    });

  test('has no gravity, whatever the multiplier', () => {
    expect(flight({ gravity: 3 }, 0).y).toBeCloseTo(0.31, 1);
    expect(flight({ zeroG: false }, 0).y).toBeLessThan(-1);
  });

  test('turns pitch into rotation and into a force that builds at its speed', () => {
    const nose = (zeroGPitchRotation) => flight({ zeroGPitchRotation }, 1).pose.forward[1];
    expect(Math.asin(nose(3)) / Math.asin(nose(1))).toBeCloseTo(3, 1);
    const rise = (zeroGPitchSpeed, pitch) => flight({ zeroGPitchForce: -50, zeroGPitchSpeed }, pitch).y;
    expect(rise(6000, 1)).toBeGreaterThan(rise(50, 1) + 2);
    expect(rise(50, 1)).toBeGreaterThan(rise(0, 1) + 0.5);
    expect(rise(6000, -1)).toBeLessThan(-5);
  });
});

describe('the spring', () => {
  const SPRING = {
    zeroG: true,
    spring: true,
    springForce: -20,
    springMinThreshold: 1,
    springMaxThreshold: 3,
  };
  function released(settings, height, seconds, speed = 0) {
    const sim = launch(inZone(straight(), { ...SPRING, ...settings }), { speed });
    sim.craft.position.y = height;
    sim.flight.floor.measure(sim.craft.position);
    return fly(sim, seconds, speed ? undefined : COAST);
  }
  const pulled = (settings, height, speed) => height - released(settings, height, 0.1, speed).at(-1).y;

  test('begins at the least threshold, and has its full force from the greatest', () => {
    expect(pulled({}, 0.95)).toBe(0);
    expect(pulled({}, 2) / pulled({}, 4)).toBeCloseTo(0.5, 1);
    expect(pulled({}, 8)).toBeCloseTo(pulled({}, 4), 9);
    expect(pulled({ springForce: -40 }, 8) / pulled({}, 8)).toBeCloseTo(2, 6);
    expect(pulled({ spring: false }, 8)).toBe(0);
  });

  test('is damped, and grows with speed', () => {
    const fastest = (springDamping) => most(released({ springDamping }, 5, 2), ({ speed }) => speed);
    expect(fastest(8)).toBeLessThan(fastest(0) / 2);
    expect(pulled({ springSpeed: 20 }, 8, 27) / pulled({}, 8, 27)).toBeCloseTo(6.4, 0);
  });

  test('aligns a craft that it holds', () => {
    const roll = (springAlignment) => {
      const layout = inZone(straight(400, { noTiltLock: true }), {
        ...SPRING,
        zeroGAlignment: 0,
        alignment: 0,
        springAlignment,
      });
      const sim = launch(layout);
      sim.craft.position.y = 6;
      sim.craft.up.set(0.6, 0.8, 0);
      return Math.abs(fly(sim, 0.4, COAST).at(-1).roll);
    };
    expect(roll(0)).toBeCloseTo(36.9, 1);
    expect(roll(1)).toBeLessThan(2);
  });
});
