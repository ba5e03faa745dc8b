import { expect, test } from 'vitest';
import { changeOf, readingOf } from '../../../src/playtest/crowd/difficulty.ts';
import { lapDriver } from '../../../src/playtest/crowd/flight.ts';
import { Track } from '../../../src/track/track.ts';
import { circuit, jump, straight } from '../../sim/courses.js';
import { playing, shipWith } from '../../sim/fly.js';
import { circle, shapeOfWidth } from '../../support/layouts.js';

const troubleOn = (layout) =>
  lapDriver(new Track(layout), { speedClass: 'Halberd', laps: 1, seed: 1, skill: 'expert', number: 0 })
    .trouble;

test('a straight is no trouble, a fall is a great deal, and a driver who is stuck has the most', () => {
  expect(troubleOn(straight())).toBeLessThan(0.2);
  expect(troubleOn(jump(80, 0))).toSatisfy((trouble) => trouble > 8 && trouble < 10);
  expect(troubleOn(playing(straight(), { ship: shipWith({ EngineMaxSpeedHalberd: 0 }) }))).toBe(10);
});

test('a wide circle is no harder in a slow ship', () => {
  const layout = circuit(circle(40, 16), { shape: shapeOfWidth(8) });
  const track = new Track(playing(layout, { ship: shipWith({ EngineMaxSpeedHalberd: 8 }) }));
  const troubles = [0, 1, 2, 3].map(
    (number) =>
      lapDriver(track, { speedClass: 'Halberd', laps: 1, seed: 1, skill: 'novice', number }).trouble,
  );
  expect(readingOf([troubles]).mean).toBeLessThan(0.3);
});

test('each skill counts alike, however many of it have flown', () => {
  expect(readingOf([[6, 8, 7, 7], [3], []]).mean).toBe(5);
});

test('a few drivers who agree do not look certain, and more narrow the interval', () => {
  const [few, many] = [2, 32].map(
    (count) => readingOf([0, 1, 2].map(() => new Array(count).fill(4))).uncertainty,
  );
  expect(few).toBeGreaterThan(1);
  expect(many).toBeLessThan(0.2);
});

test('a change is measured driver by driver, so a small one shows through a wide crowd', () => {
  const before = [0, 1, 2].map(() => Array.from({ length: 32 }, (_, i) => (i % 2) * 8));
  const change = changeOf(
    before.map((skill) => skill.map((trouble) => trouble + 0.3)),
    before,
  );
  expect(change.mean).toBeCloseTo(0.3, 9);
  expect(change.uncertainty).toBeLessThan(0.3);
  expect(readingOf(before).uncertainty).toBeGreaterThan(0.3);
});
