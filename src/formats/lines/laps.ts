// Where a line comes round onto itself, and the one lap that is cut from it.
import { hypot } from '../../math/repeatable.ts';
import { clamp, lerp, smoothStep } from '../../math/scalar.ts';
import { meanOf } from '../../math/statistics.ts';
import { degreesBetween, fractionAlong, type Triple } from '../../math/vector.ts';
import { directionOf } from '../fit/sample.ts';
import { flat, moved, type Point, type Polyline, Ruler, spacedOut, stepOf } from './polyline.ts';

/** Shares of the length: ends that are near, and a step too short to keep. */
export const NEAR = 0.04;
export const NO_STEP = 1e-5;
/** Degrees between headings. */
export const SAME_WAY = 45;
/** A miss is made up over this many times its size. */
const EASING = 30;
/** The places in a recording from which a lap is looked for, as it may start in the paddock. */
const ANCHORS = 16;
/** From each: a circuit may pass near one of its places before it has come round. */
const MOST_TRIES = 4;
export const PROBES = 64;
const MOST_STRAYS = PROBES / 5;
/** The share by which one lap may be longer than another. */
const DRIFT = 0.05;

export interface Closure extends Polyline {
  /** The gap that was bridged, if the file left one. */
  readonly gap?: number;
  /** The length that was left out, and how many times the whole line went round. */
  readonly cut?: number;
  readonly laps?: number;
}

/** How far beside and above each other two passes may lie and be the same track, and how much of that is jitter. */
export type Leeway = (lapLength: number) => {
  readonly aside: number;
  readonly above: number;
  readonly noise: number;
};

export function headingAt(ruler: Ruler, distance: number, reach: number): Triple {
  return directionOf(flat(stepOf(ruler.at(distance - reach), ruler.at(distance + reach))));
}

/** The place on a step that is nearest `point` in plan. */
function nearestOn({ line, distances }: Ruler, step: number, point: Point) {
  const [a, b] = [line.points[step], line.points[step + 1]];
  const fraction = clamp(fractionAlong(flat(point), flat(a), flat(b)), 0, 1);
  return {
    distance: lerp(distances[step], distances[step + 1], fraction),
    miss: hypot(lerp(a[0], b[0], fraction) - point[0], lerp(a[2], b[2], fraction) - point[2]),
  };
}

type Nearest = ReturnType<typeof nearestOn>;

export function nearestBetween(ruler: Ruler, from: number, to: number, point: Point): Nearest {
  let best = nearestOn(ruler, ruler.stepAt(from), point);
  for (let step = ruler.stepAt(to); step > ruler.stepAt(from); step--) {
    const found = nearestOn(ruler, step, point);
    if (found.miss < best.miss) best = found;
  }
  return best;
}

/** The distances at which the line passes the place at `from` again, going the same way. */
function* returnsTo(ruler: Ruler, from: number, leeway: Leeway): Generator<number> {
  const point = ruler.at(from);
  for (let step = ruler.stepAt(from) + 2; step < ruler.line.points.length - 1; step++) {
    const { distance, miss } = nearestOn(ruler, step, point);
    const { aside, above } = leeway(distance - from);
    if (miss > aside || distance - from < 8 * aside) continue;
    const best = nearestBetween(ruler, distance, distance + 2 * aside, point);
    step = ruler.stepAt(best.distance + 2 * aside);
    const [first, again] = [from, best.distance].map((at) => headingAt(ruler, at + aside, aside));
    const isLevel = Math.abs(ruler.at(best.distance)[1] - point[1]) <= above;
    if (isLevel && best.distance < ruler.length && degreesBetween(first, again) < SAME_WAY)
      yield best.distance;
  }
}

/** Whether the place at `distance` lies on the stretch from `from` to `to`, going the same way. */
function liesOn(ruler: Ruler, distance: number, from: number, to: number, aside: number): boolean {
  const found = nearestBetween(ruler, from, to, ruler.at(distance));
  const [own, other] = [distance, found.distance].map((at) => headingAt(ruler, at, aside));
  return found.miss <= aside && degreesBetween(own, other) < SAME_WAY;
}

/** Whether the line runs on from `again` for `length` as it did from `from`, but for a stray such as a pit lane. */
function repeats(ruler: Ruler, from: number, again: number, length: number, aside: number): boolean {
  let strays = 0;
  for (let probe = 1; probe <= PROBES && strays <= MOST_STRAYS; probe++) {
    const on = (length * probe) / PROBES;
    const slack = aside + DRIFT * on;
    if (!liesOn(ruler, again + on, from + on - slack, from + on + slack, aside)) strays++;
  }
  return strays <= MOST_STRAYS;
}

/** How many times the line goes round a lap, not counting its way there and back. */
function lapsOf(ruler: Ruler, from: number, to: number, aside: number): number {
  const probes = Array.from({ length: PROBES }, (_, probe) => (ruler.length * (probe + 0.5)) / PROBES);
  return (meanOf(probes, (at) => Number(liesOn(ruler, at, from, to, aside))) * ruler.length) / (to - from);
}

/**
 * Moves the line's end by a miss, and less and less of what leads up to it. Height drifts over the whole lap. As much
 * of the miss as could be `noise` is left for smoothing, since it belongs to the two ends alone.
 */
export function easedBy(points: readonly Point[], [x, y, z]: Triple, noise: number): Point[] {
  const { distances, length } = new Ruler({ points, closed: false });
  const miss = hypot(x, z);
  const reach = Math.min(length / 2, EASING * (miss - noise));
  return points.map((point, i) => {
    const share = reach > 0 ? (1 - noise / miss) * smoothStep(1 - (length - distances[i]) / reach) : 0;
    return moved(point, [x * share, (y * distances[i]) / length, z * share]);
  });
}

export function lapBetween(ruler: Ruler, from: number, to: number, noise: number): Closure {
  const lap = spacedOut(ruler.cut(from, to), (to - from) * NO_STEP);
  const points = easedBy(lap, stepOf(lap[lap.length - 1], lap[0]), noise).slice(0, -1);
  return { points, closed: true, cut: ruler.length - (to - from) };
}

/** One lap of a line that goes on round after it. */
export function firstLap(ruler: Ruler, leeway: Leeway, isExact: boolean): Closure | undefined {
  for (let anchor = 0; anchor < (isExact ? 1 : ANCHORS); anchor++) {
    const from = (ruler.length * anchor) / (2 * ANCHORS);
    let tries = 0;
    for (const again of returnsTo(ruler, from, leeway)) {
      const [lap, rest] = [again - from, ruler.length - again];
      // Away from the start, a short stretch in common is only a road that was used twice.
      if ((anchor > 0 && rest < lap / 2) || ++tries > MOST_TRIES) break;
      // A drawn line that goes round again does so exactly, or it is a spiral.
      const { aside: usual, noise } = leeway(lap);
      const aside = usual * (isExact && rest > NEAR * lap ? 0.2 : 2);
      if (!repeats(ruler, from, again, Math.min(lap, rest), aside)) continue;
      // A second lap does not start from the pits or the grid.
      const [next = Infinity] = noise > 0 ? returnsTo(ruler, again, leeway) : [];
      const [first, last] = Math.abs(next - again - lap) < DRIFT * lap ? [again, next] : [from, again];
      const laps = rest < lap / 4 ? 1 : lapsOf(ruler, first, last, aside);
      return { ...lapBetween(ruler, first, last, noise), laps };
    }
  }
  return undefined;
}
