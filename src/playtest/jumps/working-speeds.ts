// The take-off speeds that land. The search starts from the real flight, so the range cannot contradict it.
import type { Figures } from './figures.ts';
import { fliesTrue, type SpeedRange } from './jump-report.ts';

/** Take-offs are tried up to this multiple of the class's top speed, which only a zone lets it pass. */
const FASTEST_TAKE_OFF = 1.5;
/** Searches end within this many units a second. Speeds are shown in tenths, so it also keeps two of them apart. */
const PRECISION = 0.25;

/** The same take-off at another speed. */
export interface Retakes {
  retake(speed: number): Figures;
  lands(speed: number): boolean;
}

type Pace = 'too-slow' | 'right' | 'too-fast';

/** A slower craft passes under an obstacle, and has longer to steer. */
function paceOf({ faults, landed }: Figures): Pace {
  if (faults[0] === 'short') return 'too-slow';
  return fliesTrue({ faults, landed }) ? 'right' : 'too-fast';
}

/** A speed that works, between one that is too slow and one that is too fast. */
function findRight(paceAt: (speed: number) => Pace, slow: number, fast: number): number | null {
  if (fast - slow < PRECISION) return null;
  const middle = (slow + fast) / 2;
  const pace = paceAt(middle);
  if (pace === 'right') return middle;
  return pace === 'too-slow' ? findRight(paceAt, middle, fast) : findRight(paceAt, slow, middle);
}

/** Narrows in on where speeds stop working, from one that does to one that does not. */
function lastRight(works: (speed: number) => boolean, good: number, bad: number): number {
  while (Math.abs(good - bad) > PRECISION) {
    const middle = (good + bad) / 2;
    if (works(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

/** `real` is the flight at `speed`. */
export function workingSpeeds(
  real: Figures,
  speed: number,
  topSpeed: number,
  { retake, lands }: Retakes,
): SpeedRange | null {
  const paceAt = (tried: number) => paceOf(retake(tried));
  const limit = FASTEST_TAKE_OFF * Math.max(topSpeed, speed);
  const [own, atLimit] = [paceOf(real), paceAt(limit)];
  let right = own === 'right' ? speed : null;
  if (own === 'too-fast') right = findRight(paceAt, 0, speed);
  if (atLimit === 'right') right ??= limit;
  if (own === 'too-slow' && atLimit === 'too-fast') right = findRight(paceAt, speed, limit);
  if (right === null) return null;
  const isRight = (tried: number) => paceAt(tried) === 'right';
  const slowest = lastRight(lands, right, right > speed ? speed : 0);
  if (right < speed) return [slowest, lastRight(isRight, right, speed)];
  return [slowest, atLimit === 'right' ? Infinity : lastRight(isRight, right, limit)];
}
