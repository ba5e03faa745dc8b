import { expect, test } from 'vitest';
import { branchSeed, Chance } from '../../src/math/chance.ts';
import { meanOf } from '../../src/math/statistics.ts';

const draw = (seed, kind, count = 20_000) => {
  const chance = new Chance(seed);
  return Array.from({ length: count }, () => chance[kind]());
};

test('shares fill 0 to 1 evenly, and deviates have a mean of 0 and a deviation of 1', () => {
  const tenths = new Array(10).fill(0);
  for (const share of draw(1, 'share')) tenths[Math.floor(10 * share)]++;
  expect(tenths.filter((count) => Math.abs(count - 2000) < 150)).toHaveLength(10);
  const deviates = draw(2, 'deviate');
  expect(meanOf(deviates)).toBeCloseTo(0, 1);
  expect(meanOf(deviates.map((value) => value * value))).toBeCloseTo(1, 1);
});

test('neighbouring seeds, and those beyond 32 bits, give unrelated numbers', () => {
  const [first, ...others] = [0, 1, 2, 2 ** 32, -1].map((branch) => draw(branchSeed(7, branch), 'deviate'));
  for (const other of others) expect(meanOf(other.map((value, i) => value * first[i]))).toBeCloseTo(0, 1);
});
