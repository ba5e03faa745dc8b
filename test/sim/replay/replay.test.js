import { readFileSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { projectText } from '../../../src/formats/project/write-project.ts';
import { readReplay, writeReplay } from '../../../src/formats/recordings/replay-file.ts';
import { InputError } from '../../../src/layout/input-error.ts';
import { createPose } from '../../../src/sim/craft/pose.ts';
import { Autopilot } from '../../../src/sim/drivers/autopilot.ts';
import { layoutHash } from '../../../src/sim/replay/hash.ts';
import { Playback, Recorder } from '../../../src/sim/replay/replay.ts';
import { FixedStep } from '../../../src/sim/tick.ts';
import { Track } from '../../../src/track/track.ts';
import { ovalWithPit, straight } from '../courses.js';
import { everywhere, fly, held, launch, playing, race, THRUST, withZones } from '../fly.js';
import { recordLap } from './recording.js';

const bytesOf = (text) => new TextEncoder().encode(text);
const VERTIGO = readFileSync('public/examples/vertigo.json', 'utf8');
const vertigo = () => readProject(bytesOf(VERTIGO)).layout;
const weaving = ({ tally: { ticks } }) =>
  held({ thrust: 1, steer: Math.sin(ticks / 37), leftBrake: (ticks >> 7) % 2 });

function playOut(layout, text) {
  const playback = new Playback(new Track(layout), readReplay(bytesOf(text)));
  while (!playback.done) playback.step();
  return playback.sim;
}

describe('the fixed tick', () => {
  test('gives the same state at the same tick at any frame rate, through a stall', () => {
    const hashes = [30, 60, 144, 240].map((rate) => {
      const [sim, clock] = [launch(ovalWithPit()), new FixedStep()];
      for (let frame = 0; sim.tally.ticks < 600; frame++) {
        const ticks = clock.advance(frame === 50 ? 2 : 1 / rate);
        expect(ticks).toBeLessThanOrEqual(12);
        for (let i = 0; i < ticks && sim.tally.ticks < 600; i++) sim.step(weaving(sim));
      }
      return sim.hash();
    });
    expect(new Set(hashes).size).toBe(1);
  });

  test.each([60, 75, 144, 240])('moves the drawn craft evenly at %d frames a second', (rate) => {
    const [sim, clock, pose] = [launch(straight(2000)), new FixedStep(), createPose()];
    fly(sim, 20);
    const places = Array.from({ length: rate }, () => {
      for (let ticks = clock.advance(1 / rate); ticks > 0; ticks--) sim.step(THRUST);
      return sim.pose(clock.fraction, pose).position[2];
    });
    for (let i = 1; i < rate; i++) expect((places[i] - places[i - 1]) * rate).toBeCloseTo(sim.speed, 3);
  });

  test('takes no notice of time that is negative or not a number', () => {
    const clock = new FixedStep();
    expect([-1, Number.NaN, 1 / 60].map((elapsed) => clock.advance(elapsed))).toEqual([0, 0, 2]);
  });
});

describe('snapshots', () => {
  test('restore a flight exactly, through JSON and from anywhere on a lap of stunts', () => {
    const [sim, other] = [launch(vertigo()), launch(vertigo())];
    const autopilot = new Autopilot(sim);
    while (sim.lapTimes.length === 0) {
      other.restore(JSON.parse(JSON.stringify(sim.snapshot())));
      for (let tick = 0; tick < 17; tick++) {
        const controls = autopilot.drive();
        sim.step(controls);
        other.step(controls);
      }
      expect(other.hash()).toBe(sim.hash());
    }
    expect(other.tally.teleports).toBe(1);
  });

  test('the hash shows the least difference of input', () => {
    const hashes = [0, 0.001].map(
      (steer) => race(straight(), { driver: ({ tally }) => (tally.ticks < 9 ? held({ steer }) : null) }).hash,
    );
    expect(hashes[0]).not.toBe(hashes[1]);
  });
});

describe('a replay', () => {
  afterEach(() => vi.restoreAllMocks());

  test('flies to the same hash, with no help from the Math functions that differ between engines', () => {
    const inexact =
      'sin cos tan asin acos atan atan2 exp expm1 log log2 log10 pow cbrt hypot sinh cosh tanh random';
    for (const name of inexact.split(' ')) {
      vi.spyOn(Math, name).mockImplementation(() => {
        throw new Error(`Math.${name} was called`);
      });
    }
    const text = recordLap(VERTIGO);
    const sim = playOut(vertigo(), text);
    vi.restoreAllMocks();
    expect(sim.hash()).toBe(JSON.parse(text).hash);
    expect(sim).toMatchObject({
      lapTimes: [expect.any(Number)],
      conditions: { play: { speedClass: 'Zen' } },
    });
    expect(sim.tally.wallHits).toBeGreaterThan(0);
  });

  test('holds a flying start, changes of zone and a rewind', () => {
    const layout = ovalWithPit();
    const sim = launch(layout, { distance: 300, speed: 25 });
    const recorder = new Recorder(sim);
    const record = (ticks, controls) => {
      for (let i = 0; i < ticks; i++) recorder.step(controls ?? weaving(sim));
    };
    record(100, THRUST);
    const mark = sim.snapshot();
    record(50, THRUST);
    const zoned = withZones(layout, everywhere({ drag: 0.2 }));
    sim.retune(zoned);
    record(200);
    recorder.rewind(mark);
    record(300);
    const replay = recorder.replay();
    const again = playOut(layout, writeReplay(replay));
    expect([again.hash(), again.tally.ticks]).toEqual([sim.hash(), 400]);
    expect(replay.layoutHash).toBe(layoutHash(zoned));
    expect(replay.inputs.slice(0, 6)).toEqual([100, 1000, 0, 0, 0, 0]);
  });

  test('may begin just after a change of mode, at a height that only the old one hovers at', () => {
    const sim = launch(playing(straight(), { physics: '2280' }));
    sim.craft.position.y = 1;
    sim.step(THRUST);
    sim.retune(straight());
    const recorder = new Recorder(sim);
    recorder.step(THRUST);
    expect(playOut(straight(), writeReplay(recorder.replay())).hash()).toBe(sim.hash());
  });

  test('stays finite whichever number of its start is zeroed', () => {
    const replay = new Recorder(launch(ovalWithPit())).replay();
    for (const at of replay.start.values.keys()) {
      const start = { ...replay.start, values: replay.start.values.with(at, 0) };
      const sim = playOut(ovalWithPit(), writeReplay({ ...replay, start, inputs: [20, 1000, 0, 0, 0, 0] }));
      expect(sim.snapshot().values.every(Number.isFinite), `value ${at}`).toBe(true);
    }
  });

  test('can be flown on another layout', () => {
    expect(playOut(straight(), recordLap(VERTIGO)).snapshot().values.every(Number.isFinite)).toBe(true);
  });

  test.each([
    [(text) => text.slice(0, 500), /cut short/],
    [() => VERTIGO, /not a Hoverline replay/],
    [() => 'null', /not a Hoverline replay/],
    [(text) => text.replace('"version":1', '"version":7'), /version 7/],
    [(text) => text.replace('"version":1', '"version":"1"'), /damaged at version/],
    [(text) => text.replace('"values":[', '"values":[0,'), /damaged at start.values/],
    [(text) => text.replace('"Halberd"', '"Lance"'), /damaged at conditions.0.play.speedClass/],
    [(text) => text.replace('"inputs":[', '"inputs":[0,0,0,0,0,0,'), /damaged at inputs/],
    [(text) => text.replace('"inputs":[', '"inputs":[1e12,0,0,0,0,0,'), /limit/],
  ])('that is spoiled is refused in one line (%#)', (spoil, message) => {
    const read = () =>
      readReplay(
        bytesOf(
          spoil(
            writeReplay(new Recorder(launch(straight())).replay()).replace(
              '"inputs":[]',
              '"inputs":[1,0,0,0,0,0]',
            ),
          ),
        ),
      );
    expect(read).toThrow(InputError);
    expect(read).toThrow(message);
  });
});

test("a layout's hash survives saving, and covers all that changes a flight and nothing else", () => {
  const layout = withZones(ovalWithPit(), { grip: 2 });
  const [route, pit] = layout.routes;
  const hash = layoutHash(layout);
  expect(layoutHash(readProject(bytesOf(projectText(layout))).layout)).toBe(hash);
  expect(layoutHash({ ...playing(layout, { speedClass: 'Zen' }), name: 'Other', supports: true })).toBe(hash);
  const changed = [
    { routes: [{ ...route, nodes: route.nodes.with(3, { ...route.nodes[3], tilt: 1e-6 }) }, pit] },
    { routes: [route, { ...pit, link: route.id }] },
    { start: route.nodes[1].id },
    { zones: [{ ...layout.zones[0], muted: true }] },
    { sectionLength: 3 },
  ];
  expect(new Set([hash, ...changed.map((change) => layoutHash({ ...layout, ...change }))]).size).toBe(6);
});
