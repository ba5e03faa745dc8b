// Convex polygons in a plane, wound anticlockwise.
import { hypot } from './repeatable.ts';
import { lerp } from './scalar.ts';

/** x and y, then any further values, which clipping interpolates. */
export type Point = readonly number[];

/** How far a point lies to the left of the line from `from` to `to`; a line of no length excludes nothing. */
function insideBy(point: Point, from: Point, to: Point): number {
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  const length = hypot(x, y);
  return length === 0 ? 1 : (x * (point[1] - from[1]) - y * (point[0] - from[0])) / length;
}

/** The part of a polygon that lies to the left of the line from `from` to `to`. */
function leftPart(polygon: readonly Point[], from: Point, to: Point): Point[] {
  const kept: Point[] = [];
  for (let i = 0; i < polygon.length; i++) {
    const point = polygon[i];
    const next = polygon[(i + 1) % polygon.length];
    const depth = insideBy(point, from, to);
    const nextDepth = insideBy(next, from, to);
    if (depth >= 0) kept.push(point);
    if (depth >= 0 !== nextDepth >= 0) kept.push(between(point, next, depth / (depth - nextDepth)));
  }
  return kept;
}

function between(from: Point, to: Point, fraction: number): Point {
  return from.map((value, axis) => lerp(value, to[axis], fraction));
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
  let [enters, leaves] = [0, 1];
  for (const [side, from] of frame.entries()) {
    const [a, b] = [start, end].map(
      (point) => insideBy(point, from, frame[(side + 1) % frame.length]) + margins[side],
    );
    if (a < 0 && b < 0) return null;
    if (a < 0) enters = Math.max(enters, a / (a - b));
    if (b < 0) leaves = Math.min(leaves, a / (a - b));
  }
  return enters < leaves ? [enters, leaves] : null;
}

/** Negative if the polygon is wound the other way. */
export function areaOf(polygon: readonly Point[]): number {
  return polygon.reduce((sum, [x, y], i) => {
    const [nextX, nextY] = polygon[(i + 1) % polygon.length];
    return sum + (x * nextY - nextX * y) / 2;
  }, 0);
}

export function centroidOf(polygon: readonly Point[]): Point {
  const [first, ...rest] = polygon;
  const triangles = rest.slice(1).map((corner, i) => [first, rest[i], corner]);
  const moment = (axis: number) =>
    triangles.reduce((sum, [a, b, c]) => sum + areaOf([a, b, c]) * (a[axis] + b[axis] + c[axis]), 0);
  return [moment(0), moment(1)].map((value) => value / 3 / areaOf(polygon));
}
