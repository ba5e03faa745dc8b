import { vec3d } from 'wgpu-matrix';
import { InputError } from '../layout/input-error.ts';
import { BySpan } from './by-span.ts';
import type { Junction } from './joins/junction.ts';
import { RING } from './rings/ring-layout.ts';
import { baseRingValue } from './rings/rings.ts';
import type { Place, Span } from './span.ts';

/** The part of a span that a lap drives, in sections. A gap is one leg, from 0 to 0. */
export interface Leg {
  readonly span: Span;
  readonly from: number;
  readonly to: number;
  /** Distance from the start line to the leg's start. */
  readonly distance: number;
  readonly length: number;
}

/** The way round from the start line, or, if there is none, as far as the track goes. */
export interface Lap {
  readonly legs: readonly Leg[];
  readonly closed: boolean;
  /** A jump counts as its chord, a teleporter as 0. */
  readonly length: number;
}

interface Attempt {
  readonly entry: Place;
  /** The attempt that this one forks from, how many of its stretches come first, and where it leaves. */
  readonly fork: { readonly parent: Attempt; readonly stretches: number; readonly section: number } | null;
  /** Their distances and lengths are filled in once they are known to be the lap. */
  readonly stretches: { -readonly [Key in keyof Leg]: Leg[Key] }[];
}

/** The cosine of 135°. A lane that meets the track more sharply at both ends is drawn backwards. */
const BACKWARDS = -0.7;

/** The cosine of the turn that a craft makes at a junction, to follow the direction of both routes. */
export function alignmentOf({ branch, host }: Junction): number {
  return vec3d.dot(baseRingValue(branch, RING.FORWARD), baseRingValue(host, RING.FORWARD));
}

export function lengthOf({ span, from, to }: Pick<Leg, 'span' | 'from' | 'to'>): number {
  return span.isGap ? span.length : (span.length * (to - from)) / span.sections;
}

function toLap(last: Attempt, closed: boolean): Lap {
  let stretches = last.stretches;
  for (let { fork } = last; fork; fork = fork.parent.fork) {
    const before = fork.parent.stretches.slice(0, fork.stretches);
    before[before.length - 1] = { ...before[before.length - 1], to: fork.section };
    stretches = before.concat(stretches);
  }
  let distance = 0;
  for (const leg of stretches) {
    leg.distance = distance;
    leg.length = lengthOf(leg);
    distance += leg.length;
  }
  return { legs: stretches, closed, length: distance };
}

/**
 * Follows the track from `start` through links and merges. Forks are taken only if the lap cannot close
 * without them, and then as few as will do. A lane that is drawn backwards closes no lap.
 */
export function findLap(start: Span | undefined, junctions: readonly Junction[]): Lap {
  if (!start) return { legs: [], closed: false, length: 0 };
  const merges = new Map<Span, Junction>();
  const forks = new Map<Span, Junction[]>();
  for (const junction of junctions) {
    const { end, branch, host } = junction;
    if (end === 'exit') merges.set(branch.span, junction);
    else forks.set(host.span, [...(forks.get(host.span) ?? []), junction]);
  }
  const isBackwards = (fork: Junction) => {
    if (alignmentOf(fork) > BACKWARDS) return false;
    const lane = new Set([fork.branch.span]);
    for (const span of lane) if (span.next) lane.add(span.next);
    const merge = merges.get([...lane][lane.size - 1]);
    return merge !== undefined && alignmentOf(merge) <= BACKWARDS;
  };
  const joined = new Set([start, ...junctions.flatMap(({ branch, host }) => [branch.span, host.span])]);
  /** The earliest section at which each span has been entered, of those where two ways can meet. */
  const entered = new Map<Span, number>();
  const attempts: Attempt[] = [{ entry: { span: start, section: 0 }, fork: null, stretches: [] }];
  for (const attempt of attempts) {
    for (let place: Place | undefined = attempt.entry; place; ) {
      let { span, section }: Place = place;
      for (; span.index > 0 && span.next && !joined.has(span); span = span.next)
        attempt.stretches.push({ span, from: 0, to: span.sections, distance: 0, length: 0 });
      if (span === start && section === 0 && entered.size > 0) return toLap(attempt, true);
      const known = entered.get(span);
      if (known !== undefined && known <= section) break;
      entered.set(span, section);
      attempt.stretches.push({ span, from: section, to: known ?? span.sections, distance: 0, length: 0 });
      for (const junction of forks.get(span) ?? []) {
        const { branch, host } = junction;
        if (host.section < section || host.section >= (known ?? Infinity) || isBackwards(junction)) continue;
        const fork = { parent: attempt, stretches: attempt.stretches.length, section: host.section };
        attempts.push({ entry: branch, fork, stretches: [] });
      }
      if (known !== undefined) break;
      place = span.next ? { span: span.next, section: 0 } : merges.get(span)?.host;
    }
  }
  return toLap(attempts[0], false);
}

const legsBySpan = new WeakMap<Lap, BySpan>();

/** In the lap's order. It may take a span more than once, in parts. */
export function legsOn(lap: Lap, span: Span): Leg[] {
  const { legs } = lap;
  let bySpan = legsBySpan.get(lap);
  if (!bySpan) {
    bySpan = new BySpan(legs.length, (index) => legs[index].span);
    legsBySpan.set(lap, bySpan);
  }
  return bySpan.itemsOn(span).map((index) => legs[index]);
}

/** The place at a distance along the lap. In a gap, `section` is the fraction of the way across. */
export function placeOnLap({ legs }: Lap, distance: number): Place {
  if (legs.length === 0)
    throw new InputError('there is no place on the lap: no track leads on from the start');
  let [low, high] = [0, legs.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (legs[middle].distance <= distance) low = middle;
    else high = middle - 1;
  }
  const { span, from, to, length } = legs[low];
  const fraction = length > 0 ? Math.min(1, Math.max(0, (distance - legs[low].distance) / length)) : 0;
  return { span, section: span.isGap ? fraction : from + (to - from) * fraction };
}
