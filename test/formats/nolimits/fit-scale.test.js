import { expect, test } from 'vitest';
import { readLayout } from '../../../src/formats/registry.ts';
import { splineOf, stadium } from '../curves/stadium.js';

const { at, evenly, length } = stadium();
const ride = Buffer.from(splineOf(evenly(2, length).map(at)));
const read = (options) => readLayout('ride.csv', ride, options);

test('a NoLimits track keeps its size under a floor that is too wide, unless it is asked to fit', async () => {
  const kept = await read({ width: 60 });
  expect([kept.source.scale, kept.warnings]).toEqual([1, [expect.stringContaining('folds or meets itself')]]);
  const fitted = await read({ width: 60, fitScale: true });
  expect([fitted.source.width, fitted.warnings]).toEqual([60, []]);
  expect(fitted.source.scale).toBeGreaterThan(1);
  expect((await read({ scale: 2, fitScale: true })).source.scale).toBe(2);
});

test('a scale that leaves nothing to see, or no room for the track, is named as the cause', async () => {
  await expect(read({ scale: 0.0001 })).rejects.toThrow('at scale 0.0001 the track is under 1 unit long');
  await expect(read({ scale: 10_000 })).rejects.toThrow('at scale 10000 the track reaches over 100,000');
});
