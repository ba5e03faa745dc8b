// Math.sin, pow, exp and their kin differ between JavaScript engines in the last bit. These use only
// + - * / and sqrt, which IEEE 754 fixes, so whatever feeds the simulation repeats bit for bit everywhere.

export const TURN = 2 * Math.PI;
const QUARTER_TURN = Math.PI / 2;

export function sin(radians: number): number {
  let x = radians - TURN * Math.round(radians / TURN);
  if (x > QUARTER_TURN) x = Math.PI - x;
  else if (x < -QUARTER_TURN) x = -Math.PI - x;
  // Taylor series to x^19, nested; the first term left out is below 3e-16.
  const s = x * x;
  let sum = 1 - s * (1 / 342);
  sum = 1 - s * (1 / 272) * sum;
  sum = 1 - s * (1 / 210) * sum;
  sum = 1 - s * (1 / 156) * sum;
  sum = 1 - s * (1 / 110) * sum;
  sum = 1 - s * (1 / 72) * sum;
  sum = 1 - s * (1 / 42) * sum;
  sum = 1 - s * (1 / 20) * sum;
  return x * (1 - s * (1 / 6) * sum);
}

export function cos(radians: number): number {
  return radians === 0 ? 1 : sin(radians + QUARTER_TURN);
}

/** For |x| ≤ 1. Halving the angle twice makes the series converge in a dozen terms. */
function atanOfFraction(x: number): number {
  const half = x / (1 + Math.sqrt(1 + x * x));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  const square = quarter * quarter;
  let sum = 0;
  for (let n = 21; n > 0; n -= 2) sum = 1 / n - square * sum;
  return 4 * quarter * sum;
}

export function atan2(y: number, x: number): number {
  if (x === 0 && y === 0) return 0;
  if (Math.abs(y) > Math.abs(x)) return (y > 0 ? QUARTER_TURN : -QUARTER_TURN) - atanOfFraction(x / y);
  const angle = atanOfFraction(y / x);
  if (x > 0) return angle;
  return y < 0 ? angle - Math.PI : angle + Math.PI;
}

/** Arguments beyond ±1, which rounding produces, count as ±1. */
export function asin(x: number): number {
  return atan2(x, Math.sqrt(Math.max(0, 1 - x * x)));
}

export function acos(x: number): number {
  return QUARTER_TURN - asin(x);
}

export function exp(x: number): number {
  let small = Math.max(-746, Math.min(710, x));
  let halvings = 0;
  for (; Math.abs(small) > 0.25; halvings++) small /= 2;
  let sum = 1;
  for (let n = 12; n > 0; n--) sum = 1 + (small / n) * sum;
  for (; halvings > 0; halvings--) sum *= sum;
  return sum;
}

export function hypot(x: number, y: number, z = 0): number {
  return Math.sqrt(x * x + y * y + z * z);
}
