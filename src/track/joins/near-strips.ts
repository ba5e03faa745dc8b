// Finds the strips of two spans that may lie over one another, from their centre lines alone.
import { CentreLine } from '../plan/centre-line.ts';
import { PLAN } from '../plan/plan.ts';
import { reachBetween } from '../plan/plan-spans.ts';
import type { Place, Span } from '../span.ts';
import { floorBetween, sectionLengthOf } from '../walk.ts';
import { countStrips, lengthOf, ringOfStrip } from './strips.ts';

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

const BALL = { CENTRE: 0, RADIUS: 3, VISIT: 4 };
const BALL_SIZE = 5;

/** Balls round a span's centre line: round all its strips, each half of them, and so on. Each is worked out once. */
class Balls {
  values = new Float64Array(0);
  strips = 0;
  private readonly line = new CentreLine();
  /** Marks the balls that are this span's, so that none need be cleared. */
  private visit = 0;
  /** How many of the strips before each are left out, if any is. */
  private readonly leftOutBefore = [0];
  private anyLeftOut = false;

  startOn(span: Span, leftOut: readonly number[]): void {
    this.line.read(span.plan, span.at);
    this.strips = countStrips(span);
    this.visit++;
    if (this.values.length < 2 * this.strips * BALL_SIZE)
      this.values = new Float64Array(4 * this.strips * BALL_SIZE);
    this.anyLeftOut = leftOut.length > 0;
    if (!this.anyLeftOut) return;
    for (let strip = 0; strip < this.strips; strip++)
      this.leftOutBefore[strip + 1] =
        this.leftOutBefore[strip] + (leftOut.includes(ringOfStrip(span, strip, this.strips)) ? 1 : 0);
  }

  areLeftOut(from: number, to: number): boolean {
    return this.anyLeftOut && this.leftOutBefore[to] - this.leftOutBefore[from] === to - from;
  }

  /** Where the ball round the strips `from` to `to` lies in `values`. */
  round(span: Span, from: number, to: number): number {
    // A row of strips is known by where it is halved, and a single strip by its middle.
    const at = (to - from > 1 ? (from + to) & ~1 : from + to) * BALL_SIZE;
    if (this.values[at + BALL.VISIT] !== this.visit) this.write(span, from, to, at);
    return at;
  }

  private write(span: Span, from: number, to: number, at: number): void {
    const { line, values, strips } = this;
    const first = ringOfStrip(span, from, strips);
    const last = ringOfStrip(span, to, strips);
    line.writePosition(line.parameterAt((first + last) / 2 / span.sections), values, at + BALL.CENTRE);
    values[at + BALL.RADIUS] = ((last - first) * sectionLengthOf(span)) / 2;
    values[at + BALL.VISIT] = this.visit;
  }
}

const [ballsOfA, ballsOfB] = [new Balls(), new Balls()];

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

interface Search {
  readonly a: Span;
  readonly b: Span;
  /** How far apart the two centre lines may be. */
  readonly reach: number;
  readonly visit: (a: Place, b: Place) => void;
}

/**
 * Visits the pairs of strips, one of each span, whose floors may come within `gap` of each other, but for those on
 * `seam`. `visit` must not start another such search.
 */
export function forNearStrips(a: Span, b: Span, gap: number, visit: Search['visit'], seam = NO_SEAM): void {
  if (!mayOverlap(a, b)) return;
  ballsOfA.startOn(a, seam.first);
  ballsOfB.startOn(b, seam.second);
  const reach = reachBetween(a.from, a.to) + reachBetween(b.from, b.to) + gap;
  halve({ a, b, reach, visit }, 0, ballsOfA.strips, 0, ballsOfB.strips);
}

function halve(search: Search, fromA: number, toA: number, fromB: number, toB: number): void {
  const { a, b } = search;
  if (ballsOfA.areLeftOut(fromA, toA) || ballsOfB.areLeftOut(fromB, toB)) return;
  const i = ballsOfA.round(a, fromA, toA);
  const j = ballsOfB.round(b, fromB, toB);
  const first = ballsOfA.values;
  const second = ballsOfB.values;
  const apart = search.reach + first[i + BALL.RADIUS] + second[j + BALL.RADIUS];
  const x = first[i] - second[j];
  const y = first[i + 1] - second[j + 1];
  const z = first[i + 2] - second[j + 2];
  if (x * x + y * y + z * z > apart * apart) return;
  if (toA - fromA > Math.max(1, toB - fromB - 1)) {
    halve(search, fromA, (fromA + toA) >> 1, fromB, toB);
    halve(search, (fromA + toA) >> 1, toA, fromB, toB);
  } else if (toB - fromB > 1) {
    halve(search, fromA, toA, fromB, (fromB + toB) >> 1);
    halve(search, fromA, toA, (fromB + toB) >> 1, toB);
  } else {
    search.visit(
      { span: a, section: ringOfStrip(a, fromA, ballsOfA.strips) },
      { span: b, section: ringOfStrip(b, fromB, ballsOfB.strips) },
    );
  }
}
