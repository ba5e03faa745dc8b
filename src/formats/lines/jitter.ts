// What a GPS receiver or an unsteady hand adds to a line, and the removal of its worst.
import { hypot } from '../../math/repeatable.ts';
import { clamp } from '../../math/scalar.ts';
import type { Drawing } from './drawing.ts';
import {
  blended,
  breadthOf,
  flat,
  inPlan,
  lengthOf,
  medianOf,
  type Point,
  Ruler,
  spacedOut,
  stepOf,
  stepsOf,
  turnAt,
} from './polyline.ts';

/** All in the line's own units. */
export interface Jitter {
  /** The standard deviation of a point from the true line. */
  readonly size: number;
  /** The distance along the line over which it averages out. */
  readonly reach: number;
}

export interface Steadied {
  readonly points: readonly Point[];
  readonly jitter?: Jitter;
  readonly spikes: number;
}

/** Metres. A receiver's error drifts slowly, so there is always some that neighbouring points do not show. */
const RECORDED = { least: 0.5, most: 8 };
/** A line that is not a recording is shaky if it has many points, which stray by much of a step and little of its size. */
const SHAKY = { points: 60, share: 0.05, ofBreadth: 1 / 50, agreement: 0.6 };
/** Where units are unknown, a line is taken to be a real circuit of this many metres. */
const USUAL_LAP = 3_000;
/** The median of the absolute values of normal noise, in standard deviations. */
const MEDIAN_DEVIATION = 0.6745;
/** A spike has so many points at most, leaps so many times the usual step, and makes the way so much longer. */
const SPIKE = { points: 3, pace: 2, detour: 1.8 };
/** Among fewer points than this, none can be told to be the odd one. */
const FEW_POINTS = 20;
/** Degrees that are a backtrack between two short steps, and beside one. */
const [BACKTRACK, REVERSAL] = [100, 150];
/** Metres each way over which heights are averaged, before a lap's two ends are compared. */
const HEIGHT_REACH = 40;
/** In standard deviations: the radius of a halt, and the farthest that jitter alone parts two points. */
const [HALT, STRAY] = [2.5, 6];
/** Metres. */
const WANDER = 2;

/** How far `offset` lies to one side of the way from `from` to `to`, in plan. */
function aside(offset: readonly number[], from: Point, to: Point): number {
  const [x, , z] = stepOf(from, to);
  return Math.abs(offset[0] * z - offset[2] * x) / hypot(x, z) || 0;
}

/** Two estimates of the noise. Bends inflate the first, and uneven steps the second. */
function noiseOf(points: readonly Point[]): number[] {
  const [offChord, offCubic]: number[][] = [[], []];
  for (let i = 2; i < points.length - 2; i++) {
    const [a, b, c, d, e] = points.slice(i - 2, i + 3);
    const fourth = [0, 1, 2].map((axis) => a[axis] - 4 * b[axis] + 6 * c[axis] - 4 * d[axis] + e[axis]);
    offChord.push(aside(stepOf(b, c), b, d) / Math.sqrt(1.5));
    offCubic.push(aside(fourth, a, e) / Math.sqrt(70));
  }
  return [offChord, offCubic].map((misses) => medianOf(misses) / MEDIAN_DEVIATION);
}

/** Drops the few points of each leap that goes farther than `least`, out of step with its neighbours, and back. */
function withoutSpikes(points: readonly Point[], least: number): Point[] {
  const step = (i: number) => (points[i - 1] && points[i] ? inPlan(points[i - 1], points[i]) : 0);
  const kept = [points[0]];
  for (let i = 1; i < points.length; i++) {
    const from = kept[kept.length - 1];
    const leap = inPlan(from, points[i]);
    for (let end = i + 1; leap > least && end <= i + SPIKE.points && end < points.length; end++) {
      const pace = Math.max(step(i - 1), step(end + 1));
      const shorter = Math.min(leap, step(end));
      if (shorter < SPIKE.pace * pace || leap + step(end) < SPIKE.detour * inPlan(from, points[end]))
        continue;
      i = end;
      break;
    }
    kept.push(points[i]);
  }
  // A first or last fix can be anywhere.
  const isWild = ([end, ...rest]: Point[]) =>
    inPlan(end, rest[0]) > Math.max(10 * least, 3 * lengthOf({ points: rest, closed: false }));
  if (kept.length < FEW_POINTS) return kept;
  const [first, last] = [kept.slice(0, FEW_POINTS), kept.slice(-FEW_POINTS).reverse()].map(isWild);
  return kept.slice(first ? 1 : 0, last ? -1 : undefined);
}

/** Each run of points within `radius` of its own mean becomes that mean, as when the receiver stood still. */
function gathered(points: readonly Point[], radius: number): Point[] {
  const means: Point[] = [];
  let count = 0;
  for (const point of points) {
    const last = means.length - 1;
    if (last >= 0 && inPlan(means[last], point) < radius)
      means[last] = blended(means[last], point, 1 / ++count);
    else {
      means.push(point);
      count = 1;
    }
  }
  return means;
}

/** Drops the points at which the line turns back after, or for, less than `reach`. */
function withoutBacktracks(points: readonly Point[], reach: number): Point[] {
  const kept: Point[] = [];

  for (const point of points) {
    while (kept.length > 1) {
      const [before, at] = kept.slice(-2);
      const short = [inPlan(before, at), inPlan(at, point)].filter((step) => step < reach).length;
      if (turnAt(flat(before), flat(at), flat(point)) < [Infinity, REVERSAL, BACKTRACK][short]) break;
      kept.pop();
    }
    kept.push(point);
  }
  return kept;
}

/** The window keeps its size at the ends, since a first fix's height is often far out. */
function withMedianHeights(points: readonly Point[]): readonly Point[] {
  if (points.length < FEW_POINTS) return points;
  return points.map((point, i) => {
    const first = clamp(i - 2, 0, points.length - 5);
    const heights = points.slice(first, first + 5).map((near) => near[1]);
    return point.with(1, heights.sort((a, b) => a - b)[2]);
  });
}

function withMeanHeights(points: readonly Point[], reach: number): Point[] {
  const { distances } = new Ruler({ points: points.map(flat), closed: false });
  let [first, end, sum] = [0, 0, 0];
  return points.map((point, i) => {
    while (distances[end] <= distances[i] + reach) sum += points[end++][1];
    while (distances[first] < distances[i] - reach) sum -= points[first++][1];
    return point.with(1, sum / (end - first));
  });
}

/** Takes out spikes and halts, and measures the jitter that is left to smooth. A steady line comes back as it is. */
export function steadied(points: readonly Point[], { precision, units }: Drawing): Steadied {
  const steady = { points, spikes: 0 };
  const recorded = precision === 'recorded';
  if (!recorded && (precision === 'exact' || points.length < SHAKY.points)) return steady;
  const line = { points, closed: false };
  const length = lengthOf(line);
  const metre = units === 'metres' ? 1 : length / USUAL_LAP;
  const [offChord, offCubic] = noiseOf(recorded ? spacedOut(points, metre) : points);
  const noise = Math.min(offChord, offCubic);
  // A cubic accounts for most of a real bend, however tight, and for none of the noise.
  const isShaky =
    offCubic > SHAKY.agreement * offChord &&
    noise > SHAKY.share * medianOf(stepsOf(line)) &&
    noise < SHAKY.ofBreadth * breadthOf(points);
  if (!recorded && !isShaky) return steady;

  const size = recorded ? clamp(noise, RECORDED.least * metre, RECORDED.most * metre) : noise;
  // A receiver that stands still wanders farther than its jitter on the move would suggest.
  const wander = recorded ? WANDER * metre : 0;
  const despiked = withoutSpikes(points, STRAY * size + 2 * wander);
  const halted = gathered(withMedianHeights(despiked), HALT * size + wander);
  const kept = spacedOut(withoutBacktracks(halted, STRAY * size + 4 * wander), size);
  // Noise bends a line less the more points are averaged, and by the square of the distance that they cover.
  const step = medianOf(stepsOf({ points: kept, closed: false }));
  const reach = 8 * Math.sqrt(size * Math.sqrt(Math.min(step, 30 * metre) * metre));
  return {
    points: recorded ? withMeanHeights(kept, HEIGHT_REACH * metre) : kept,
    jitter: { size, reach },
    spikes: points.length - despiked.length,
  };
}
