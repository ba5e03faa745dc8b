// Finds the strips of two spans that may lie over one another, from their centre lines alone.
import { PLAN } from '../plan/plan.ts';
import { reachBetween } from '../plan/reach.ts';
import type { Place, Span } from '../span.ts';
import { floorBetween, sectionLengthOf } from '../walk.ts';
import { type Ball, Balls } from './balls.ts';
import { lengthOf } from './strips.ts';

/**
 * Track that is nearer than this many reaches along the way is the same stretch of road: where it overlaps
 * itself it has a fold, not a crossing.
 */
const SAME_STRETCH = 4;

function sameStretchLength(a: Span, b: Span): number {
  return SAME_STRETCH * Math.max(reachBetween(a.from, a.to), reachBetween(b.from, b.to));
}

function distanceAlong(from: Place, to: Place, limit: number): number {
  if (from.span === to.span) {
    return Math.abs(to.section - from.section) * sectionLengthOf(from.span);
  }
  const rest = (from.span.sections - from.section) * sectionLengthOf(from.span);
  return rest + floorBetween(from.span, to.span, limit) + to.section * sectionLengthOf(to.span);
}

export function onSameStretch(a: Place, b: Place): boolean {
  const limit = sameStretchLength(a.span, b.span);
  // Neighbours are one stretch however long they are.
  const reach = limit + Math.max(lengthOf(a), lengthOf(b));
  return distanceAlong(a, b, limit) <= reach || distanceAlong(b, a, limit) <= reach;
}

/** Whether `b` follows closely on `a` and runs the same way. Nearly all touching boxes are such neighbours. */
function runsOnTo(a: Span, b: Span): boolean {
  let alignment = 0;
  for (let i = 0; i < 3; i++)
    alignment += a.plan[a.at + PLAN.START_FORWARD + i] * b.plan[b.at + PLAN.END_FORWARD + i];
  return alignment > -0.5 && (a.next === b || floorBetween(a, b, sameStretchLength(a, b)) < Infinity);
}

/** False for a gap, and for neighbours. */
export function mayOverlap(a: Span, b: Span): boolean {
  return !(a.isGap || b.isGap || (b.next === a ? runsOnTo(b, a) : runsOnTo(a, b) || runsOnTo(b, a)));
}

/** Sections of two spans, at which strips may start. */
export interface Seam {
  readonly first: readonly number[];
  readonly second: readonly number[];
}

export const NO_SEAM: Seam = { first: [], second: [] };

export function isOnSeam({ first, second }: Seam, a: Place, b: Place): boolean {
  return first.includes(a.section) || second.includes(b.section);
}

const [ballsOfA, ballsOfB] = [new Balls(), new Balls()];

type Visit = (a: Place, b: Place) => void;

/** Visits the pairs of strips, one of each span, whose floors may come within `gap` of each other. */
export function forNearStrips(a: Span, b: Span, gap: number, visit: Visit): void {
  if (mayOverlap(a, b)) forNearStripsOff(NO_SEAM, a, b, gap, visit);
}

/** The same for spans that may overlap, less the strips on `seam`. `visit` must not start another such search. */
export function forNearStripsOff(seam: Seam, a: Span, b: Span, gap: number, visit: Visit): void {
  const reach = reachBetween(a.from, a.to) + reachBetween(b.from, b.to) + gap;
  halve({ a, b, reach, visit }, ballsOfA.roundAll(a, seam.first), ballsOfB.roundAll(b, seam.second));
}

/** `reach` is how far apart the two centre lines may be. */
function halve(search: { a: Span; b: Span; reach: number; visit: Visit }, first: Ball, second: Ball): void {
  if (first.leftOut || second.leftOut) return;
  const apart = search.reach + first.radius + second.radius;
  const x = first.x - second.x;
  const y = first.y - second.y;
  const z = first.z - second.z;
  if (x * x + y * y + z * z > apart * apart) return;
  if (first.strips > Math.max(1, second.strips - 1)) {
    halve(search, ballsOfA.earlyHalf(first), second);
    halve(search, ballsOfA.lateHalf(first), second);
  } else if (second.strips > 1) {
    halve(search, first, ballsOfB.earlyHalf(second));
    halve(search, first, ballsOfB.lateHalf(second));
  } else
    search.visit({ span: search.a, section: first.section }, { span: search.b, section: second.section });
}
