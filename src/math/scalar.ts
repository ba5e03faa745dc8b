/** Multiply degrees by this to get radians. */
export const DEGREE = Math.PI / 180;

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : Math.min(value, high);
}

export function lerp(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}

/** Rises from 0 to 1 with level ends; flat outside that range. */
export function smoothStep(fraction: number): number {
  const x = clamp(fraction, 0, 1);
  return x * x * (3 - 2 * x);
}

/** `angle` plus the whole turns that bring it nearest `target`. `turn` is 360 or 2π. */
export function nearestTurn(angle: number, target: number, turn = 360): number {
  return angle + turn * Math.round((target - angle) / turn);
}

/** Moves exponentially towards `target`; stable at any rate. */
export function approach(value: number, target: number, rateByStep: number): number {
  if (value === target) return target;
  const next = value + ((target - value) * rateByStep) / (1 + rateByStep);
  return Math.abs(target - next) < 1e-9 ? target : next;
}

/** From 0 up to `period`, also for a value below 0. */
export function modulo(value: number, period: number): number {
  return value - period * Math.floor(value / period);
}
