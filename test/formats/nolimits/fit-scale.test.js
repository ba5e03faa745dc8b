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
