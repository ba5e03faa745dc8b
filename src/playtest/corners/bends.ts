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
/** A corner lasts while it turns at this share of its greatest curvature. */
const EASED = 0.2;
/** It is one corner with two apexes if it takes up again within its own radius, kept to these distances. */
const [SHORTEST_LULL, LONGEST_LULL] = [6, 20];
/** A turn the other way ends it at once. */
const TURNED_BACK = 4 * DEGREE;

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

/** How many steps on from a peak its corner goes, of at most `room`: as far as gains the most turn over easing off. */
function reachOf(road: Road, peak: number, way: number, room: number, taken: Uint8Array): number {
  const curvature = road.curvatures[peak];
  const longestLull = clamp(1 / Math.abs(curvature), SHORTEST_LULL, LONGEST_LULL);
  let [reach, gain, lull, back] = [0, 0, 0, 0];
  for (let n = 1; n <= room && lull < longestLull && back < TURNED_BACK; n++) {
    const index = peak + way * n;
    if (!road.leadsOn(index - way, way) || taken[road.wrap(index)]) break;
    const { turn, length } = road.at(index);
    gain += Math.sign(curvature) * (turn - EASED * curvature * length);
    back = Math.max(0, back - Math.sign(curvature) * turn);
    lull += length;
    if (gain > 0) [reach, gain, lull] = [n, 0, 0];
  }
  return reach;
}

function bendAbout(road: Road, peak: number, taken: Uint8Array): Bend {
  const { length: count } = road.steps;
  const curvature = road.curvatures[peak];
  const sign = Math.sign(curvature);
  let last = peak + reachOf(road, peak, 1, count - 1, taken);
  let first = peak - reachOf(road, peak, -1, count - 1 - (last - peak), taken);
  // A lap that never stops turning is one corner, from line to line.
  if (last - first + 1 === count) return { first: 0, last: count - 1, sign };
  // Smoothing spreads a kink, so the peak itself may lie on the straight beside it.
  const isEased = (i: number) => road.at(i).turn / road.at(i).length / curvature < EASED;
  while (first < last && isEased(first)) first++;
  while (first < last && isEased(last)) last--;
  return { first: road.wrap(first), last: road.wrap(first) + last - first, sign };
}

/** The tightest place claims its corner first, so each is judged by its own radius and by nothing far away. */
export function bendsOf(road: Road): Bend[] {
  const { length: count } = road.steps;
  const tightness = (i: number) => Math.abs(road.curvatures[road.wrap(i)]);
  const isPeak = (i: number) =>
    tightness(i) * WIDEST_RADIUS > 1 &&
    [1, -1].every((way) => !road.leadsOn(i, way) || tightness(i) >= tightness(i + way));
  const peaks = [...road.steps.keys()].filter(isPeak).sort((a, b) => tightness(b) - tightness(a));
  const taken = new Uint8Array(count);
  const bends: Bend[] = [];
  for (const peak of peaks) {
    if (taken[peak]) continue;
    const { first, last, sign } = bendAbout(road, peak, taken);
    let angle = 0;
    for (let i = first; i <= last; i++) angle += sign * road.at(i).turn;
    if (angle < LEAST_ANGLE) continue;
    for (let i = first; i <= last; i++) taken[road.wrap(i)] = 1;
    bends.push({ first, last, sign });
  }
  return bends.sort((a, b) => a.first - b.first);
}
