// Whether a line is a circuit, and which part of it is one lap.
import { vec3d } from 'wgpu-matrix';
import { hypot } from '../../math/repeatable.ts';
import { clamp, lerp, smoothStep } from '../../math/scalar.ts';
import { meanOf } from '../../math/statistics.ts';
import { degreesBetween, fractionAlong, type Triple } from '../../math/vector.ts';
import { directionOf } from '../fit/sample.ts';
import type { Drawing } from './drawing.ts';
import type { Jitter } from './jitter.ts';
import {
  between,
  flat,
  greatest,
  inPlan,
  medianOf,
  moved,
  type Point,
  type Polyline,
  Ruler,
  spacedOut,
  stepOf,
  stepsOf,
  turnsOf,
} from './polyline.ts';

/** Shares of the length: points that are one, track that is the same track, and ends that are near. */
export const SAME_POINT = 1e-7;
const SAME_TRACK = 1 / 200;
const NEAR = 0.04;
/** The longest gap, as a share of the length, that can be one more step of a sparse line: a square's fourth side. */
const LONGEST_STEP = 0.34;
/** Metres by which two passes of a recording may differ, besides its jitter: a road's width, and drift in height. */
const RECORDED = { aside: 12, above: 20 };
/** Degrees between headings that are in line, that are the same way, and that still make a corner. */
const [IN_LINE, SAME_WAY, CORNER] = [15, 45, 135];
const STEEPEST_GAP = 0.3;
/** A miss is made up over this many times its size. */
const EASING = 30;
/** The places in a recording from which a lap is looked for, as it may start in the paddock. */
const ANCHORS = 16;
/** From each: a circuit may pass near one of its places before it has come round. */
const MOST_TRIES = 4;
const PROBES = 64;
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

/** How far beside and above each other two passes may lie, in a lap of some length, and be the same track. */
type Leeway = (length: number) => { readonly aside: number; readonly above: number };

function headingAt(ruler: Ruler, distance: number, reach: number): Triple {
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

function nearestBetween(ruler: Ruler, from: number, to: number, point: Point): Nearest {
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

/** Moves the line's end by `miss`, and less and less of what leads up to it. Height drifts over the whole lap. */
function easedBy(points: readonly Point[], [x, y, z]: Triple): Point[] {
  const { distances, length } = new Ruler({ points, closed: false });
  const reach = Math.min(length / 2, EASING * vec3d.length([x, 0, z]));
  return points.map((point, i) => {
    const share = reach > 0 ? smoothStep(1 - (length - distances[i]) / reach) : 0;
    return moved(point, [x * share, (y * distances[i]) / length, z * share]);
  });
}

function lapBetween(ruler: Ruler, from: number, to: number): Closure {
  const lap = spacedOut(ruler.cut(from, to), (to - from) * 1e-5);
  const points = easedBy(lap, stepOf(lap[lap.length - 1], lap[0])).slice(0, -1);
  return { points, closed: true, cut: ruler.length - (to - from) };
}

/** One lap of a line that goes on round after it. */
function firstLap(ruler: Ruler, leeway: Leeway, isExact: boolean): Closure | undefined {
  for (let anchor = 0; anchor < (isExact ? 1 : ANCHORS); anchor++) {
    const from = (ruler.length * anchor) / (2 * ANCHORS);
    let tries = 0;
    for (const again of returnsTo(ruler, from, leeway)) {
      const [lap, rest] = [again - from, ruler.length - again];
      // Away from the start, a short stretch in common is only a road that was used twice.
      if ((anchor > 0 && rest < lap / 2) || ++tries > MOST_TRIES) break;
      // A drawn line that goes round again does so exactly, or it is a spiral.
      const aside = leeway(lap).aside * (isExact && rest > NEAR * lap ? 0.2 : 2);
      if (repeats(ruler, from, again, Math.min(lap, rest), aside))
        return {
          ...lapBetween(ruler, from, again),
          laps: rest < lap / 4 ? 1 : lapsOf(ruler, from, again, aside),
        };
    }
  }
  return undefined;
}

/** A line whose two ends cross, or meet and run on a little, without those tails. */
function withoutTails(ruler: Ruler, leeway: Leeway): Closure | undefined {
  const { length } = ruler;
  const { aside, above } = leeway(length);
  for (let probe = 0; probe <= PROBES; probe++) {
    const from = (NEAR * length * probe) / PROBES;
    const point = ruler.at(from);
    const { distance, miss } = nearestBetween(ruler, (1 - NEAR) * length, length, point);
    const meets = miss <= (NEAR * length) / PROBES && Math.abs(ruler.at(distance)[1] - point[1]) <= above;
    if (!meets || distance < length / 2 || (probe === 0 && distance >= length)) continue;
    const turn = degreesBetween(
      headingAt(ruler, from + aside, aside),
      headingAt(ruler, distance - aside, aside),
    );
    return turn < CORNER ? lapBetween(ruler, from, distance) : undefined;
  }
  return undefined;
}

/** Closes a line whose end stops short of its start, if the gap looks like more of the same track. */
function bridged(ruler: Ruler, leeway: Leeway, sparse: boolean): Closure | undefined {
  const { line, length } = ruler;
  const { points } = line;
  const [start, end] = [points[0], points[points.length - 1]];
  const { aside, above } = leeway(length);
  const [gap, way] = [inPlan(end, start), stepOf(end, start)];
  if (Math.abs(way[1]) > Math.max(above, STEEPEST_GAP * gap)) return undefined;
  const [leaving, arriving] = [0, length].map((at) => headingAt(ruler, at, aside));
  const turn = degreesBetween(arriving, leaving);
  const kink = greatest([leaving, arriving].map((heading) => degreesBetween(heading, flat(way))));
  const steps = stepsOf(line);
  const isNear = gap <= NEAR * length && turn < CORNER && (gap <= 3 * aside || kink < 95);
  const isStraight = kink < IN_LINE && gap <= 2 * greatest(steps);
  const isSide =
    gap <= Math.min(2.5 * medianOf(steps), LONGEST_STEP * length) &&
    kink < Math.min(greatest(turnsOf(line)) + IN_LINE, CORNER);
  if (!isNear && !(sparse && (isStraight || isSide))) return undefined;

  // Ends that lie side by side, or one over the other, would be joined by a jog.
  const jogs = (turn < SAME_WAY && kink > turn + IN_LINE) || Math.abs(way[1]) > STEEPEST_GAP * gap;
  if (!isNear || !jogs) return { points, closed: true, gap };
  const ahead = directionOf(vec3d.add(leaving, arriving));
  const room = Math.max(0, vec3d.dot(way, ahead));
  const eased = easedBy(points, stepOf(end, moved(start, ahead, -room)));
  return { points: room > length * 1e-5 ? eased : eased.slice(0, -1), closed: true, gap };
}

/** `said` is whether the file calls the line closed. */
export function closureOf(
  points: readonly Point[],
  said: boolean,
  { precision, units }: Drawing,
  jitter?: Jitter,
): Closure {
  const open = { points, closed: false };
  const ruler = new Ruler(open);
  const meets = between(points[0], points[points.length - 1]) <= 10 * SAME_POINT * ruler.length;
  const ring = meets ? points.slice(0, -1) : points;
  if (ring.length < 3) return open;
  const recorded = jitter && units === 'metres';
  if (said && !jitter) return { points: ring, closed: true };
  const noise = 3 * (jitter?.size ?? 0);
  const leeway: Leeway = (length) =>
    recorded
      ? {
          aside: Math.min(RECORDED.aside + noise, NEAR * ruler.length),
          above: Math.min(RECORDED.above, NEAR * length),
        }
      : { aside: SAME_TRACK * length + noise, above: (SAME_TRACK * length) / 2 };
  const found =
    firstLap(ruler, leeway, precision === 'exact') ??
    (meets ? undefined : (withoutTails(ruler, leeway) ?? bridged(ruler, leeway, precision !== 'exact')));
  if (found && found.points.length >= 3) return found;
  return said || meets ? { points: ring, closed: true } : open;
}
