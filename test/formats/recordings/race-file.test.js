import { expect, test } from 'vitest';
import { markOf } from '../../../src/formats/marks.ts';
import { readRaceReplay, writeRaceReplay } from '../../../src/formats/recordings/race-file.ts';
import { readReplay, writeReplay } from '../../../src/formats/recordings/replay-file.ts';
import { readLayout } from '../../../src/formats/registry.ts';
import { createJumpZone, createZone } from '../../../src/layout/create.ts';
import { USUAL_RACE } from '../../../src/sim/field/entrants.ts';
import { Race } from '../../../src/sim/field/race.ts';
import { RacePlayback } from '../../../src/sim/field/race-replay.ts';
import { isTrackOf } from '../../../src/sim/replay/comparison.ts';
import { Recorder } from '../../../src/sim/replay/replay.ts';
import { Simulation } from '../../../src/sim/simulation.ts';
import { LONGEST_RUN, TICK_RATE } from '../../../src/sim/tick.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, layoutOf, routeThrough } from '../../support/layouts.js';
import { bytesOf, refusal } from '../support.js';

const RING = layoutOf(routeThrough(circle(60), { closed: true }));
const TICKS = 300;

const race = new Race(new Track(RING), RING, { ...USUAL_RACE, person: true });
for (let tick = 0; tick < TICKS; tick++) {
  if (tick === 100) {
    race.field.retune({
      play: { ...RING.play, speedClass: 'Zen' },
      zones: [createZone()],
      jumpZones: [createJumpZone({ scale: [500, 500, 500], engine: [2, 2, 2, 2, 2] })],
    });
  }
  race.step();
}
const TEXT = writeRaceReplay(race.replay());

test('a retuned race flies from its file to the same hash and places, and is written the same again', () => {
  const replay = readRaceReplay(bytesOf(TEXT));
  const playback = new RacePlayback(new Track(replay.layout), replay);
  while (!playback.done) playback.step();
  expect(playback.field.tick).toBe(TICKS);
  expect([playback.field.hash(), replay.hash]).toEqual([race.field.hash(), race.field.hash()]);
  expect(playback.field.placings()).toEqual(race.field.placings());
  expect(JSON.parse(writeRaceReplay(replay))).toEqual(JSON.parse(TEXT));
});

test('it brings its own zones of both kinds, so a layout without them is still its track', () => {
  const replay = readRaceReplay(bytesOf(TEXT));
  expect([RING, { ...RING, sectionLength: 1 }].map((layout) => isTrackOf(replay, layout))).toEqual([
    true,
    false,
  ]);
});

test("it is told from a layout and from one craft's replay", async () => {
  const solo = bytesOf(writeReplay(new Recorder(new Simulation(new Track(RING))).replay()));
  expect(markOf(bytesOf(TEXT.slice(0, 200)))).toBe('race');
  expect(await refusal(() => readLayout('a.json', bytesOf(TEXT), { byContent: true }))).toContain(
    "this is a race's replay, not a layout",
  );
  expect(() => readReplay(bytesOf(TEXT))).toThrow('this is a replay of a race, not of one craft');
  expect(() => readRaceReplay(solo)).toThrow('this is a replay of one craft, not of a race');
});

const tooLong = [LONGEST_RUN * TICK_RATE + 1, 0, 0, 0, 0, 0];

test.each([
  ['has 9 craft, and a race has 1 to 8', ({ field }) => field.push(field[0])],
  ['has 0 craft', ({ field }) => field.splice(0)],
  ['slot 3 end at tick 301, and those of slot 1 at 300', ({ field }) => field[2].inputs[0]++],
  ['lasts over 36000 seconds', ({ field }) => field[7].inputs.push(...tooLong)],
  ['damaged at field.1.inputs', ({ field }) => field[1].inputs.pop()],
  ['damaged at field.0.entrant', ({ field }) => Object.assign(field[0], { entrant: 'ace' })],
  ['damaged at laps', (file) => Object.assign(file, { laps: 0 })],
  ['damaged at layout', (file) => Object.assign(file, { layout: undefined })],
  ['layout: it is not the one that was flown', ({ layout }) => layout.routes[0].nodes.pop()],
  ['is of version 2, and Hoverline flies version 1', (file) => file.version++],
])('one is refused: %s', async (cause, damage) => {
  const file = JSON.parse(TEXT);
  damage(file);
  expect(await refusal(() => readRaceReplay(bytesOf(JSON.stringify(file))))).toContain(cause);
});
