// A smooth series of numbers as a few small integers. Its ends come first, then its middle, then the middles of the
// halves, and so on. Each is guessed from those before it, and only a guess that is too far out is corrected.

/**
 * Corrections are text, which compresses better than a list does. Each is the number of guesses that stand, if any do,
 * and then the steps by which the next is out: `a` to `z` up, `A` to `Z` down, and more than that in brackets.
 */
const CORRECTION = /(\d{0,6})(?:([a-zA-Z])|\((-?\d{1,15})\))/gy;
const LETTERS = 'ZYXWVUTSRQPONMLKJIHGFEDCBA abcdefghijklmnopqrstuvwxyz';
const NO_STEP = LETTERS.indexOf(' ');

/** The value at `at` of the polynomial through the values at the `known` places. */
function guess(values: Float64Array, known: readonly number[], at: number): number {
  let sum = 0;
  for (const place of known) {
    let weight = 1;
    for (const other of known) if (other !== place) weight *= (at - other) / (place - other);
    sum += weight * values[place];
  }
  return sum;
}

/** The writer and the reader both build the series by this. `stride` is how far its known neighbours are. */
function build(
  count: number,
  correct: (guessed: number, at: number, stride: number) => number,
): Float64Array {
  const values = new Float64Array(count);
  const last = count - 1;
  values[0] = correct(0, 0, count);
  values[last] = correct(values[0], last, count);
  for (let stride = 1 << (31 - Math.clz32(last)); stride >= 1; stride >>= 1) {
    for (let at = stride; at < last; at += 2 * stride) {
      const near = [-3, -1, 1, 3].map((strides) => Math.min(at + strides * stride, last));
      const known = near.filter((place, index) => place >= 0 && place !== near[index - 1]);
      values[at] = correct(guess(values, known, at), at, stride);
    }
  }
  return values;
}

/** Every value comes back within a `step`. There must be two or more. */
export function correctionsOf(values: ArrayLike<number>, step: number): string {
  let corrections = '';
  let standing = 0;
  build(values.length, (guessed, at, stride) => {
    const miss = (values[at] - guessed) / step;
    // A correction among close neighbours shows as a twitch, so those that lie far apart are kept truer.
    const steps = Math.abs(miss) > (stride > 4 ? 0.75 : 1) ? Math.round(miss) : 0;
    if (steps !== 0) corrections += `${standing || ''}${LETTERS[NO_STEP + steps] ?? `(${steps})`}`;
    standing = steps === 0 ? standing + 1 : 0;
    return guessed + steps * step;
  });
  return corrections;
}

export function seriesFrom(corrections: string, count: number, step: number): Float64Array {
  const steps = new Float64Array(count);
  let turn = 0;
  for (const [, standing, letter, many] of corrections.matchAll(CORRECTION)) {
    turn += Number(standing);
    steps[turn++] = letter ? LETTERS.indexOf(letter) - NO_STEP : Number(many);
  }
  turn = 0;
  return build(count, (guessed) => guessed + steps[turn++] * step);
}
