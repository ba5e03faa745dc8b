/** 0 if there are none. */
export function meanOf<Item>(items: readonly Item[], value: (item: Item) => number = Number): number {
  return items.reduce((sum, item) => sum + value(item), 0) / Math.max(1, items.length);
}

/** The value that `fraction` of the samples do not exceed, between the two that are nearest. */
export function quantile(sorted: readonly number[], fraction: number): number {
  const rank = fraction * (sorted.length - 1);
  const below = sorted[Math.floor(rank)];
  return below + (sorted[Math.ceil(rank)] - below) * (rank - Math.floor(rank));
}

/** Student's t at 97.5%, for 1 to 4 degrees of freedom. Beyond those a short series is within 1%. */
const FEW_T = [12.706, 4.303, 3.182, 2.776];

/** Half of the 95% interval of the samples' mean; null for fewer than two. */
export function uncertaintyOf(samples: readonly number[]): number | null {
  const freedom = samples.length - 1;
  if (freedom < 1) return null;
  const mean = meanOf(samples);
  const variance = meanOf(samples, (value) => (value - mean) * (value - mean)) / freedom;
  return (FEW_T[freedom - 1] ?? 1.96 + 2.37 / freedom + 2.82 / (freedom * freedom)) * Math.sqrt(variance);
}
