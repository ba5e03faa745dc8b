// Whether a line is a circuit.
import { vec3d } from 'wgpu-matrix';
import { degreesBetween } from '../../math/vector.ts';
import { directionOf } from '../fit/sample.ts';
import type { Drawing } from './drawing.ts';
import type { Jitter } from './jitter.ts';
import {
  type Closure,
  easedBy,
  firstLap,
  headingAt,
  type Leeway,
  lapBetween,
  NEAR,
  NO_STEP,
  nearestBetween,
  PROBES,
  SAME_WAY,
} from './laps.ts';
import {
  between,
  breadthOf,
  flat,
  greatest,
  inPlan,
  medianOf,
  moved,
  type Point,
  Ruler,
  stepOf,
  stepsOf,
  turnsOf,
} from './polyline.ts';

/** Shares of the length: points that are one, and track that is the same track. */
export const SAME_POINT = 1e-7;
const SAME_TRACK = 1 / 200;
/** The longest gap, as a share of the length, that can be one more step of a sparse line: a square's fourth side. */
const LONGEST_STEP = 0.34;
/** Metres by which two passes of a recording may differ, besides its jitter: a road's width, and drift in height. */
const RECORDED = { aside: 12, above: 20 };
/** Degrees between headings that are in line, that are about square, and that still make a corner. */
const [IN_LINE, RIGHT_ANGLE, CORNER] = [15, 95, 135];
/** Ends farther apart than this share of the line's breadth must lead into each other, unlike a spiral's. */
const TOUCHING = 0.06;
const STEEPEST_GAP = 0.3;
/** A line whose two ends cross, or meet and run on a little, without those tails. */
function withoutTails(ruler: Ruler, leeway: Leeway): Closure | undefined {
  const { length } = ruler;
  const { aside, above, noise } = leeway(length);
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
    return turn < CORNER ? lapBetween(ruler, from, distance, noise) : undefined;
  }
  return undefined;
}

/** Closes a line whose end stops short of its start, if the gap looks like more of the same track. */
function bridged(ruler: Ruler, leeway: Leeway, sparse: boolean): Closure | undefined {
  const { line, length } = ruler;
  const { points } = line;
  const [start, end] = [points[0], points[points.length - 1]];
  const { aside, above, noise } = leeway(length);
  const [gap, way] = [inPlan(end, start), stepOf(end, start)];
  if (Math.abs(way[1]) > Math.max(above, STEEPEST_GAP * gap)) return undefined;
  const [leaving, arriving] = [0, length].map((at) => headingAt(ruler, at, aside));
  const turn = degreesBetween(arriving, leaving);
  const kink = greatest([leaving, arriving].map((heading) => degreesBetween(heading, flat(way))));
  const steps = stepsOf(line);
  const touches = gap <= Math.min(3 * aside, TOUCHING * breadthOf(points));
  const leadsOn = gap <= NEAR * length && kink < Math.min(turn + SAME_WAY, RIGHT_ANGLE);
  const isNear = turn < CORNER && (touches || leadsOn);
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
  const eased = easedBy(points, stepOf(end, moved(start, ahead, -room)), noise);
  return { points: room > length * NO_STEP ? eased : eased.slice(0, -1), closed: true, gap };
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
          noise,
        }
      : { aside: SAME_TRACK * length + noise, above: (SAME_TRACK * length) / 2, noise };
  const found =
    firstLap(ruler, leeway, precision === 'exact') ??
    (meets ? undefined : (withoutTails(ruler, leeway) ?? bridged(ruler, leeway, precision !== 'exact')));
  if (found && found.points.length >= 3) return found;
  return said || meets ? { points: ring, closed: true } : open;
}
