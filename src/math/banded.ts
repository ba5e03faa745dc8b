/** Least squares in which each equation has only neighbouring unknowns, so that its cost grows with their number. */
export class BandedLeastSquares {
  /** Row i holds the normal equations' columns from i on. */
  private readonly band: Float64Array;
  private readonly pulls: Float64Array;

  /** No equation has more than `width` terms. */
  constructor(
    private readonly count: number,
    private readonly width: number,
  ) {
    this.band = new Float64Array(count * width);
    this.pulls = new Float64Array(count);
  }

  /** Asks that the unknowns from `first` on, times `terms`, add up to `wanted`. */
  add(first: number, terms: readonly number[], wanted: number, weight = 1): void {
    const { band, pulls, width } = this;
    for (let i = 0; i < terms.length; i++) {
      const weighted = weight * terms[i];
      pulls[first + i] += weighted * wanted;
      for (let j = i; j < terms.length; j++) band[(first + i) * width + j - i] += weighted * terms[j];
    }
  }

  /** Uses the equations up. An unknown that is `held`, or that nothing decides, is 0. */
  solve(held: (unknown: number) => boolean = () => false): Float64Array {
    const { band, pulls, width, count } = this;
    const reachOf = (i: number) => Math.min(width, count - i);
    for (let i = 0; i < count; i++) {
      const row = i * width;
      if (held(i) || !(band[row] > 0)) band[row] = Infinity;
      for (let j = 1, reach = reachOf(i); j < reach; j++) {
        const factor = band[row + j] / band[row];
        pulls[i + j] -= factor * pulls[i];
        for (let k = j; k < reach; k++) band[(i + j) * width + k - j] -= factor * band[row + k];
      }
    }
    for (let i = count - 1; i >= 0; i--) {
      for (let j = reachOf(i) - 1; j > 0; j--) pulls[i] -= band[i * width + j] * pulls[i + j];
      pulls[i] /= band[i * width];
    }
    return pulls;
  }
}
