// Centre lines made of cubic Béziers, and the frames that are carried along them.
import { vec3d } from 'wgpu-matrix';
import { InputError } from '../../layout/input-error.ts';
import { atan2, TURN } from '../../math/repeatable.ts';
import { clamp, nearestTurn } from '../../math/scalar.ts';
import { type Triple, triple, turnAbout, type Vec3 } from '../../math/vector.ts';
import { directionOf, type Heading, squareTo } from '../fit/sample.ts';

/** Four control points. */
export type Bezier = readonly Triple[];

/** Metres: twenty times the longest real design that was measured. */
const LONGEST_DESIGN = 40_000;
const FEWEST_STEPS = 2;
/** One cubic has only so much shape, however long it is. */
const MOST_STEPS = 200;
/** As a share of the spacing. Points crowd together where a curve all but stops. */
const LEAST_STEP = 0.02;
/** A handle of no length gives no tangent at its end, so tangents are taken this far inside. */
const INSIDE = 1e-9;

/** Never less than the curve's own length. */
function polygonLength(points: readonly Vec3[]): number {
  return distancesOf(points)[points.length - 1];
}

/** Call this before curves in metres are sampled. */
export function checkLength(curves: readonly Bezier[]): void {
  const length = curves.reduce((sum, curve) => sum + polygonLength(curve), 0);
  if (length <= LONGEST_DESIGN) return;
  const [found, limit] = [length, LONGEST_DESIGN].map((metres) => Math.ceil(metres / 1000));
  throw new InputError(`the track is some ${found} km long; the limit is ${limit} km`);
}

/** From the first point to each. */
export function distancesOf(points: readonly Vec3[]): number[] {
  let distance = 0;
  return points.map((point, index) => {
    if (index > 0) distance += vec3d.distance(points[index - 1], point);
    return distance;
  });
}

function headingAt([a, b, c, d]: Bezier, t: number): Heading {
  const u = 1 - t;
  const [early, late] = [Math.max(u, INSIDE), Math.max(t, INSIDE)];
  const position = a.map((_, i) => u * u * (u * a[i] + 3 * t * b[i]) + t * t * (3 * u * c[i] + t * d[i]));
  const velocity = a.map(
    (_, i) => u * u * (b[i] - a[i]) + 2 * early * late * (c[i] - b[i]) + t * t * (d[i] - c[i]),
  );
  return { position: triple(position), forward: directionOf(velocity) };
}

/** Points about `spacing` apart along curves that follow on from each other, with both ends. */
export function sampleCurves(curves: readonly Bezier[], spacing: number): Heading[] {
  const headings = [headingAt(curves[0], 0)];
  const crowds = ({ position }: Heading) =>
    vec3d.distance(position, headings[headings.length - 1].position) < LEAST_STEP * spacing;
  for (const curve of curves) {
    const steps = clamp(Math.ceil(polygonLength(curve) / spacing), FEWEST_STEPS, MOST_STEPS);
    for (let step = 1; step <= steps; step++) {
      const heading = headingAt(curve, step / steps);
      if (!crowds(heading)) headings.push(heading);
    }
  }
  const end = headingAt(curves[curves.length - 1], 1);
  if (headings.length > 1 && crowds(end)) headings.pop();
  return [...headings, end];
}

/** The right of a track that is tilted from level by `radians`, which raise its right edge. */
export function tiltedRight(forward: Vec3, radians: number): Triple {
  return turnAbout(squareTo(forward, vec3d.normalize([forward[2], 0, -forward[0]])), forward, radians);
}

/** `right` at the first heading, carried to each of the others without twisting. */
function carried(headings: readonly Heading[], right: Vec3): Triple[] {
  let [before, last] = [headings[0].forward, right];
  return headings.map(({ forward }) => {
    // The least rotation from one tangent to the next. At a cusp there is none, and the right stays.
    const share = vec3d.dot(forward, last) / Math.max(1e-6, 1 + vec3d.dot(before, forward));
    const next = squareTo(forward, vec3d.addScaled(last, vec3d.add(before, forward), -share));
    [before, last] = [forward, next];
    return next;
  });
}

/** The rights along a stretch, and the radians by which they twist in all. */
export interface Twisted {
  readonly rights: Triple[];
  readonly twist: number;
}

/** Twists evenly from one right to another, in the whole turn nearest `expected` radians, or else by those. */
export function twisted(headings: readonly Heading[], from: Vec3, to: Vec3 | null, expected = 0): Twisted {
  const rights = carried(headings, from);
  const last = headings.length - 1;
  const up = vec3d.cross(headings[last].forward, rights[last]);
  const mismatch = to ? atan2(vec3d.dot(to, up), vec3d.dot(to, rights[last])) : expected;
  const twist = nearestTurn(mismatch, expected, TURN);
  const distances = distancesOf(headings.map(({ position }) => position));
  const rate = distances[last] > 0 ? twist / distances[last] : 0;
  return {
    rights: rights.map((right, i) => turnAbout(right, headings[i].forward, rate * distances[i])),
    twist,
  };
}
