// Convex polygons in a plane, wound anticlockwise.
import { hypot } from './repeatable.ts';
import { lerp } from './scalar.ts';

/** x and y, then any further values, which clipping interpolates. */
export type Point = readonly number[];

/** How far a point lies to the left of the line from `from` to `to`; a line of no length excludes nothing. */
function insideBy(point: Point, from: Point, to: Point): number {
  const x = to[0] - from[0];
  const y = to[1] - from[1];
  const length = hypot(x, y);
  return length === 0 ? 1 : (x * (point[1] - from[1]) - y * (point[0] - from[0])) / length;
}

/** The part of a polygon that lies to the left of the line from `from` to `to`. */
function leftPart(polygon: readonly Point[], from: Point, to: Point): readonly Point[] {
  if (polygon.length === 0) return polygon;
  const kept: Point[] = [];
  let depth = insideBy(polygon[0], from, to);
  for (let i = 0; i < polygon.length; i++) {
    const point = polygon[i];
    const next = polygon[(i + 1) % polygon.length];
    const nextDepth = insideBy(next, from, to);
    if (depth >= 0) kept.push(point);
    if (depth >= 0 !== nextDepth >= 0) kept.push(between(point, next, depth / (depth - nextDepth)));
    depth = nextDepth;
  }
  return kept;
}

function between(from: Point, to: Point, fraction: number): Point {
  const point = from.slice();
  for (let axis = 0; axis < point.length; axis++) point[axis] = lerp(from[axis], to[axis], fraction);
  return point;
}

/** The part of `polygon` that lies within `frame`. */
export function clipPolygon(polygon: readonly Point[], frame: readonly Point[]): readonly Point[] {
  return frame.reduce((part, from, side) => leftPart(part, from, frame[(side + 1) % frame.length]), polygon);
}

/** The fractions between which a segment lies within `frame`, each of whose sides is moved out by its margin. */
export function clipSegment(
  start: Point,
  end: Point,
  frame: readonly Point[],
  margins: readonly number[],
): [number, number] | null {
  let enters = 0;
  let leaves = 1;
  for (let side = 0; side < frame.length; side++) {
    const to = frame[(side + 1) % frame.length];
    const a = insideBy(start, frame[side], to) + margins[side];
    const b = insideBy(end, frame[side], to) + margins[side];
    if (a < 0 && b < 0) return null;
    if (a < 0) enters = Math.max(enters, a / (a - b));
    if (b < 0) leaves = Math.min(leaves, a / (a - b));
  }
  return enters < leaves ? [enters, leaves] : null;
}

/** Negative if the polygon is wound the other way. */
export function areaOf(polygon: readonly Point[]): number {
  return polygon.reduce((sum, point, i) => {
    const next = polygon[(i + 1) % polygon.length];
    return sum + (point[0] * next[1] - next[0] * point[1]) / 2;
  }, 0);
}

export function centroidOf(polygon: readonly Point[]): Point {
  const a = polygon[0];
  let x = 0;
  let y = 0;
  for (let i = 2; i < polygon.length; i++) {
    const b = polygon[i - 1];
    const c = polygon[i];
    const area = areaOf([a, b, c]);
    x += area * (a[0] + b[0] + c[0]);
    y += area * (a[1] + b[1] + c[1]);
  }
  const area = areaOf(polygon);
  return [x / 3 / area, y / 3 / area];
}
