// The floor along an even line: which way it faces, and how far it reaches to each side.
import { vec3d } from 'wgpu-matrix';
import { DEFAULT_SHAPE } from '../../layout/create.ts';
import type { Shape } from '../../layout/layout.ts';
import { shapeSharer } from '../../layout/shared-shapes.ts';
import { clamp, DEGREE, modulo } from '../../math/scalar.ts';
import { type Triple, triple, turnAbout } from '../../math/vector.ts';
import { tiltedRight, twisted } from '../curves/curve.ts';
import { directionOf, type Heading, mirroredIn, rounded, type Sample, squareTo } from '../fit/sample.ts';
import {
  ACROSS,
  BANK,
  between,
  greatest,
  LEFT,
  type Point,
  type Polyline,
  pointOf,
  RIGHT,
  stepOf,
} from './polyline.ts';
import { blurred } from './smooth.ts';

/** The sine of 64°. On a steeper line, level swings about too fast to follow. */
const STEEP = 0.9;
/** Units that a line may run upside down, as over a loop, before it is rolled upright. */
const LONGEST_INVERSION = 80;
/** The share of a turn's radius that the inner edge may take up. */
const INNER_SHARE = 0.85;
/** In its own widths: how far before and after such a place an edge is drawn in. */
const SPREAD = 0.8;
const WIDTH_STEPS = 1_000;

export const isStrip = (point: Point): boolean => point.length > ACROSS;

/** Turns a strip's direction to its right edge: the one with which most of its floor faces up. */
export function facingUp(line: Polyline): Polyline {
  if (!isStrip(line.points[0])) return line;
  const upward = line.points.reduce(
    (sum, point, i) => sum + vec3d.cross(stepOf(point, pointOf(line, i + 1)), triple(point, ACROSS))[1],
    0,
  );
  if (upward >= 0) return line;
  const points = line.points.map((point) => point.map((value, i) => (i >= ACROSS ? -value : value)));
  return { ...line, points };
}

function headingsOf(line: Polyline): Heading[] {
  const { points, closed } = line;
  const way = (from: number, to: number) => directionOf(stepOf(pointOf(line, from), pointOf(line, to)));
  return points.map((point, i) => {
    const inward = closed ? 0 : Number(i === 0) - Number(i === points.length - 1);
    const forward = way(i + inward - 1, i + inward + 1);
    return { position: triple(point), forward: inward ? mirroredIn(way(i - 1, i + 1), forward) : forward };
  });
}

/** Level, except through a loop or a vertical, where the floor is carried on without twisting. */
function levelRights(headings: readonly Heading[]): Triple[] {
  const rights = headings.map(({ forward }) => tiltedRight(forward, 0));
  const isSteep = (i: number) => Math.abs(headings[i].forward[1]) > STEEP;
  for (let first = 0; first < headings.length - 1; first++) {
    if (!isSteep(first + 1)) continue;
    let [last, right, inverted] = [first, rights[first], 0];
    do {
      last++;
      right = squareTo(headings[last].forward, right);
      inverted = isSteep(last) ? 0 : inverted + between(headings[last - 1].position, headings[last].position);
    } while (
      last < headings.length - 1 &&
      (isSteep(last) || (vec3d.dot(right, rights[last]) < 0.9 && inverted < LONGEST_INVERSION))
    );
    const carried = twisted(
      headings.slice(first, last + 1),
      rights[first],
      isSteep(last) ? null : rights[last],
    );
    for (const [i, turned] of carried.rights.entries()) rights[first + i] = turned;
    first = last - 1;
  }
  return rights;
}

/** One side's widths, drawn in wherever they would reach past the centre of a turn. */
function widthsWithin(line: Polyline, rights: readonly Triple[], side: number): number[] {
  const { points, closed } = line;
  const step = between(points[0], points[1]);
  const widths = points.map((point, i) => {
    const bend = vec3d.sub(stepOf(point, pointOf(line, i + 1)), stepOf(pointOf(line, i - 1), point));
    const curvature = ((side === RIGHT ? 1 : -1) * vec3d.dot(bend, rights[i])) / (step * step);
    const isEnd = !closed && (i === 0 || i === points.length - 1);
    return curvature > 0 && !isEnd ? Math.min(point[side], INNER_SHARE / curvature) : point[side];
  });
  const cuts = widths.map((width, i) => points[i][side] - width);
  if (!cuts.some((cut) => cut > 0)) return widths;
  // Spread both ways and blurred, so that the edge stays a curve and needs no nodes of its own.
  const reach = Math.ceil((SPREAD * greatest(widths.filter((_, i) => cuts[i] > 0))) / step);
  const around = (i: number) => (closed ? modulo(i, cuts.length) : clamp(i, 0, cuts.length - 1));
  const spread = [...cuts];
  for (const [i, cut] of cuts.entries()) {
    for (let near = i - reach; cut > 0 && near <= i + reach; near++)
      spread[around(near)] = Math.max(spread[around(near)], cut);
  }
  return blurred(spread, closed, reach / 2).map((cut, i) => Math.max(0, points[i][side] - cut));
}

export function shapeOf(left: number, right: number): Shape {
  return {
    ...DEFAULT_SHAPE,
    leftFloor: [rounded(-left, WIDTH_STEPS), 0, 0],
    rightFloor: [rounded(right, WIDTH_STEPS), 0, 0],
  };
}

/** The samples have shapes only if the line has widths of its own. */
export function samplesOf(line: Polyline, ownWidths: boolean): Sample[] {
  const { points } = line;
  const headings = headingsOf(line);
  const rights = isStrip(points[0])
    ? headings.map(({ forward }, i) => squareTo(forward, triple(points[i], ACROSS)))
    : levelRights(headings).map((right, i) => {
        const bank = points[i][BANK];
        return bank === 0 ? right : turnAbout(right, headings[i].forward, bank * DEGREE);
      });
  if (!ownWidths) return headings.map((heading, i) => ({ ...heading, right: rights[i] }));
  const [toLeft, toRight] = [LEFT, RIGHT].map((side) => widthsWithin(line, rights, side));
  const share = shapeSharer();
  return headings.map((heading, i) => ({
    ...heading,
    right: rights[i],
    shape: share(shapeOf(toLeft[i], toRight[i])),
  }));
}
