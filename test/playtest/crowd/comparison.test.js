import { expect, test } from 'vitest';
import { cornersOf } from '../../../src/playtest/corners/corners.ts';
import { cornerChanges, readingChange } from '../../../src/playtest/crowd/comparison.ts';
import { Track } from '../../../src/track/track.ts';
import { circuit, ovalPoints, randomFrom } from '../../sim/courses.js';

const corners = cornersOf(new Track(circuit(ovalPoints())));
const drivers = (value) => Array.from({ length: 32 }, (_, number) => value(number));

const reportOf = (hits, { reached = 1, flown = corners } = {}) => ({
  corners: flown.map((corner) => ({
    ...corner,
    skills: [{ skill: 'regular', reached, byDriver: { wallHits: hits, timeLost: hits } }],
  })),
});
const hitsChange = (now, before) => cornerChanges(now, before)[0].skills[0].wallHits;

test('a small change is clear if each driver shows it, however much they differ from each other', () => {
  const before = drivers((number) => number % 5);
  const change = hitsChange(reportOf(before.map((hits) => hits + 0.25)), reportOf(before));
  expect(change).toEqual({ mean: 0.25, uncertainty: 0, clear: true });
});

test('chance is called a change less than once in a hundred figures', () => {
  const random = randomFrom(1);
  const luck = () => reportOf(drivers(() => Number(random() < 0.4) + Number(random() < 0.2)));
  const changes = Array.from({ length: 1000 }, () => hitsChange(luck(), luck()));
  expect(changes.filter(({ clear }) => clear).length).toBeLessThan(10);
});

test('a corner that drivers no longer reach has not become easier', () => {
  const change = hitsChange(
    reportOf(
      drivers(() => 0),
      { reached: 0 },
    ),
    reportOf(drivers(() => 1)),
  );
  expect(change).toMatchObject({ mean: -1, clear: false });
});

test('a new corner has nothing to be compared with', () => {
  const hits = drivers(() => 0);
  const changes = cornerChanges(reportOf(hits), reportOf(hits, { flown: corners.slice(1) }));
  expect(changes.map((change) => change?.before.id)).toEqual([undefined, corners[1].id]);
});

test('a reading that has not moved is no clear change, and one that every driver raises is', () => {
  const troubled = (more) => ({ troubles: [drivers((number) => more + (number % 4) / 20)] });
  expect(readingChange(troubled(0), troubled(0))).toMatchObject({ mean: 0, clear: false });
  expect(readingChange(troubled(0.5), troubled(0)).clear).toBe(true);
});
