import { expect, test } from 'vitest';
import { quantile, uncertaintyOf } from '../../src/math/statistics.ts';

test('a quantile lies between the two nearest samples', () => {
  expect([0, 0.25, 0.5, 1].map((fraction) => quantile([1, 3, 7], fraction))).toEqual([1, 2, 3, 7]);
});

test.each([
  [2, 12.706],
  [4, 3.182],
  [6, 2.571],
  [10, 2.262],
  [32, 2.04],
])("the interval of %i samples is Student's", (count, t) => {
  const samples = Array.from({ length: count }, (_, i) => (i % 2 ? 6 : 4));
  expect((uncertaintyOf(samples) * Math.sqrt(count - 1)) / t).toBeCloseTo(1, 1.7);
});

test('one sample has no interval', () => {
  expect(uncertaintyOf([5])).toBeNull();
});
