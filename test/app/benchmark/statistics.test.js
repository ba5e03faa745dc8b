import { expect, test } from 'vitest';
import { fineMedian } from '../../../src/app/benchmark/statistics.ts';

/** What a clock of whole milliseconds reads of one time, begun at a hundred points of its step. */
const readingsOf = (time) => Array.from({ length: 100 }, (_, i) => Math.floor(time + (i + 0.5) / 100));

test.each([0.05, 0.3, 1.6, 41.25])('%d ms is found from a coarse clock, in spite of stalls', (time) => {
  expect(fineMedian([...readingsOf(time), 100, 900], 1)).toBeCloseTo(time, 6);
});

test('from a fine clock it is the median', () => {
  expect(fineMedian([9, 3.2, 3.5, 70, 3.1], 0.005)).toBe(3.5);
});
