import { describe, expect, test } from 'vitest';
import { SPEED_CLASSES, SPEED_MODES } from '../../../src/layout/modes.ts';
import { DEFAULT_SHIP_STATS } from '../../../src/layout/ship.ts';
import { HYPERSPEED, SPEED_MODE_MULTIPLIERS } from '../../../src/sim/craft/handling.ts';
import { jump, plain, straight } from '../courses.js';
import { COAST, endOf, fly, held, launch, most, playing, shipWith, THRUST } from '../fly.js';

const topSpeed = (play) => endOf(playing(straight(2000), play), 25).speed;
const RUNNING = { distance: 1000, speed: 27 };

/** The radius of the path once the turn has settled, and the slide in it. */
function settledTurn(layout, controls) {
  const readings = fly(launch(layout, RUNNING), 5, held({ thrust: 1, ...controls }));
  const [a, b] = readings.slice(-2).map(({ velocity }) => Math.atan2(velocity[0], velocity[2]));
  const { speed, slip } = readings.at(-1);
  return { radius: speed / (Math.abs(Math.sin(b - a)) * 120), slip };
}

describe('speed', () => {
  test("the classes' top speeds are within 6% of the estimates for the game", () => {
    const estimates = [20.6, 23.4, 26.3, 29.3, 32.3];
    for (const [i, speedClass] of SPEED_CLASSES.entries()) {
      expect(Math.abs(topSpeed({ speedClass }) / estimates[i] - 1)).toBeLessThan(0.06);
    }
  });

  test('each speed mode, and hyperspeed, multiplies top speed', () => {
    const normal = topSpeed({});
    for (const speedMode of SPEED_MODES) {
      expect(topSpeed({ speedMode }) / normal).toBeCloseTo(SPEED_MODE_MULTIPLIERS[speedMode], 3);
    }
    expect(topSpeed({ hyperspeed: true }) / normal).toBeCloseTo(HYPERSPEED, 3);
  });

  test('a craft with no input hovers still', () => {
    const readings = fly(launch(straight()), 3, COAST);
    expect(most(readings, ({ speed }) => speed)).toBeLessThan(1e-9);
    expect(readings.at(-1).y).toBeCloseTo(0.31, 2);
  });

  test('a change from one airbrake to the other does not brake', () => {
    const sim = launch(plain(), RUNNING);
    const before = fly(sim, 2, held({ thrust: 1, leftBrake: 1 })).at(-1).speed;
    expect(fly(sim, 0.3, held({ thrust: 1, rightBrake: 1 })).at(-1).speed).toBeGreaterThan(before);
  });

  test('both airbrakes stop a craft at full thrust, in a straight line', () => {
    const end = endOf(straight(2000), 2, held({ thrust: 1, leftBrake: 1, rightBrake: 1 }), RUNNING);
    expect(end.speed).toBeLessThan(0.2);
    expect(end.x).toBe(0);
  });
});

describe.each(['2159', '2280'])('turning in %s', (physics) => {
  const layout = playing(plain(), { physics });

  test.each([
    [{ steer: 1 }, 1],
    [{ steer: -1 }, -1],
    [{ rightBrake: 1 }, 1],
    [{ leftBrake: 1 }, -1],
  ])('%o turns to its own side, and leans into the turn', (controls, side) => {
    const { x, pose, roll } = endOf(layout, 0.7, held({ thrust: 1, ...controls }), RUNNING);
    expect(x * side).toBeGreaterThan(1);
    expect(pose.lean * side).toBeLessThan(-0.1);
    expect(roll).toBeCloseTo(0, 6);
  });

  test('an airbrake cuts the radius by a third, with a wider slide', () => {
    const steered = settledTurn(layout, { steer: 1 });
    const braked = settledTurn(layout, { steer: 1, rightBrake: 1 });
    expect(braked.radius / steered.radius).toBeLessThan(2 / 3);
    expect(braked.radius / steered.radius).toBeGreaterThan(0.5);
    expect(braked.slip).toBeGreaterThan(steered.slip + 8);
  });
});

describe('each stat moves the flight the expected way', () => {
  const turning = (controls, seconds) => (play) =>
    endOf(playing(plain(), play), seconds, held({ thrust: 1, ...controls }), RUNNING);
  const released = (controls) => (play) => {
    const sim = launch(playing(plain(), play), RUNNING);
    const before = fly(sim, 0.8, held({ thrust: 1, ...controls })).at(-1);
    const end = fly(sim, 0.3).at(-1);
    return { turned: end.heading - before.heading, slip: end.slip };
  };
  const flight = (controls) => (play) =>
    endOf(playing(jump(300, 0), play), 0.9, held({ thrust: 1, ...controls }), { distance: 99, speed: 27 });
  const bounce = (play) => {
    const sim = launch(playing(straight(), play));
    sim.craft.velocity.y = 1;
    return most(fly(sim, 1, COAST), ({ y }) => y);
  };
  const resting = (play) => endOf(playing(straight(), play), 3, COAST).y;
  const launching = (play) => endOf(playing(straight(), play), 1, THRUST).speed;
  const coasting = (play) => endOf(playing(straight(2000), play), 1, COAST, RUNNING).speed;
  const headingBy = (controls, seconds) => (play) => turning(controls, seconds)(play).heading;
  const slipBy = (controls, seconds) => (play) => turning(controls, seconds)(play).slip;
  const [steer, airbrake] = [{ steer: 1 }, { rightBrake: 1 }];
  const [more, less] = [1, -1];

  const cases = [
    ['EngineMaxSpeedHalberd', more, 'top speed', topSpeed],
    ['AccelerationHalberd', more, 'speed after a second', launching],
    ['PowerGainHalberd', more, 'speed after a second', launching],
    ['PowerFalloffHalberd', less, 'speed after coasting', coasting],
    ['SteerSpeed', more, 'turn', headingBy(steer, 0.8)],
    ['SteerGain', more, 'early turn', headingBy(steer, 0.15)],
    ['SteerFalloff', less, 'turn after release', (play) => released(steer)(play).turned],
    ['SteerSlide', more, 'slide', slipBy(steer, 1)],
    ['TiltAngle', more, 'lean', (play) => -turning(steer, 1)(play).pose.lean],
    ['AirbrakeTurn', more, 'turn', headingBy(airbrake, 0.8)],
    ['AirbrakeGain', more, 'early turn', headingBy(airbrake, 0.15)],
    ['AirbrakeFalloff', less, 'turn after release', (play) => released(airbrake)(play).turned],
    ['AirbrakeDriftPower', more, 'slide', slipBy(airbrake, 1)],
    ['AirbrakeDriftGain', more, 'early slide', slipBy(airbrake, 0.4)],
    ['AirbrakeDriftFalloff', less, 'slide after release', (play) => released(airbrake)(play).slip],
    ['Grip', less, 'slide', slipBy(steer, 1)],
    ['GravityAirbourneForce', less, 'height in flight', (play) => flight({})(play).y],
    ['GravityWeight', less, 'height in flight', (play) => flight({})(play).y],
    ['GravityGroundedForce', less, 'resting height', resting],
    ['HoverHeight', more, 'resting height', resting],
    ['HoverForce', more, 'resting height', resting],
    ['HoverDamp', less, 'bounce', bounce],
    ['PitchAngle', more, 'height with the nose up', (play) => flight({ pitch: 1 })(play).y],
    ['PitchSpeed', more, 'height with the nose up', (play) => flight({ pitch: 1 })(play).y],
    ['DiveSpeed', less, 'height with the nose down', (play) => flight({ pitch: -1 })(play).y],
    ['ModernTurnSpeed', more, 'turn', headingBy(steer, 0.8)],
    ['ModernTurnGain', more, 'early turn', headingBy(steer, 0.15)],
    ['ModernTurnFalloff', less, 'turn after release', (play) => released(steer)(play).turned],
    ['ModernAirbrakeTurn', more, 'turn', headingBy(airbrake, 0.8)],
    ['ModernAirbrakeDrag', less, 'speed with an airbrake', (play) => turning(airbrake, 1)(play).speed],
    ['ModernAirbrakeGripRatio', less, 'slide', slipBy(airbrake, 1)],
    ['ModernGravityAir', less, 'height in flight', (play) => flight({})(play).y],
    ['ModernGravityGround', less, 'resting height', resting],
    ['ModernGripAir', less, 'slide in flight', (play) => flight({ steer: 0.3 })(play).slip],
    ['ModernGripGroundedMult', less, 'slide', slipBy(steer, 1)],
    ['ModernHoverHeight', more, 'resting height', resting],
    ['ModernHoverForce', more, 'resting height', resting],
    ['ModernHoverDamp', less, 'bounce', bounce],
  ];

  test.each(cases)('more %s: %d × %s', (stat, way, _, measure) => {
    const [own, other] = stat.startsWith('Modern') ? ['2280', '2159'] : ['2159', '2280'];
    const ship = shipWith({ [stat]: 1.5 * DEFAULT_SHIP_STATS[stat] });
    const usual = measure({ physics: own });
    expect((measure({ physics: own, ship }) - usual) * way).toBeGreaterThan(0.002 * Math.abs(usual));
    if (own === '2280') expect(measure({ physics: other, ship })).toBe(measure({ physics: other }));
  });
});
