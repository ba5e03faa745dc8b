// A centre line in our world, as points joined by straight steps.
import { boundsOf as boxOf } from '../../edits/group-edits.ts';
import { hypot } from '../../math/repeatable.ts';
import { clamp, lerp, modulo } from '../../math/scalar.ts';
import { quantile } from '../../math/statistics.ts';
import { degreesBetween, type Triple } from '../../math/vector.ts';

/** A position, and after it the floor there, in one row so that they are blended together. */
export type Point = number[];

/** Where a point holds its widths, its degrees of bank and the first of three for a strip's direction. */
export const [LEFT, RIGHT, BANK, ACROSS] = [3, 4, 5, 6];

export interface Polyline {
  /** If it is closed, the first is not repeated. */
  readonly points: readonly Point[];
  readonly closed: boolean;
}

export const between = (a: Point, b: Point): number => hypot(b[0] - a[0], b[1] - a[1], b[2] - a[2]);
export const inPlan = (a: Point, b: Point): number => hypot(b[0] - a[0], b[2] - a[2]);
export const stepOf = (a: Point, b: Point): Triple => [b[0] - a[0], b[1] - a[1], b[2] - a[2]];

export const flat = ([x, , z]: Point): Triple => [x, 0, z];

export function blended(a: Point, b: Point, fraction: number): Point {
  return a.map((value, column) => lerp(value, b[column], fraction));
}

export function moved(point: Point, by: ArrayLike<number>, times = 1): Point {
  return point.map((value, column) => (column < 3 ? value + by[column] * times : value));
}

/** Degrees by which a line turns at `b`. */
export const turnAt = (a: Point, b: Point, c: Point): number => degreesBetween(stepOf(a, b), stepOf(b, c));

/** Counted round a circuit, and stopping at the ends of an open line. */
export function pointOf({ points, closed }: Polyline, index: number): Point {
  return points[closed ? modulo(index, points.length) : clamp(index, 0, points.length - 1)];
}

/** Degrees at each point; 0 at an end. */
export function turnsOf(line: Polyline): number[] {
  return line.points.map((point, i) => turnAt(pointOf(line, i - 1), point, pointOf(line, i + 1)));
}

/** The length of each step, with the one that closes a circuit. */
export function stepsOf(line: Polyline): number[] {
  const steps = line.points.map((point, i) => between(point, pointOf(line, i + 1)));
  return line.closed ? steps : steps.slice(0, -1);
}

export const lengthOf = (line: Polyline): number => stepsOf(line).reduce((sum, step) => sum + step, 0);
export const greatest = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b));

export function medianOf(values: readonly number[]): number {
  return values.length > 0 ? quantile([...Float64Array.from(values).sort()], 0.5) : 0;
}

/** The lowest and highest corners of the box round the points. */
export function boundsOf(points: readonly Point[]): [Triple, Triple] {
  const { low, high } = boxOf(points);
  return [low, high];
}

export const breadthOf = (points: readonly Point[]): number => between(...boundsOf(points));

/** Without the points that lie within `least` of the one before. Both ends stay, unless they are one. */
export function spacedOut(
  points: readonly Point[],
  least: number,
  stays: (index: number) => boolean = () => false,
): Point[] {
  const kept = [points[0]];
  for (let i = 1; i < points.length; i++) {
    const step = between(kept[kept.length - 1], points[i]);
    if (step > least) kept.push(points[i]);
    else if (kept.length > 1 && (i === points.length - 1 || stays(i))) {
      if (between(kept[kept.length - 2], points[i]) > least) kept[kept.length - 1] = points[i];
    }
  }
  return kept;
}

/** Finds places on a line by their distance from its start. */
export class Ruler {
  /** To each point, and last of all round a circuit to its first. */
  readonly distances = [0];
  readonly length: number;

  constructor(readonly line: Polyline) {
    let sum = 0;
    for (const step of stepsOf(line)) {
      sum += step;
      this.distances.push(sum);
    }
    this.length = sum;
  }

  /** The step that holds a distance from 0 to the length. */
  stepAt(distance: number): number {
    let [low, high] = [0, this.distances.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.distances[middle] <= distance) low = middle;
      else high = middle;
    }
    return low;
  }

  at(distance: number): Point {
    const { line, length, distances } = this;
    const along = line.closed ? modulo(distance, length) : clamp(distance, 0, length);
    const step = this.stepAt(along);
    const fraction = (along - distances[step]) / (distances[step + 1] - distances[step]) || 0;
    return blended(line.points[step], pointOf(line, step + 1), fraction);
  }

  /** From one distance to a later one, with both ends. */
  cut(from: number, to: number): Point[] {
    const inner = this.line.points.filter((_, i) => this.distances[i] > from && this.distances[i] < to);
    return [this.at(from), ...inner, this.at(to)];
  }
}

const FEWEST_STEPS = 8;

/** The same line in equal steps of about `spacing`. */
export function evened(line: Polyline, spacing: number): Polyline {
  const ruler = new Ruler(line);
  const steps = Math.max(FEWEST_STEPS, Math.round(ruler.length / spacing));
  const points = Array.from({ length: line.closed ? steps : steps + 1 }, (_, i) =>
    ruler.at((ruler.length * i) / steps),
  );
  return { points, closed: line.closed };
}
