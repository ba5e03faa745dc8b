// A smooth curve through a line's points that keeps its straights straight, with an arc at each corner.
import { vec3d } from 'wgpu-matrix';
import { cos, sin } from '../../math/repeatable.ts';
import { clamp, DEGREE, modulo } from '../../math/scalar.ts';
import { degreesBetween, type Triple } from '../../math/vector.ts';
import { directionOf, mirroredIn } from '../fit/sample.ts';
import {
  between,
  blended,
  evened,
  medianOf,
  type Point,
  type Polyline,
  pointOf,
  Ruler,
  spacedOut,
  stepOf,
  stepsOf,
  turnAt,
  turnsOf,
} from './polyline.ts';

/** Degrees at one point that make a corner, anywhere and at the end of a straight. */
const [CORNER, CORNER_OFF_STRAIGHT] = [50, 25];
/** A step is a straight if it is this many times as long as the next or the usual one. */
const STRAIGHT_TIMES = 3.5;
/** The curvatures at the two ends of a step that is part of a bend differ by less than this factor. */
const EVEN_BEND = 2.5;
/** Degrees. Less than this between two straights needs no rounding. */
const SLIGHTEST_KINK = 0.2;
/** The share of a corner's own turn by which its legs may bend within its arc. */
const LEG_BEND = 0.25;
/** How far an arc may pass inside its corner, as a share of the usual radius. A right angle has 0.41. */
const DEEPEST_CUT = 0.45;

export interface Curving {
  /** Between the points of the result. */
  readonly spacing: number;
  /** A step is also a straight if a curve through its ends would bow from it by more than this. */
  readonly mostBow: number;
  /** Of the arc at a corner, if there is room. An acute one gets less, down to the least, so as to keep its point. */
  readonly radius: number;
  readonly leastRadius: number;
}

export interface Curve extends Polyline {
  /** How many sharp corners were rounded. */
  readonly corners: number;
}

/** The cubic that comes nearest an arc from `from` to `to` with those tangents, without its last point. */
function arc(from: Point, leaving: Triple, to: Point, arriving: Triple, spacing: number): Point[] {
  const chord = between(from, to);
  const handle = chord / (1.5 + 1.5 * cos((degreesBetween(leaving, arriving) * DEGREE) / 2));
  const steps = Math.max(1, Math.ceil((3 * handle) / spacing));
  return Array.from({ length: steps }, (_, step) => {
    const [t, u] = [step / steps, 1 - step / steps];
    const point = blended(from, to, t);
    for (let i = 0; i < 3; i++) {
      const [b, c] = [from[i] + handle * leaving[i], to[i] - handle * arriving[i]];
      point[i] = u * u * (u * from[i] + 3 * t * b) + t * t * (3 * u * c + t * to[i]);
    }
    return point;
  });
}

/** For each step, whether it is meant to be straight. */
function straightsOf(line: Polyline, chords: readonly Triple[], turns: readonly number[], mostBow: number) {
  const steps = stepsOf(line);
  const item = <T>(values: readonly T[], i: number): T | undefined =>
    values[line.closed ? modulo(i, steps.length) : i];
  const usual = medianOf(steps);
  const curvatureAt = (i: number) => {
    const [before, after] = [item(chords, i - 1), item(chords, i)];
    const run = (item(steps, i - 1) ?? 0) + (item(steps, i) ?? 0);
    return before && after && vec3d.divScalar(vec3d.sub(after, before), run / 2);
  };
  const bendsEvenly = (i: number) => {
    const [first, last] = [curvatureAt(i), curvatureAt(i + 1)];
    if (!first || !last) return false;
    return EVEN_BEND * vec3d.dot(first, last) > Math.max(vec3d.lengthSq(first), vec3d.lengthSq(last));
  };
  const endsOf = (i: number) => [turns[i], turns[(i + 1) % turns.length]];
  const long = steps.map((step, i) => {
    const [first, last] = endsOf(i);
    if ((step * (first + last) * DEGREE) / 16 > mostBow) return true;
    if (step <= STRAIGHT_TIMES * Math.min(usual, item(steps, i - 1) ?? step, item(steps, i + 1) ?? step))
      return false;
    // A long step may also be part of a bend, which then turns as fast over it as beside it.
    return !(bendsEvenly(i) && (bendsEvenly(i - 1) || bendsEvenly(i + 1)));
  });
  const isCorner = (turn: number, i: number) =>
    turn > (item(long, i - 1) || item(long, i) ? CORNER_OFF_STRAIGHT : CORNER);
  return long.map((isLong, i) => isLong || endsOf(i).some((turn, end) => isCorner(turn, i + end)));
}

/** The curve, and the points of it at which two straights meet. */
function interpolated(line: Polyline, { spacing, mostBow }: Curving): Polyline & { kinks: number[] } {
  const { points, closed } = line;
  const [steps, turns] = [stepsOf(line), turnsOf(line)];

  const chords = steps.map((_, i) => directionOf(stepOf(points[i], pointOf(line, i + 1))));
  const straight = straightsOf(line, chords, turns, mostBow);
  const stepsAt = (i: number) => [(i + steps.length - 1) % steps.length, i % steps.length];
  const isEnd = (i: number) => !closed && (i === 0 || i === steps.length);
  const tangentAt = (i: number): Triple => {
    const [before, after] = stepsAt(i);
    if (straight[before] || straight[after]) return chords[straight[before] ? before : after];
    // That of the circle through the three points.
    return directionOf(
      vec3d.lerp(chords[before], chords[after], steps[before] / (steps[before] + steps[after])),
    );
  };
  const curve: Point[] = [];
  const kinks: number[] = [];
  for (const [i, chord] of chords.entries()) {
    if (straight[i] && straight[stepsAt(i)[0]] && turns[i] > SLIGHTEST_KINK) kinks.push(curve.length);
    if (straight[i] || steps.length === 1) {
      curve.push(points[i]);
      continue;
    }
    const leaving = isEnd(i) ? mirroredIn(chord, tangentAt(i + 1)) : tangentAt(i);
    const arriving = isEnd(i + 1) ? mirroredIn(chord, leaving) : tangentAt(i + 1);
    for (const point of arc(points[i], leaving, pointOf(line, i + 1), arriving, spacing / 2))
      curve.push(point);
  }
  return { points: closed ? curve : [...curve, points[steps.length]], closed, kinks };
}

/** The stretch that an arc takes the place of, as distances along the curve. */
interface Rounding {
  readonly from: number;
  readonly to: number;
  readonly turn: number;
}

function roundingsOf(ruler: Ruler, kinks: readonly number[], curving: Curving): Rounding[] {
  const { spacing, radius, leastRadius } = curving;
  const { line, distances, length } = ruler;
  const turns = kinks.map((i) => turnAt(pointOf(line, i - 1), line.points[i], pointOf(line, i + 1)));
  const wants = turns.map((turn) => {
    const half = (Math.min(turn, 160) * DEGREE) / 2;
    const own = clamp((DEEPEST_CUT * radius) / (1 / cos(half) - 1), leastRadius, radius);
    return Math.max(radius / 2, (own * sin(half)) / cos(half));
  });
  return kinks.map((index, k) => {
    const at = distances[index];
    // Neighbours share the way between them by how sharply each turns.
    const roomTowards = (side: number) => {
      const other = (k + side + kinks.length) % kinks.length;
      const wraps = other !== k + side;
      if (wraps && !line.closed) return side < 0 ? at : length - at;
      const apart = side * (distances[kinks[other]] - at) + (wraps ? length : 0);
      return Math.max((apart * turns[k]) / (turns[k] + turns[other]), apart - wants[other]);
    };
    const legBends = (reach: number) =>
      [-1, 1].some((side) => {
        const leg = stepOf(line.points[index], pointOf(line, index + side));
        const later = stepOf(ruler.at(at + side * reach * 0.9), ruler.at(at + side * reach * 0.99));
        return degreesBetween(leg, later) > LEG_BEND * turns[k];
      });
    let reach = Math.min(wants[k], roomTowards(-1), roomTowards(1));
    while (reach > spacing && legBends(reach)) reach *= 0.8;
    return { from: at - reach, to: at + reach, turn: turns[k] };
  });
}

/** In even steps from the line's start, or from the nearest place to it if that is a corner. */
export function curveThrough(line: Polyline, curving: Curving): Curve {
  const { spacing } = curving;
  const turns = turnsOf(line);
  const ends = line.closed ? [...line.points, line.points[0]] : line.points;
  const fewer = spacedOut(ends, spacing / 2, (i) => turns[i] > CORNER);
  const thinned = { points: line.closed ? fewer.slice(0, -1) : fewer, closed: line.closed };
  const { kinks, ...curve } = interpolated(thinned.points.length > 2 ? thinned : line, curving);
  const ruler = new Ruler(curve);
  const roundings = roundingsOf(ruler, kinks, curving);

  const even = evened(curve, spacing / 2);
  const step = ruler.length / (even.points.length - (line.closed ? 0 : 1));
  const points = [...even.points];
  for (const { from, to } of roundings) {
    const nudge = (to - from) / 200;
    if (to - from < step) continue;
    const leaving = directionOf(stepOf(ruler.at(from), ruler.at(from + nudge)));
    const arriving = directionOf(stepOf(ruler.at(to - nudge), ruler.at(to)));
    const round = [...arc(ruler.at(from), leaving, ruler.at(to), arriving, spacing / 4), ruler.at(to)];
    const along = new Ruler({ points: round, closed: false });
    for (let i = Math.ceil(from / step); i * step < to; i++)
      points[(i + points.length) % points.length] = along.at(
        (along.length * (i * step - from)) / (to - from),
      );
  }
  const corners = roundings.filter(({ turn }) => turn > CORNER).length;
  return { ...evened({ points, closed: line.closed }, spacing), corners };
}
