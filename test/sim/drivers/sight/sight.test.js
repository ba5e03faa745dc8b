import { Vec3 } from 'cannon-es';
import { describe, expect, test } from 'vitest';
import { createLayout } from '../../../../src/layout/create.ts';
import { ChaseCamera } from '../../../../src/play/chase-camera.ts';
import { traceSight } from '../../../../src/playtest/laps/sight-trace.ts';
import { sampleAt } from '../../../../src/playtest/laps/trace.ts';
import { Autopilot } from '../../../../src/sim/drivers/autopilot.ts';
import { LineFollower } from '../../../../src/sim/drivers/line-follower.ts';
import { GOING, racingLine } from '../../../../src/sim/drivers/racing-line.ts';
import { EYE_BEHIND, EYE_HEIGHT, Eye } from '../../../../src/sim/drivers/sight/eye.ts';
import {
  firstSeenFrom,
  HORIZON,
  SPOT_HEIGHT,
  sightAlong,
  sightOf,
} from '../../../../src/sim/drivers/sight/sight.ts';
import { Simulation } from '../../../../src/sim/simulation.ts';
import { Track } from '../../../../src/track/track.ts';
import { mirrored, openCase, turned } from '../../../support/compass.js';
import { circle, layoutOf, line, routeThrough } from '../../../support/layouts.js';
import { cornerBeyond, routeWith, sprintOf, walled } from './support.js';

/** The sight from the point of the line that is nearest a position. */
function sightAt(layout, position) {
  const track = new Track(layout);
  const follower = new LineFollower(racingLine(track));
  follower.seek(new Vec3(...position), null);
  return sightAlong(track)[Math.round(follower.index + follower.fraction)];
}

const expectNear = (value, wanted, within) =>
  expect(Math.abs(value - wanted), `${value} for ${wanted}`).toBeLessThan(within);

describe('against closed forms', () => {
  test.each([60, 200, 1000])('a crest of radius %d is seen as far as the tangent from the eye', (radius) => {
    const step = Math.sqrt(radius);
    const arc = Array.from({ length: 13 }, (_, i) => ((i - 6) * step) / radius);
    const layout = sprintOf(
      routeThrough(arc.map((at) => [0, radius * (Math.cos(at) - 1), radius * Math.sin(at)])),
    );
    const eye = Math.hypot(radius + EYE_HEIGHT, EYE_BEHIND);
    const angle =
      Math.acos(radius / eye) + Math.acos(radius / (radius + SPOT_HEIGHT)) - Math.asin(EYE_BEHIND / eye);
    expectNear(sightAt(layout, [0, 0, 0]), radius * angle, 0.8);
  });

  const inBend = (radius, width, height) => {
    const track = new Track(
      layoutOf(routeWith(circle(radius, 48), { shape: walled(width, height) }, { closed: true })),
    );
    const { points } = racingLine(track);
    const flown = Math.hypot(points[0] - radius, points[2]);
    return {
      seen: sightAlong(track)[0],
      flown,
      eye: Math.hypot(flown, EYE_BEHIND),
      outer: radius + 0.475 * width,
    };
  };

  test.each([
    [40, 5],
    [40, 10],
    [150, 5],
  ])('a bend of radius %d and width %d is seen along the tangent to a tall inner wall', (radius, width) => {
    const { seen, flown, eye, outer } = inBend(radius, width, 4);
    const inner = radius - width / 2;
    const angle = Math.acos(inner / eye) + Math.acos(inner / outer) - Math.asin(EYE_BEHIND / eye);
    expectNear(seen, flown * angle, 0.8);
  });

  test('the lower the wall, the further the floor is seen over it', () => {
    const [tall, low, kerb] = [4, 0.57, 0.05].map((height) => inBend(40, 5, height).seen);
    expect(low).toBeGreaterThan(tall + 1);
    expect(kerb).toBeGreaterThan(low + 20);
  });

  test('a loop leaves the top of the picture, though nothing hides it', () => {
    const radius = 30;
    const loop = Array.from({ length: 13 }, (_, i) => ({
      position: [0, radius - radius * Math.cos((i * Math.PI) / 12), radius * Math.sin((i * Math.PI) / 12)],
      tilt: i > 6 ? 180 : 0,
      maglock: true,
    }));
    // The chord to a point rises at half the angle between them, and the picture's top is about 35° up.
    const seen = sightAt(sprintOf(routeThrough(loop)), loop[2].position);
    expectNear(seen, 2 * radius * ((35 * Math.PI) / 180), 4);
  });
});

describe('what ends sight', () => {
  const straight = (middle, settings) =>
    routeWith([...line([0, 0, 0], [0, 0, 50], 6), ...middle, ...line([0, 0, 90], [0, 0, 240], 6)], settings);

  test('neither level floor nor the finish of a sprint', () => {
    expect(new Set(sightAlong(new Track(sprintOf(straight([])))))).toEqual(new Set([HORIZON]));
  });

  test('a teleporter, even if its exit is in view', () => {
    const layout = sprintOf(straight([{ position: [0, 0, 60], teleporter: true }]));
    expectNear(sightAt(layout, [0, 0, 20]), 40, 0.1);
    expect(sightAt(layout, [0, 0, 92])).toBe(HORIZON);
    expectNear(firstSeenFrom(new Track(layout), 80), 20, 1.1);
  });

  test('a jump, only if its landing is hidden', () => {
    const lip = { position: [0, 0, 60], jump: true };
    expect(sightAt(sprintOf(straight([lip])), [0, 0, 20])).toBe(HORIZON);
    const below = line([0, -10, 75], [0, -10, 200], 6);
    const track = new Track(sprintOf(routeThrough([...line([0, 0, 0], [0, 0, 58], 30), lip, ...below])));
    const { goings, points } = racingLine(track);
    expectNear(sightAlong(track)[10], points[3 * goings.indexOf(GOING.JUMP) + 2] - points[32], 2.1);
  });

  test('a long dip, but not a short one', () => {
    const dip = (length) =>
      sprintOf(
        straight(
          [58, 60, 60 + length / 2, 60 + length, 62 + length].map((z, i) => [0, i === 2 ? -0.6 : 0, z]),
        ),
      );
    expect(sightAt(dip(4), [0, 0, 20])).toBe(HORIZON);
    expectNear(sightAt(dip(24), [0, 0, 20]), 41, 2);
  });

  test('other track, from its back, and only where it stands in the way', () => {
    const across = (height) =>
      routeWith(
        line([-30, height, 70], [30, height, 70], 3),
        { tilt: 90, shape: walled(3, 0.1) },
        { network: 1 },
      );
    const climbing = routeThrough([...line([0, 0, 0], [0, 0, 75], 6), [0, 2, 90], [0, 8, 110], [0, 16, 130]]);
    expect(sightAt(sprintOf(climbing, across(30)), [0, 0, 20])).toBe(HORIZON);
    // From an eye at z = 18, the lower edge of the other floor, 2 up, lines up with the climb at z = 92.
    expectNear(sightAt(sprintOf(climbing, across(3.5)), [0, 0, 20]), 72, 2.5);
  });

  test('an empty layout has no sight', () => {
    const track = new Track(createLayout());
    expect(sightAlong(track)).toHaveLength(0);
    expect(traceSight(track, { speedClass: 'Zen' }).channels.sightSeconds.some(Number.isFinite)).toBe(false);
  });
});

describe('on Cinder Pass with its blind crest', () => {
  const layout = openCase('cinder-blind-crest');
  const track = new Track(layout);

  test('the eye is where the chase camera is', () => {
    const sim = new Simulation(track, {
      play: { ...layout.play, speedClass: 'Halberd' },
      zones: layout.zones,
    });
    const [autopilot, chase] = [new Autopilot(sim), new ChaseCamera()];
    const follower = new LineFollower(racingLine(track));
    const eye = new Eye(follower.line);
    const gaps = [];
    chase.cut(sim);
    while (sim.lapTimes.length === 0) {
      sim.step(autopilot.drive());
      chase.follow(sim);
      follower.follow(sim.craft.position);
      if (follower.fraction > 0.1 || sim.speed < 25) continue;
      chase.frame(sim.craft.position.toArray(), 1, false);
      eye.moveTo(follower.index);
      gaps.push(eye.position.distanceTo(new Vec3(...chase.camera.position)));
    }
    expect(gaps.sort((a, b) => a - b)[gaps.length >> 1]).toBeLessThan(0.2);
  });

  test('sight is the same however the layout is turned or mirrored', () => {
    const sight = sightAlong(track);
    for (const other of [turned(layout, 37), turned(layout, 90), mirrored(layout)]) {
      const theirs = sightAlong(new Track(other));
      expect(Math.max(...sight.map((distance, i) => Math.abs(distance - theirs[i])))).toBeLessThan(0.3);
    }
  });

  test('sight does not depend on the order of asking, or on the edits that made the track', () => {
    const edited = new Track(openCase('cinder-pass'));
    sightAlong(edited);
    edited.update(layout);
    const sight = sightOf(edited);
    for (let point = sight.line.count - 1; point >= 0; point--) sight.from(point);
    expect(sightAlong(edited)).toEqual(sightAlong(track));
  });

  test('the trace has every step of the lap and of each detour, and shows the crest', () => {
    const traces = layout.routes.map(({ id }) => traceSight(track, { speedClass: 'Zen', via: id }));
    for (const { channels } of traces)
      expect(Object.values(channels).every((values) => values.every(Number.isFinite))).toBe(true);
    const { distance } = track.lap.legs.find(({ span }) => span.index === 23);
    const [seen, needed] = ['sightSeconds', 'neededSeconds'].map((name) =>
      sampleAt(traces[0], name, distance - 6),
    );
    expect(seen).toBeLessThan(0.3);
    expect(needed).toBeGreaterThan(0.4);
    expect([sampleAt(traces[0], 'sightDistance', 20), sampleAt(traces[0], 'neededSeconds', 20)]).toEqual([
      HORIZON,
      0,
    ]);
    for (const detour of traces.slice(1))
      expect(detour.channels.sightDistance).not.toEqual(traces[0].channels.sightDistance);
  });
});

test('a place beyond a crest is first seen from near its top', () => {
  const warning = (crest) => firstSeenFrom(new Track(cornerBeyond({ crest, back: 20, angle: 0 })), 200);
  expect(warning(0)).toBe(HORIZON);
  expectNear(warning(2.5), 21, 4);
});
