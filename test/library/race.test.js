import { expect, test } from 'vitest';
import {
  createControls,
  gridOf,
  InputError,
  Race,
  RacePlayback,
  race,
  readRaceReplay,
  Track,
  writeRaceReplay,
} from '../../src/index.ts';
import { circuit, straight } from '../sim/courses.js';
import { circle, layoutOf } from '../support/layouts.js';

const RING = circuit(circle(40));

function toEnd(stepped, controls) {
  while (!stepped.done) stepped.step(controls);
  return stepped.standings();
}

test('a race is the same whole, a tick at a time, and from its file', () => {
  const options = { rivals: 4, laps: 2, seed: 3, speedClass: 'Zen' };
  const stepped = new Race(RING, options);
  const standings = toEnd(stepped);
  stepped.step();
  expect([stepped.own, stepped.sims.length]).toEqual([undefined, 5]);
  expect(stepped.sims[0].conditions.play.speedClass).toBe('Zen');
  expect(race(RING, options)).toEqual(standings);
  const replay = readRaceReplay(writeRaceReplay(stepped.replay()));
  expect(replay).toMatchObject({ laps: 2, hash: standings.hash });
  expect(toEnd(new RacePlayback(replay))).toEqual(standings);
});

test("a program's own craft starts from the last slot, and flies by its controls", () => {
  const layout = straight(200);
  const stepped = new Race(layout, { rivals: 2, own: true });
  expect(stepped.own).toBe(stepped.sims[2]);
  expect(stepped.own.craft.position.x).toBeCloseTo(gridOf(new Track(layout)).slots[2].offset);
  while (stepped.time < 12) stepped.step(createControls());
  expect(stepped.standings().results[2]).toMatchObject({ skill: 'person', status: 'racing', time: null });
  const { results } = toEnd(stepped, { ...createControls(), thrust: 1 });
  expect(results[2]).toMatchObject({
    skill: 'person',
    finished: true,
    time: expect.toSatisfy((time) => time > 12),
  });
});

test.each([
  [/rivals/, () => race(RING, { rivals: 8 })],
  [/rivals/, () => new Race(RING, { rivals: 1.5 })],
  [/skill/, () => race(RING, { skill: 'ace' })],
  [/laps/, () => race(RING, { laps: 0 })],
  [/seed/, () => race(RING, { seed: Number.NaN })],
  [/speedClass/, () => race(RING, { speedClass: 'zen' })],
  [/no track to fly/, () => race(layoutOf())],
  [/too short for a race/, () => race(straight(10))],
  [/own: true/, () => new Race(RING).step(createControls())],
  [/not a Hoverline replay/, () => readRaceReplay(new TextEncoder().encode('{}'))],
])('a bad argument is refused: %s', (message, call) => {
  expect(call).toThrow(InputError);
  expect(call).toThrow(message);
});
