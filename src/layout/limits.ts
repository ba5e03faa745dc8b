import { InputError } from './input-error.ts';
import type { Limits } from './key-kinds.ts';

export const LIMITS = {
  nodes: 100_000,
  sections: 1_000_000,
  routes: 1_000,
  zones: 1_000,
  /** On one span. */
  pads: 1_000,
  /** In a blockout. */
  triangles: 500_000,
  vertices: 1_500_000,
  /** Of a blockout's vertex, in its file's units, which may be millimetres. */
  meshCoordinate: 100_000_000,
  coordinate: 100_000,
  fileBytes: 64 * 1024 * 1024,
  /** Degrees of tilt, tangent yaw and pitch: a hundred turns. */
  angle: 36_000,
  tangentDistance: 20,
  extent: 1_000,
  smoothing: 1_000,
  junctionThreshold: 1_000,
  shortestSection: 0.01,
  longestSection: 1_000,
  /** Any zone setting or ship stat. */
  setting: 1_000_000,
} as const;

/** Units: editing takes no floor, zone or image below this. */
export const SMALLEST_SIZE = 0.1;
/** Editing takes no multiplier, and no ship's stat, above so many times the usual. */
export const MOST_TIMES = 100;

export const withCommas = (value: number): string => value.toLocaleString('en-US');

/** To three significant figures. */
export const describeFigure = (value: number): string =>
  value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

/** The complaint, if there is one. It also refuses NaN, which fails every comparison. */
export function outOfRange(what: string, value: number, limits: Limits): string | undefined {
  if (value >= limits[0] && value <= limits[1]) return undefined;
  return `${what} is ${value}; it must be from ${limits.map(withCommas).join(' to ')}`;
}

export function checkRange(what: string, value: number, limits: Limits): void {
  const complaint = outOfRange(what, value, limits);
  if (complaint) throw new InputError(complaint);
}

export function checkWhole(what: string, value: number, limits: Limits): void {
  checkRange(what, value, limits);
  if (!Number.isInteger(value)) throw new InputError(`${what} is ${value}; it must be a whole number`);
}

export function checkChoice(what: string, value: unknown, choices: readonly unknown[]): void {
  if (!choices.includes(value))
    throw new InputError(`${what} is ${value}; it must be one of ${choices.join(', ')}`);
}

/** `what` is a plural, such as "nodes". */
export function checkAtMost(what: string, count: number, most: number): void {
  if (count > most)
    throw new InputError(`${withCommas(count)} ${what} are too many; the limit is ${withCommas(most)}`);
}

export function checkCount(what: 'nodes' | 'sections' | 'routes' | 'zones', count: number): void {
  checkAtMost(what, count, LIMITS[what]);
}
