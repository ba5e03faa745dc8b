// How far a span lies from the track that it replaces: its centre line, its floor's edges and its walls' tops.
import { vec3d } from 'wgpu-matrix';
import { clamp } from '../../math/scalar.ts';
import { CrossSection } from '../../track/rings/cross-section.ts';
import type { Span } from '../../track/span.ts';
import type { Station } from './draft.ts';

/** Of an allowance. The rest is for what lies between the cross-sections that are compared. */
export const USABLE = 0.97;

/** A thorough look takes a cross-section a unit, and between these many of each old span: twice that of a taper. */
const [FEWEST_CUTS, MOST_CUTS] = [6, 64];
const GLANCES = 10;
const PROJECTION_STEPS = 5;
/** Units along the track within which two points are abreast. */
const ABREAST = 0.01;

/** The cosine of 30°. However wide the tolerance, the floor leans no further from the old, so that no roll is lost. */
const LEAST_UPRIGHT = 0.866;
const EDGES = ['left', 'right', 'leftTop', 'rightTop'] as const;

export interface Stray {
  /** The farthest, in units. */
  units: number;
  /** The worst, as a share of what is allowed there. */
  share: number;
}

/** Is shown each pair of cross-sections, and how far along the new span they are. */
export type Visit = (was: CrossSection, is: CrossSection, fraction: number, allowance: number) => void;

const [was, is, further] = [new CrossSection(), new CrossSection(), new CrossSection()];

function aheadOf(own: Float64Array, forward: Float64Array, point: Float64Array): number {
  return (
    (point[0] - own[0]) * forward[0] + (point[1] - own[1]) * forward[1] + (point[2] - own[2]) * forward[2]
  );
}

/** Leaves in `is` the cross-section through the centre of `was`. */
function project(span: Span, guess: number): number {
  for (let step = 1, fraction = clamp(guess, 0, 1); ; step++) {
    is.cut(span, fraction);
    const ahead = aheadOf(is.centre, is.forward, was.centre);
    if (Math.abs(ahead) < ABREAST || step === PROJECTION_STEPS) return fraction;
    fraction = clamp(fraction + ahead / span.length, 0, 1);
  }
}

/**
 * A point that only slides along its edge has not moved, unless the floor `ends` there. No care is taken over a miss that
 * is less than `known`.
 */
function missOf(span: Span, fraction: number, ends: boolean, known: number): number {
  let most = vec3d.distSq(was.centre, is.centre);
  for (const edge of EDGES) {
    const point = was[edge];
    let [ring, at] = [is, fraction];
    let ahead = ends ? 0 : aheadOf(is[edge], is.forward, point);
    const matters = vec3d.distSq(point, is[edge]) > known * known;
    for (let step = 1; matters && step < PROJECTION_STEPS && Math.abs(ahead) > ABREAST; step++) {
      at = clamp(at + ahead / span.length, 0, 1);
      ring = further.cut(span, at);
      ahead = aheadOf(ring[edge], ring.forward, point);
      if (at === 0 || at === 1) break;
    }
    most = Math.max(most, vec3d.distSq(point, ring[edge]) - ahead * ahead);
  }
  return Math.sqrt(most);
}

const isMissing = (span: Span | null) => !span || span.isGap;

/** `cutsOf` gives the first fraction of an old span to look at, and the step to the next. */
function compare(
  span: Span,
  stretch: readonly Station[],
  length: number,
  cutsOf: (old: Span, run: number) => readonly [first: number, step: number],
  limit: number,
  visit?: Visit,
): Stray {
  const stray = { units: 0, share: 0 };
  if (span.isGap) return stray;
  let [run, lastRun, fraction] = [0, 0, 0];
  for (const station of stretch) {
    const old = station.span as Span;
    const [first, step] = cutsOf(old, run);
    for (let at = first; at < 1 + 1e-9 && old.length > 0; at += step) {
      was.cut(old, at);
      const here = run + at * old.length;
      fraction = project(span, fraction + (here - lastRun) / length);
      lastRun = here;
      const ends = (at === 0 && isMissing(old.previous)) || (at > 1 - 1e-9 && isMissing(old.next));
      const units = missOf(span, fraction, ends, visit ? Infinity : stray.share * station.allowance);
      const alike = vec3d.dot(was.up, is.up) > LEAST_UPRIGHT && units < Infinity;
      stray.units = Math.max(stray.units, units);
      stray.share = Math.max(stray.share, alike ? units / station.allowance : Infinity);
      if (stray.share > limit) return stray;
      visit?.(was, is, fraction, station.allowance);
    }
    run += old.length;
  }
  return stray;
}

export const lengthOf = (stretch: readonly Station[]): number =>
  stretch.reduce((sum, { span }) => sum + (span as Span).length, 0);

/** It stops once the share is past `limit`. */
export function strayOf(span: Span, stretch: readonly Station[], limit = Infinity): Stray {
  const cutsOf = ({ length, from, to }: Span) => {
    const cuts = clamp(Math.ceil(length), FEWEST_CUTS, MOST_CUTS);
    return [0, 1 / (from.shape === to.shape ? cuts : 2 * cuts)] as const;
  };
  return compare(span, stretch, lengthOf(stretch), cutsOf, limit);
}

/** The share at a few even places, which is enough to fit by. */
export function glanceAt(span: Span, stretch: readonly Station[], limit: number, visit: Visit): number {
  const length = lengthOf(stretch);
  const gap = length / GLANCES;
  const cutsOf = (old: Span, run: number) =>
    [((Math.ceil(run / gap - 0.5) + 0.5) * gap - run) / old.length, gap / old.length] as const;
  return compare(span, stretch, length, cutsOf, limit, visit).share;
}
