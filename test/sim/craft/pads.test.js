import { describe, expect, test } from 'vitest';
import { createJumpZone } from '../../../src/layout/create.ts';
import { dragRate } from '../../../src/sim/craft/handling.ts';
import { EVENT } from '../../../src/sim/events.ts';
import { layoutHash } from '../../../src/sim/replay/hash.ts';
import { Playback, Recorder } from '../../../src/sim/replay/replay.ts';
import { Simulation } from '../../../src/sim/simulation.ts';
import { TICK } from '../../../src/sim/tick.ts';
import { Track } from '../../../src/track/track.ts';
import { line } from '../../support/layouts.js';
import { openLayout, straight } from '../courses.js';
import {
  COAST,
  endOf,
  everywhere,
  fly,
  launch,
  most,
  playing,
  shipWith,
  THRUST,
  withEvent,
  withZones,
} from '../fly.js';

/** A straight of 400 with pads from z = 100, each given by its distance from there. */
function padded(pads, play = {}, settings = {}) {
  const points = line([0, 0, 0], [0, 0, 400], 5);
  points[1] = { position: points[1], pads: pads.map(({ z, ...pad }) => ({ at: z / 100, ...pad })) };
  return playing({ ...openLayout(points), ...settings }, play);
}

function flyOver(layout, offset = 0, speed) {
  const sim = launch(layout, { distance: 90, offset, speed: speed ?? launch(layout).handling.topSpeed });
  return { sim, readings: fly(sim, 8), topSpeed: sim.handling.topSpeed };
}

const gaining = (readings) =>
  readings.filter(({ speed }, i) => i > 0 && speed > readings[i - 1].speed + 1e-12);
const row = (count) => Array.from({ length: count }, (_, i) => ({ z: 1 + 2 * i }));

describe.each(['2159', 'Floorhugger'])('tiles in %s', (physics) => {
  test('one raises the speed for 1.5 s, and then it falls back', () => {
    const { readings, topSpeed } = flyOver(padded(row(1), { physics }));
    const [taken] = withEvent(readings, EVENT.PAD);
    const peak = readings.find(({ speed }) => speed === most(readings, (each) => each.speed));
    expect(taken.z).toBeCloseTo(100, 0);
    expect(peak.time - taken.time).toBeCloseTo(1.5, 1);
    expect(peak.speed - topSpeed).toBeCloseTo(0.8, 1);
    expect(readings.at(-1).speed).toBeCloseTo(topSpeed, 3);
  });

  // The game's G-Tek, with its force of 4 a pad, under our drag.
  const ship = shipWith({ EngineMaxSpeedToxic: 56.5, EngineMaxSpeedHalberd: 82.5, EngineMaxSpeedZen: 115 });
  test.each([
    ['Toxic', [21.5, 22.5, 23.3]],
    ['Halberd', [27.1, 27.9, 28.6]],
    ['Zen', [33.0, 33.6, 34.3]],
  ])('three stack at %s, and a fourth adds only time', (speedClass, speeds) => {
    for (const [count, seconds] of [
      [1, 1.5],
      [2, 3],
      [3, 4.5],
      [4, 5],
      [5, 5.5],
    ]) {
      const { sim, readings } = flyOver(padded(row(count), { physics, speedClass, ship }));
      const peak = most(readings, ({ speed }) => speed);
      const lastAtPeak = readings.findLast(({ speed }) => speed > peak - 0.002);
      expect(sim.tally.pads).toBe(count);
      expect(Math.abs(peak - speeds[Math.min(3, count) - 1])).toBeLessThan(0.06);
      expect(lastAtPeak.time - withEvent(readings, EVENT.PAD)[0].time).toBeCloseTo(seconds, 1);
    }
  });

  test('a tile adds nothing to an engine that is off', () => {
    const [sim, plain] = [row(1), []].map((pads) =>
      launch(padded(pads, { physics }), { distance: 99, speed: 20 }),
    );
    for (const each of [sim, plain]) Object.assign(each.craft, { throttle: 0, thrust: 0 });
    expect(fly(sim, 1, COAST).at(-1).speed).toBe(fly(plain, 1, COAST).at(-1).speed);
    expect(sim.tally.pads).toBe(1);
  });
});

describe.each(['2159', '2280', 'Floorhugger'])('in %s', (physics) => {
  const taken = (pad, offset) => flyOver(padded([{ z: 51, ...pad }], { physics }), offset).sim.tally.pads;

  test('a pad on one side misses a craft on the other', () => {
    expect([-1, 1].map((offset) => taken({ side: 'left' }, offset))).toEqual([1, 0]);
    expect([-1, 1].map((offset) => taken({ side: 'right' }, offset))).toEqual([0, 1]);
    expect([-1.7, 0, 1.7].map((offset) => taken({}, offset))).toEqual([1, 1, 1]);
  });

  test('a weapon pad, and a pad that is missed, leave the flight as it was', () => {
    const hashWith = (pads) => flyOver(padded(pads, { physics }), 1).sim.hash();
    expect(
      hashWith([
        { z: 5, kind: 'weapon' },
        { z: 9, side: 'left' },
      ]),
    ).toBe(hashWith([]));
    expect(hashWith([{ z: 9, side: 'right' }])).not.toBe(hashWith([]));
  });

  test('each is taken once at any speed and section length, at the ends of a span too', () => {
    for (const sectionLength of [0.05, 0.3, 2, 30]) {
      for (const speed of [20, 60, 400]) {
        const layout = padded([{ z: 0 }, { z: 50 }, { z: 50 }, { z: 100 }], { physics }, { sectionLength });
        expect(flyOver(layout, 0.5, speed).sim.tally.pads).toBe(3);
      }
    }
  });

  test('a snapshot taken on a pad flies on as the run did', () => {
    const layout = padded(row(4), { physics });
    const { sim } = flyOver(layout);
    for (const ticks of [48, 50, 53, 57, 70]) {
      const first = launch(layout, { distance: 90, speed: sim.handling.topSpeed });
      fly(first, ticks * TICK);
      const second = launch(layout);
      second.restore(JSON.parse(JSON.stringify(first.snapshot())));
      fly(second, 8 - ticks * TICK);
      expect([second.hash(), second.tally.pads]).toEqual([sim.hash(), 4]);
    }
  });
});

describe('3D pads in 2280', () => {
  const layout = padded([{ z: 1, side: 'left' }], { physics: '2280' });

  test('push for 0.24 s, and gain about as much ground as a tile', () => {
    const { readings } = flyOver(layout, -1);
    expect(gaining(readings).length * TICK).toBeCloseTo(0.24, 1);
    const gained = (physics) => {
      const [withPad, without] = [row(1), []].map(
        (pads) => flyOver(padded(pads, { physics })).readings.at(-1).z,
      );
      return withPad - without;
    };
    expect(gained('2280') / gained('2159')).toBeCloseTo(1, 1);
  });

  test('are narrower than a tile, and can be flown over', () => {
    expect([-0.1, -0.2, -1.8].map((offset) => flyOver(layout, offset).sim.tally.pads)).toEqual([0, 1, 1]);
    const overAt = (height, physics) => {
      const sim = launch(withZones(playing(layout, { physics }), everywhere({ gravity: 0 })), {
        distance: 98,
        offset: -1,
        speed: 25,
      });
      sim.flight.craft.position.y = height;
      fly(sim, 0.5);
      return sim.tally.pads;
    };
    expect([overAt(2, '2280'), overAt(3, '2280'), overAt(3, '2159')]).toEqual([1, 0, 1]);
  });
});

describe('jump zones', () => {
  const zoned = (zones, play) => ({
    ...playing(straight(2000), play),
    jumpZones: zones.map((zone) => createJumpZone(everywhere(zone))),
  });
  const forceAtTopSpeed = (layout) => {
    const { speed } = endOf(layout, 12);
    return speed * dragRate(speed);
  };

  test('multiply the engine and push, each class by its own numbers', () => {
    const zone = { engine: [2, 1.5, 1, 1, 0.5], push: [0, 0, 0, 30, 10] };
    const forces = ['Toxic', 'Apex', 'Halberd', 'Spectre', 'Zen'].map((speedClass) => {
      const { engineForce } = launch(zoned([], { speedClass })).handling;
      return [forceAtTopSpeed(zoned([zone], { speedClass })), engineForce];
    });
    for (const [i, [force, engine]] of forces.entries())
      expect(force).toBeCloseTo(engine * zone.engine[i] + zone.push[i], 0);
  });

  test('push along their own forward axis', () => {
    const push = [40, 40, 40, 40, 40];
    expect(endOf(zoned([{ push, rotation: [0, 90, 0] }]), 0.2).x).toBeGreaterThan(0.2);
    const pressedDown = zoned([{ push: push.map((force) => -force), rotation: [285, 0, 0] }]);
    expect(endOf(pressedDown, 2).height).toBeLessThan(endOf(zoned([]), 2).height - 0.01);
  });

  test('act together, and with a physics zone, unless muted', () => {
    const engine = [1.2, 1.2, 1.2, 1.2, 1.2];
    const plain = forceAtTopSpeed(zoned([]));
    expect(forceAtTopSpeed(zoned([{ engine }, { engine }, { engine, muted: true }]))).toBeCloseTo(
      1.44 * plain,
      1,
    );
    expect(forceAtTopSpeed(withZones(zoned([{ engine }]), everywhere({ drag: 2 })))).toBeCloseTo(
      0.6 * plain,
      1,
    );
  });

  test("conditions that name none get the track's, and a replay keeps those that it was flown with", () => {
    const layout = zoned([{ engine: [2, 2, 2, 2, 2] }]);
    const track = new Track(layout);
    const sim = new Simulation(track, { play: layout.play, zones: [] });
    const recorder = new Recorder(sim);
    for (let tick = 0; tick < 480; tick++) {
      if (tick === 400) {
        expect(sim.speed).toBeGreaterThan(1.3 * sim.handling.topSpeed);
        sim.retune({ ...layout, jumpZones: [] });
      }
      recorder.step(THRUST);
    }
    const replay = recorder.replay();
    const playback = new Playback(track, replay);
    while (!playback.done) playback.step();
    expect(playback.sim.hash()).toBe(replay.hash);
    expect(replay.layoutHash).toBe(layoutHash(straight(2000)));
    expect(replay.layoutHash).not.toBe(layoutHash(layout));
  });
});

test.each([100, 0])(
  'a heap of jump zones, the last with an engine of %d, leaves the flight finite',
  (last) => {
    const zoneOf = (times) => createJumpZone(everywhere({ engine: Array(5).fill(times) }));
    const jumpZones = [...Array(60).fill(1e6), last].map(zoneOf);
    const sim = new Simulation(new Track({ ...straight(400), jumpZones }));
    for (let tick = 0; tick < 20; tick++) sim.step({ ...COAST, thrust: 1 });
    expect([sim.speed, sim.tally.topSpeed].map(Number.isFinite)).toEqual([true, true]);
  },
);
