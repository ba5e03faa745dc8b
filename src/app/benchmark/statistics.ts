import { meanOf } from '../../math/statistics.ts';

/** The value that `fraction` of the samples do not exceed. */
export function percentile(samples: readonly number[], fraction: number): number {
  return samples.toSorted((a, b) => a - b)[Math.round(fraction * (samples.length - 1))];
}

export const median = (samples: readonly number[]): number => percentile(samples, 0.5);

/**
 * The median of times from a clock that moves by `step`. Such a clock reads 0.3 as 0 or 1, so the samples round the
 * middle one are averaged. Browsers shift their steps at random, which can add another.
 */
export function fineMedian(samples: readonly number[], step: number): number {
  const middle = median(samples);
  return meanOf(samples.filter((sample) => Math.abs(sample - middle) < 2.5 * step));
}

/** Half the distance between the quartiles, as a fraction of the median. */
export function spreadOf(samples: readonly number[]): number {
  return (percentile(samples, 0.75) - percentile(samples, 0.25)) / 2 / (median(samples) || 1);
}
