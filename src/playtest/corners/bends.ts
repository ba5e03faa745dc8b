// Which steps of the lap make up its corners.
import { clamp, DEGREE, modulo } from '../../math/scalar.ts';
import type { Step } from './turning.ts';

/** Steps in a row that turn one way. On a circuit the indices may run on past the last step. */
export interface Bend {
  readonly first: number;
  readonly last: number;
  /** 1 to the right, −1 to the left. */
  readonly sign: number;
}

/** Curvature is a mean over this distance each way, which hides the ripple from span to span. */
const SMOOTHING = 4;
/** A curve that is nowhere tighter than this is a straight to drive. */
const WIDEST_RADIUS = 300;
const LEAST_ANGLE = 18 * DEGREE;
/** Added for each end at which a curve runs on into a tighter corner, of which it may be only the flank. */
const FLANK_ANGLE = 25 * DEGREE;
/** A corner ends where it opens out to this radius, kept to between these multiples of its own. */
const OPEN_RADIUS = 160;
const [LEAST_OPENING, MOST_OPENING] = [2, 5];
/** It is one corner with two apexes if it takes up again within this share of its radius, kept to these distances. */
const LULL_SHARE = 0.6;
const [SHORTEST_LULL, LONGEST_LULL] = [6, 20];
/** A turn the other way ends it at once. */
const TURNED_BACK = 4 * DEGREE;
/** A lap that never stops turning is one corner, unless its tightest part is this many times as tight as its slackest. */
const UNEVEN = 2;

export class Road {
  /** Radians a unit at each step, smoothed. */
  readonly curvatures: number[];

  constructor(
    readonly steps: readonly Step[],
    readonly closed: boolean,
  ) {
    this.curvatures = steps.map((_, i) => this.meanAbout(i));
  }

  wrap(index: number): number {
    return modulo(index, this.steps.length);
  }

  at(index: number): Step {
    return this.steps[this.wrap(index)];
  }

  /** Whether a craft flies between a step and the next in a direction, 1 or −1. */
  leadsOn(index: number, way: number): boolean {
    const later = Math.max(index, index + way);
    return (this.closed || (later > 0 && later < this.steps.length)) && !this.at(later).teleported;
  }

  private meanAbout(index: number): number {
    let { turn, length } = this.at(index);
    const reach = SMOOTHING - length / 2;
    for (const way of [1, -1]) {
      for (let i = index, left = reach; left > 0 && this.leadsOn(i, way); i += way) {
        const step = this.at(i + way);
        const taken = Math.min(left, step.length);
        turn += (step.turn * taken) / step.length;
        length += taken;
        left -= taken;
      }
    }
    return turn / length;
  }
}

/** The curvature at which a corner with this greatest curvature has eased off, with the same sign. */
type Easing = (curvature: number) => number;

const openingOut: Easing = (curvature) =>
  curvature / clamp(OPEN_RADIUS * Math.abs(curvature), LEAST_OPENING, MOST_OPENING);

/** How many steps on from a peak its corner goes, of at most `room`: as far as gains the most turn over easing off. */
function reachOf(
  road: Road,
  peak: number,
  way: number,
  room: number,
  taken: Int8Array,
  eased: number,
): number {
  const curvature = road.curvatures[peak];
  const longestLull = clamp(LULL_SHARE / Math.abs(curvature), SHORTEST_LULL, LONGEST_LULL);
  let [reach, gain, lull, back] = [0, 0, 0, 0];
  for (let n = 1; n <= room && lull < longestLull && back < TURNED_BACK; n++) {
    const index = peak + way * n;
    if (!road.leadsOn(index - way, way) || taken[road.wrap(index)]) break;
    const { turn, length } = road.at(index);
    gain += Math.sign(curvature) * (turn - eased * length);
    back = Math.max(0, back - Math.sign(curvature) * turn);
    lull += length;
    if (gain > 0) [reach, gain, lull] = [n, 0, 0];
  }
  return reach;
}

function bendAbout(road: Road, peak: number, taken: Int8Array, easedFrom: Easing): Bend {
  const { length: count } = road.steps;
  const curvature = road.curvatures[peak];
  const sign = Math.sign(curvature);
  const eased = easedFrom(curvature);
  let last = peak + reachOf(road, peak, 1, count - 1, taken, eased);
  let first = peak - reachOf(road, peak, -1, count - 1 - (last - peak), taken, eased);
  // A lap that never stops turning is one corner, from line to line.
  if (last - first + 1 === count) return { first: 0, last: count - 1, sign };
  // Smoothing spreads a kink, so the peak itself may lie on the straight beside it.
  const isEased = (i: number) => road.at(i).turn / road.at(i).length / eased < 1;
  while (first < last && isEased(first)) first++;
  while (first < last && isEased(last)) last--;
  return { first: road.wrap(first), last: road.wrap(first) + last - first, sign };
}

/** The tightest place claims its corner first, so each is judged by its own radius and by nothing far away. */
function claimBends(road: Road, easedFrom: Easing): Bend[] {
  const { length: count } = road.steps;
  const tightness = (i: number) => Math.abs(road.curvatures[road.wrap(i)]);
  const isPeak = (i: number) =>
    tightness(i) * WIDEST_RADIUS > 1 &&
    [1, -1].every((way) => !road.leadsOn(i, way) || tightness(i) >= tightness(i + way));
  const peaks = [...road.steps.keys()].filter(isPeak).sort((a, b) => tightness(b) - tightness(a));
  /** The sign of the corner that holds each step. */
  const taken = new Int8Array(count);
  const runsInto = (end: number, way: number, sign: number) => {
    for (let i = end, gap = 0; gap < SMOOTHING && road.leadsOn(i, way); i += way) {
      if (taken[road.wrap(i + way)] === sign) return true;
      gap += road.at(i + way).length;
    }
    return false;
  };
  const bends: Bend[] = [];
  for (const peak of peaks) {
    if (taken[peak]) continue;
    const { first, last, sign } = bendAbout(road, peak, taken, easedFrom);
    let angle = 0;
    for (let i = first; i <= last; i++) angle += sign * road.at(i).turn;
    const flanks = Number(runsInto(first, -1, sign)) + Number(runsInto(last, 1, sign));
    if (angle < LEAST_ANGLE + flanks * FLANK_ANGLE) continue;
    for (let i = first; i <= last; i++) taken[road.wrap(i)] = sign;
    bends.push({ first, last, sign });
  }
  return bends.sort((a, b) => a.first - b.first);
}

export function bendsOf(road: Road): Bend[] {
  const bends = claimBends(road, openingOut);
  const [bend] = bends;
  if (!road.closed || !bend || bend.last - bend.first + 1 < road.steps.length) return bends;
  // An oval has no straight to end its corners, so they end halfway between its tightest and its slackest.
  const curvatures = road.curvatures.map((curvature) => bend.sign * curvature);
  const slackest = curvatures.reduce((a, b) => Math.min(a, b));
  const tightest = curvatures.reduce((a, b) => Math.max(a, b));
  if (slackest <= 0 || tightest < UNEVEN * slackest) return bends;
  const ends = claimBends(road, () => bend.sign * Math.sqrt(slackest * tightest));
  return ends.length > 0 ? ends : bends;
}
