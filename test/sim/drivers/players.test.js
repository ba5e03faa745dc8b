import { describe, expect, test } from 'vitest';
import { PHYSICS_MODES } from '../../../src/layout/modes.ts';
import { meanOf } from '../../../src/math/statistics.ts';
import { CONTROL_NAMES } from '../../../src/sim/controls.ts';
import { ownLine } from '../../../src/sim/drivers/players/own-line.ts';
import { Player } from '../../../src/sim/drivers/players/player.ts';
import { SKILLS } from '../../../src/sim/drivers/players/skills.ts';
import { traitsOf } from '../../../src/sim/drivers/players/traits.ts';
import { raceOn, untilDone } from '../../../src/sim/race/race.ts';
import { TICK_RATE } from '../../../src/sim/tick.ts';
import { mirrored, openCase, turned } from '../../support/compass.js';
import { circle, shapeOfWidth } from '../../support/layouts.js';
import { brokenCircuits, circuit, figureOfEight, ovalWithPit, straight } from '../courses.js';
import { everywhere, launch, playing, shipWith, withZones } from '../fly.js';

const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const who = (skill, number = 0, seed = 1) => ({ skill, number, seed });

function lapOf(layout, identity, { via, start, observe } = {}) {
  const sim = launch(layout, start);
  return raceOn(sim, { driver: untilDone(sim, new Player(sim, identity, via), 1, via), observe });
}

/** The controls of each tick for some seconds. `meddle` may disturb the craft before one. */
function controlsOf(sim, identity, seconds, meddle) {
  const player = new Player(sim, identity);
  return upTo(seconds * TICK_RATE).map((tick) => {
    meddle?.(tick);
    const controls = { ...player.drive() };
    sim.step(controls);
    return controls;
  });
}

test('a seed and a number give one player, and no two are alike', () => {
  const layout = figureOfEight(6);
  const hashes = [who('regular'), who('regular'), who('regular', 1), who('regular', 0, 2), who('expert')].map(
    (identity) => lapOf(layout, identity).hash,
  );
  expect(hashes[1]).toBe(hashes[0]);
  expect(new Set(hashes).size).toBe(4);
});

test('half of any crowd press keys, which are on or off, and the rest move a stick', () => {
  const crowd = upTo(16).map((number) => who('regular', number, 5));
  const onOrOff = crowd.map((identity) =>
    controlsOf(launch(circuit(circle(30))), identity, 3).every((controls) =>
      CONTROL_NAMES.every((name) => Number.isInteger(controls[name])),
    ),
  );
  expect(onOrOff).toEqual(crowd.map((identity) => traitsOf(identity).keyboard));
  expect(Math.abs(onOrOff.filter(Boolean).length - 8)).toBeLessThanOrEqual(1);
});

test.each(SKILLS)('a %s answers a shove only when their delay has passed', (skill) => {
  const identity = upTo(4)
    .map((number) => who(skill, number))
    .find((each) => !traitsOf(each).keyboard);
  const [calm, shoved] = [0, 1].map((shove) => {
    const sim = launch(straight(400, { shape: shapeOfWidth(12) }));
    return controlsOf(sim, identity, 3, (tick) => {
      if (tick === 2 * TICK_RATE) sim.craft.position.x += shove;
    });
  });
  const answered = calm.findIndex(({ steer }, tick) => steer !== shoved[tick].steer);
  expect(answered / TICK_RATE - 2).toBeCloseTo(traitsOf(identity).delay, 1);
  expect(shoved[answered].steer).toBeLessThan(calm[answered].steer);
});

test('a line keeps the margin asked for, and the middle of a floor that has no room for it', () => {
  const offsetOn = (width, margin) => {
    const { points } = ownLine(
      launch(circuit(circle(100, 24), { shape: shapeOfWidth(width) })).track,
      undefined,
      margin,
    );
    return 100 - Math.hypot(points[300] - 100, points[302]);
  };
  expect(offsetOn(8, 1)).toBeCloseTo(3, 0);
  expect(offsetOn(8, 2.5)).toBeCloseTo(1.5, 0);
  expect(Math.abs(offsetOn(2.5, 2.5))).toBeLessThan(0.2);
});

test('experts hold a long bend on their line, and not inside it', () => {
  const offsets = upTo(8).flatMap((number) => {
    const sim = launch(circuit(circle(30, 16), { shape: shapeOfWidth(5) }));
    const player = new Player(sim, who('expert', number));
    const flown = upTo(30 * TICK_RATE).map(() => {
      sim.step(player.drive());
      return player.pathfinder.follower.offset;
    });
    return flown.slice(5 * TICK_RATE);
  });
  expect(Math.abs(meanOf(offsets))).toBeLessThan(0.07);
});

test('a turned or mirrored layout is flown with the same luck', () => {
  const layout = openCase('cinder-narrow');
  const [lap, ...others] = [layout, turned(layout, 77), mirrored(layout)].map((each) =>
    lapOf(each, who('novice', 1)),
  );
  expect(lap.wallHits).toBeGreaterThan(2);
  for (const other of others) {
    expect(other.wallHits).toBe(lap.wallHits);
    expect(other.lapTimes[0]).toBeCloseTo(lap.lapTimes[0], 2);
  }
});

test('experts slow for ice that they know of, and novices only once they are on it', () => {
  const ice = { position: [0, 0, -40], scale: [200, 40, 80], grip: 0.12 };
  const layout = withZones(circuit(circle(40, 16)), ice);
  const sim = launch(layout);
  const dry = upTo(16)
    .map((i) => (i * sim.track.lap.length) / 16)
    .find((distance) => launch(layout, { distance }).craft.position.z > 39);
  const speedAtEdge = (skill) => {
    let speed;
    const observe = (flown) => {
      speed = flown.speed;
      return flown.zone !== null;
    };
    lapOf(layout, who(skill), { start: { distance: dry, speed: 26 }, observe });
    return speed;
  };
  expect(speedAtEdge('expert')).toBeLessThan(0.85 * speedAtEdge('novice'));
});

test('on a lap of ice, experts do not swing from wall to wall', () => {
  const layout = withZones(openCase('cinder-pass'), everywhere({ grip: 0.18 }));
  const hitsOf = (skill) =>
    upTo(3).reduce((sum, number) => sum + lapOf(layout, who(skill, number)).wallHits, 0);
  expect(hitsOf('expert')).toBeLessThan(hitsOf('novice'));
});

test('a player takes the route that they are asked to', () => {
  const layout = ovalWithPit();
  const { id } = layout.routes[1];
  const takes = (via) => {
    let taken = false;
    const observe = (sim) => {
      taken ||= sim.place.span.route === id && sim.place.span.index === 1;
    };
    expect(lapOf(layout, who('regular'), { via, observe }).finished).toBe(true);
    return taken;
  };
  expect([undefined, id].map(takes)).toEqual([false, true]);
});

test('players who stop on the inner wall of a square corner steer off it', () => {
  const layout = openCase('square-corners');
  const crowd = ['novice', 'regular'].flatMap((skill) => upTo(6).map((number) => who(skill, number)));
  expect(crowd.filter((identity) => !lapOf(layout, identity).finished)).toEqual([]);
});

describe.each(SKILLS)('a %s', (skill) => {
  test.each(PHYSICS_MODES)('who faces backwards turns round and goes on, in %s', (physics) => {
    const layout = playing(straight(200, { shape: shapeOfWidth(5) }), { physics });
    expect(
      lapOf(layout, who(skill), { start: { distance: 50, heading: 175, speed: 10 } }).progress,
    ).toBeGreaterThan(199);
  });

  test('gives finite controls on broken layouts, with absurd stats and zones', () => {
    const oval = circuit(circle(30));
    const ship = shipWith({ SteerSpeed: 0, Grip: 0, AirbrakeTurn: 0, EngineMaxSpeedHalberd: 1e6 });
    const zones = [
      { grip: 0, drag: 0 },
      { grip: -5, drag: -5, gravity: -3 },
      { grip: 1e4, drag: 1e4 },
    ];
    const layouts = [
      ...Object.values(brokenCircuits()),
      playing(oval, { ship }),
      ...zones.map((zone) => withZones(oval, everywhere(zone))),
    ];
    for (const layout of layouts) {
      const controls = controlsOf(launch(layout), who(skill, 1), 4).flatMap(Object.values);
      expect(controls.filter((value) => !Number.isFinite(value))).toEqual([]);
    }
  });
});
