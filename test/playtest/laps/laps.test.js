import { describe, expect, test } from 'vitest';
import { bankedTilt } from '../../../src/edits/bank.ts';
import { createLayout, createZone } from '../../../src/layout/create.ts';
import { DEFAULT_SHIP_STATS } from '../../../src/layout/ship.ts';
import { GhostLoop } from '../../../src/play/ghost-loop.ts';
import { flyGhost } from '../../../src/playtest/laps/autopilot-ghost.ts';
import { aligner, stretchHolding, timeStretch } from '../../../src/playtest/laps/compare.ts';
import { bankAt, curvatureAt, slopeAt } from '../../../src/playtest/laps/floor-angles.ts';
import { flyLap } from '../../../src/playtest/laps/lap.ts';
import { sampleAt, traceCsv } from '../../../src/playtest/laps/trace.ts';
import { playtest } from '../../../src/playtest/playtest.ts';
import { survey } from '../../../src/playtest/survey.ts';
import { runSweep, valuesOf } from '../../../src/playtest/sweep.ts';
import { runRace } from '../../../src/sim/race/race.ts';
import { Track } from '../../../src/track/track.ts';
import { circuit, openLayout, ovalPoints, ovalWithPit, straight } from '../../sim/courses.js';
import { circle, line } from '../../support/layouts.js';
import { jumpCircuit, localPool } from '../support.js';

const lapOf = (layout, order = {}) =>
  flyLap(new Track(layout), { speedClass: 'Halberd', detailed: true, ...order });

describe('a report', () => {
  test('is the race that the simulation flies, through a worker too', async () => {
    const layout = jumpCircuit();
    const { lapTimes, airTime, wallHits } = runRace(new Track(layout), layout, { laps: 2 });
    const { classes } = await playtest(localPool(2), layout, [], { laps: 2 });
    expect(classes.map(({ speedClass }) => speedClass)).toEqual([
      'Toxic',
      'Apex',
      'Halberd',
      'Spectre',
      'Zen',
    ]);
    expect(classes[2]).toMatchObject({
      finished: true,
      lapTime: lapTimes[1],
      airTime,
      wallHits,
      failure: null,
    });
  });

  test('marks wall hits on the wall', () => {
    const icy = { ...circuit(circle(30)), zones: [createZone({ scale: [200, 20, 200], grip: 0 })] };
    const { marks, wallHits } = lapOf(icy);
    expect(wallHits).toBeGreaterThan(0);
    expect(marks).toHaveLength(wallHits);
    for (const { position } of marks)
      expect(Math.abs(Math.hypot(position[0] - 30, position[2]) - 30)).toBeCloseTo(2, 0);
  });

  test('places a fall where the craft left the floor', () => {
    const zones = [createZone({ position: [0, 100, 390], scale: [500, 240, 280], gravity: -5 })];
    const { failure, marks } = lapOf({ ...straight(800), zones });
    expect(failure).toMatchObject({ cause: 'fall', route: 0, node: 1 });
    expect(failure.position[2]).toBeGreaterThan(250);
    expect(failure.position[2]).toBeLessThan(270);
    expect(marks[0]).toMatchObject({ kind: 'respawn', position: failure.position });
  });

  test('says where a craft stalls, and when there is no track', () => {
    const stats = { ...DEFAULT_SHIP_STATS, EngineMaxSpeedHalberd: 0 };
    const layout = straight();
    const play = { ...layout.play, ship: { name: 'Glider', stats } };
    expect(lapOf({ ...layout, play })).toMatchObject({ respawns: 0, failure: { cause: 'stall', node: 0 } });
    expect(lapOf(createLayout())).toMatchObject({ finished: false, failure: { cause: 'no-track' } });
  });

  test('times the whole of a pit lane that spans the line', async () => {
    const layout = ovalWithPit();
    const { detours } = survey(new Track(layout));
    expect(detours).toEqual([{ id: layout.routes[1].id, route: 1, hasJumps: false }]);
    const laps = await playtest(localPool(), layout, detours, { classes: ['Zen'], detailed: true });
    const [usual, byPit] = [laps.classes[0], laps.detours[0].classes[0]];
    expect(byPit.lapTime).toBeGreaterThan(usual.lapTime);
    for (const end of [0, -1]) expect(byPit.trace.channels.x.at(end)).toBeLessThan(-7);
  });
});

describe('a trace', () => {
  test.each([
    ['a circuit', circuit(ovalPoints())],
    ['an open track', straight()],
    ['a very long track', straight(5000)],
  ])('of %s runs from the line to the line, in the time of the lap', (_, layout) => {
    const { trace, lapTime } = lapOf(layout);
    const { time } = trace.channels;
    expect(time.length).toBeLessThanOrEqual(2049);
    expect(time[0]).toBe(0);
    expect(time.at(-1)).toBeCloseTo(lapTime, 3);
    expect(time.every((value, at) => at === 0 || value > time[at - 1])).toBe(true);
  });

  test('has the place and speed at each distance, and times any stretch', () => {
    const { trace } = lapOf(straight());
    expect(sampleAt(trace, 'z', 250.5)).toBeCloseTo(250.5, 2);
    const { time, slowest, fastest, peakLoad } = timeStretch(trace, { from: 200, to: 300 });
    expect(time).toBeGreaterThan(100 / fastest);
    expect(time).toBeLessThan(100 / slowest);
    expect(peakLoad).toBeCloseTo(1);
  });

  test('has a hole where the craft fell, which its CSV leaves out', () => {
    const { trace } = lapOf(jumpCircuit({ gap: 80 }));
    expect(sampleAt(trace, 'speed', 220)).toBeNaN();
    expect(timeStretch(trace, { from: 100, to: 300 })).toBeNull();
    const [header, ...rows] = traceCsv(trace).trimEnd().split('\n');
    expect(header).toBe(
      'distance,time,x,y,z,speed,height,curvature,load,thrust,steer,pitch,leftBrake,rightBrake',
    );
    expect(rows.length).toBeLessThan(trace.channels.time.length - 20);
    expect(rows.every((row) => row.split(',').map(Number).filter(Number.isFinite).length === 14)).toBe(true);
  });

  test('times a stretch across the line as its two parts', () => {
    const { trace, lapTime } = lapOf(circuit(ovalPoints()));
    const stretch = stretchHolding(Float64Array.of(20, 600, Number.NaN, 630), trace.lapLength, true);
    expect(stretch).toEqual({ from: 600, to: 20 });
    expect(timeStretch(trace, stretch).time + timeStretch(trace, { from: 20, to: 600 }).time).toBeCloseTo(
      lapTime,
      3,
    );
    expect(stretchHolding(Float64Array.of(20, 600), trace.lapLength, false)).toEqual({ from: 20, to: 600 });
    expect(stretchHolding(Float64Array.of(20), trace.lapLength, true)).toBeNull();
  });
});

test('two versions of a lap are lined up by their nodes', () => {
  const before = straight();
  const [route] = before.routes;
  const nodes = route.nodes.map((node, i) =>
    i < 3 ? node : { ...node, position: [0, 0, node.position[2] + 100] },
  );
  const align = aligner(
    survey(new Track({ ...before, routes: [{ ...route, nodes }] })),
    survey(new Track(before)),
  );
  expect([150, 300, 450, 50].map((distance) => Math.round(align(distance)))).toEqual([150, 250, 350, 50]);
});

test('the floor is measured in degrees', () => {
  const spanOf = (layout) => new Track(layout).spans()[1];
  expect(curvatureAt(spanOf(circuit(circle(50, 24))), 3)).toBeCloseTo(180 / Math.PI / 50, 1);
  expect(slopeAt(spanOf(openLayout(line([0, 0, 0], [0, 30, 30], 4))), 2)).toBeCloseTo(45);
  expect(bankAt(spanOf(straight(400, { tilt: -20 })), 2)).toBeCloseTo(-20);
});

describe('banking', () => {
  const tiltOf = (layout, speed) => bankedTilt(new Track(layout).chainOf(layout.routes[0].id), 1, speed, 8);

  test('leans a turn inwards by the angle at which the craft needs no grip', () => {
    const ideal = (Math.atan(20 ** 2 / 100 / 8) * 180) / Math.PI;
    expect(tiltOf(circuit(circle(100)), 20)).toBeCloseTo(-ideal, 0);
    expect(tiltOf(circuit(circle(100).toReversed()), 20)).toBeCloseTo(ideal, 0);
    expect(tiltOf(circuit(circle(100), { tilt: 350 }), 20)).toBeCloseTo(360 - ideal, 0);
    expect(tiltOf(circuit(circle(100), { tilt: 180 }), 20)).toBeCloseTo(180 + ideal, 0);
  });

  test('levels a straight, and stops short of a wall ride', () => {
    expect(tiltOf(straight(400, { tilt: 30 }), 20)).toBe(0);
    expect(tiltOf(circuit(circle(10)), 30)).toBe(-60);
  });
});

test('a sweep includes both ends, and wakes a muted zone', async () => {
  const zone = createZone({ scale: [50, 50, 999], muted: true });
  const sweep = { zone: zone.id, setting: 'drag', from: 0.1, to: 0.5, steps: 5 };
  expect(valuesOf(sweep)).toEqual([0.1, 0.2, 0.3, 0.4, 0.5]);
  expect(valuesOf({ ...sweep, steps: 1 })).toEqual([0.1]);
  const points = await runSweep(localPool(3), { ...straight(), zones: [zone] }, sweep, { classes: ['Apex'] });
  const times = points.map(({ classes }) => classes[0].lapTime);
  expect(times.every((time, i) => i === 0 || time > times[i - 1])).toBe(true);
});

test("the autopilot's ghost goes round at speed without a jolt, and keeps its place through an edit", () => {
  const loop = new GhostLoop(flyGhost(new Track(circuit(circle(40))), 'Toxic'));
  const stride = () => {
    const from = [...loop.pose.position];
    loop.advance(0.1);
    return Math.hypot(...from.map((value, axis) => value - loop.pose.position[axis]));
  };
  loop.advance(0);
  const strides = Array.from({ length: 150 }, stride);
  expect(Math.min(...strides)).toBeGreaterThan(1.2);
  expect(Math.max(...strides)).toBeLessThan(3);
  loop.load(flyGhost(new Track(circuit(circle(40))), 'Zen'));
  expect(stride()).toBeLessThan(6);
  expect(flyGhost(new Track(createLayout()), 'Zen')).toBeNull();
});
