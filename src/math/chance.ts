/** Scatters the bits of a whole number. */
function stir(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return twice ^ (twice >>> 15);
}

const STRIDE = 0x9e3779b9;
const RANGE = 2 ** 32;

/** A seed made from another and a whole number, unrelated to both. */
export function branchSeed(seed: number, branch: number): number {
  return stir(stir(stir(seed) + Math.floor(branch / RANGE) + STRIDE) + (branch % RANGE));
}

/** Numbers that look random and follow from a seed, by whole-number arithmetic that every engine does alike. */
export class Chance {
  /** A field that starts as a number is changed in place. A constructor's own would put each new seed on the heap. */
  seed = 0;

  constructor(seed: number) {
    this.seed = seed;
  }

  /** From 0 up to 1. */
  share(): number {
    this.seed = (this.seed + STRIDE) | 0;
    return (stir(this.seed) >>> 0) / RANGE;
  }

  /** Bell-shaped about 0, with a standard deviation of 1, and never beyond 3. */
  deviate(): number {
    return 2 * (this.share() + this.share() + this.share()) - 3;
  }
}
