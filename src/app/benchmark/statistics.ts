/** The value that `fraction` of the samples do not exceed. */
export function percentile(samples: readonly number[], fraction: number): number {
  return samples.toSorted((a, b) => a - b)[Math.round(fraction * (samples.length - 1))];
}

export const median = (samples: readonly number[]): number => percentile(samples, 0.5);

/** Half the distance between the quartiles, as a fraction of the median. */
export function spreadOf(samples: readonly number[]): number {
  return (percentile(samples, 0.75) - percentile(samples, 0.25)) / 2 / (median(samples) || 1);
}
