import { cos, exp, sin, TURN } from './repeatable.ts';
import { smoothStep } from './scalar.ts';

type Curve = (x: number) => number;

function bounceOut(x: number): number {
  const arc = (centre: number, floor: number) => 7.5625 * (x - centre) * (x - centre) + floor;
  if (x < 1 / 2.75) return arc(0, 0);
  if (x < 2 / 2.75) return arc(1.5 / 2.75, 0.75);
  if (x < 2.5 / 2.75) return arc(2.25 / 2.75, 0.9375);
  return arc(2.625 / 2.75, 0.984375);
}

/** Doubles ten times over the range, scaled to start at exactly 0. */
const exponential: Curve = (x) => (exp(10 * Math.LN2 * x) - 1) / 1023;

/** Each family's "in" curve; "out" and "in-out" are its reflections. */
const FAMILIES = {
  quad: (x) => x * x,
  cubic: (x) => x * x * x,
  quart: (x) => x * x * x * x,
  quint: (x) => x * x * x * x * x,
  sine: (x) => 1 - cos((x * TURN) / 4),
  expo: exponential,
  circ: (x) => 1 - Math.sqrt(Math.max(0, 1 - x * x)),
  back: (x) => x * x * (2.70158 * x - 1.70158),
  elastic: (x) => exponential(x) * sin(3.25 * TURN * x),
  bounce: (x) => 1 - bounceOut(1 - x),
} satisfies Record<string, Curve>;

export type Easing =
  'linear' | 'smoothStep' | 'smootherStep' | `${keyof typeof FAMILIES}${'In' | 'Out' | 'InOut'}`;

const CURVES = Object.fromEntries<Curve>([
  ['linear', (x) => x],
  ['smoothStep', smoothStep],
  ['smootherStep', (x) => x * x * x * (x * (6 * x - 15) + 10)],
  ...Object.entries<Curve>(FAMILIES).flatMap(([family, curve]): [string, Curve][] => [
    [`${family}In`, curve],
    [`${family}Out`, (x) => 1 - curve(1 - x)],
    [`${family}InOut`, (x) => (x < 0.5 ? curve(2 * x) / 2 : 1 - curve(2 - 2 * x) / 2)],
  ]),
]) as Record<Easing, Curve>;

/** Three plain ones, then in, out and in-out of each family. */
export const EASINGS = Object.keys(CURVES) as Easing[];

/** How far "back" and "elastic" stray outside 0 to 1, at most. */
export const EASING_OVERSHOOT = 0.4;

export function ease(easing: Easing, fraction: number): number {
  if (fraction <= 0) return 0;
  return fraction >= 1 ? 1 : CURVES[easing](fraction);
}

/** The easing that gives the same shape when its span is travelled the other way. */
export function reverseEasing(easing: Easing): Easing {
  if (easing.endsWith('InOut')) return easing;
  return easing.replace(/(In|Out)$/, (way) => (way === 'In' ? 'Out' : 'In')) as Easing;
}
