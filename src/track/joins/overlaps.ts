// Finds the strips of two spans that lie over one another, for crossings and for clearance.

import { vec3d } from 'wgpu-matrix';
import { areaOf, centroidOf, clipPolygon, clipSegment, type Point } from '../../math/polygon.ts';
import type { Triple, Vec3 } from '../../math/vector.ts';
import { parameterAt, writePosition } from '../plan/centre-line.ts';
import { PLAN } from '../plan/plan.ts';
import { reachBetween } from '../plan/plan-spans.ts';
import { coordinateOf, X, Y, Z } from '../rings/read-rings.ts';
import { RING } from '../rings/ring-layout.ts';
import { baseRingsOf, baseRingValue, edgeOf } from '../rings/rings.ts';
import type { Place, Side, Span } from '../span.ts';
import { floorBetween, ringAtEndOf, sectionLengthOf } from '../walk.ts';
import { dropOntoFloor } from './edges.ts';
import { countStrips, endOf, lengthOf, middleOf, ringOfStrip } from './strips.ts';

/**
 * Track that is nearer than this many reaches along the way is the same stretch of road: where it overlaps
 * itself it has a fold, not a crossing.
 */
const SAME_STRETCH = 4;
const RING_MARGIN = 0.02;
const EDGE_MARGIN = 0.1;
const FLOOR_POINTS = [RING.LEFT, RING.CENTRE, RING.RIGHT];

function sameStretchLength(a: Span, b: Span): number {
  return SAME_STRETCH * Math.max(reachBetween(a.from, a.to), reachBetween(b.from, b.to));
}

function distanceAlong(from: Place, to: Place, limit: number): number {
  if (from.span === to.span) {
    return Math.abs(to.section - from.section) * sectionLengthOf(from.span);
  }
  const rest = (from.span.sections - from.section) * sectionLengthOf(from.span);
  return rest + floorBetween(from.span, to.span, limit) + to.section * sectionLengthOf(to.span);
}

export function onSameStretch(a: Place, b: Place): boolean {
  const limit = sameStretchLength(a.span, b.span);
  // Neighbours are one stretch however long they are.
  const reach = limit + Math.max(lengthOf(a), lengthOf(b));
  return distanceAlong(a, b, limit) <= reach || distanceAlong(b, a, limit) <= reach;
}

/** Whether `b` follows closely on `a` and runs the same way. Nearly all touching boxes are such neighbours. */
function runsOnTo(a: Span, b: Span): boolean {
  let alignment = 0;
  for (let i = 0; i < 3; i++)
    alignment += a.plan[a.at + PLAN.START_FORWARD + i] * b.plan[b.at + PLAN.END_FORWARD + i];
  return alignment > -0.5 && (a.next === b || floorBetween(a, b, sameStretchLength(a, b)) < Infinity);
}

/** The lowest and highest that a strip's floor lies along `up`. */
function heightRange(strip: Place, up: Vec3): { low: number; high: number } {
  const rings = baseRingsOf(strip.span);
  let low = Infinity;
  let high = -Infinity;
  for (const ring of [strip.section, endOf(strip).section]) {
    for (const point of FLOOR_POINTS) {
      const height =
        coordinateOf(rings, ring, point, X) * up[0] +
        coordinateOf(rings, ring, point, Y) * up[1] +
        coordinateOf(rings, ring, point, Z) * up[2];
      low = Math.min(low, height);
      high = Math.max(high, height);
    }
  }
  return { low, high };
}

/** Whether one strip is wholly `gap` above the other. Bridges are common, and this spares them the polygons. */
export function areClear(a: Place, b: Place, gap: number): boolean {
  return [a, b].some((base) => {
    const up = baseRingValue(base, RING.UP);
    const first = heightRange(a, up);
    const second = heightRange(b, up);
    return second.low - first.high > gap || first.low - second.high > gap;
  });
}

const centres = new Float64Array(6);

/** Writes the middle of a span's strips `from` to `to` into `centres`, and returns half their length. */
function writeCentre(span: Span, from: number, to: number, at: number): number {
  const first = ringOfStrip(span, from);
  const last = ringOfStrip(span, to);
  const middle = parameterAt(span.plan, span.at, (first + last) / 2 / span.sections);
  writePosition(span.plan, span.at, middle, centres, at);
  return ((last - first) * sectionLengthOf(span)) / 2;
}

/** Visits the pairs of strips, one of each span, whose floors may come within `gap` of each other. */
export function forNearStrips(a: Span, b: Span, gap: number, visit: (a: Place, b: Place) => void): void {
  if (a.isGap || b.isGap || (b.next === a ? runsOnTo(b, a) : runsOnTo(a, b) || runsOnTo(b, a))) return;
  const reach = reachBetween(a.from, a.to) + reachBetween(b.from, b.to) + gap;
  const halve = (fromA: number, toA: number, fromB: number, toB: number): void => {
    const apart = reach + writeCentre(a, fromA, toA, 0) + writeCentre(b, fromB, toB, 3);
    const [x, y, z] = [centres[0] - centres[3], centres[1] - centres[4], centres[2] - centres[5]];
    if (x * x + y * y + z * z > apart * apart) return;
    if (toA - fromA > Math.max(1, toB - fromB - 1)) {
      halve(fromA, (fromA + toA) >> 1, fromB, toB);
      halve((fromA + toA) >> 1, toA, fromB, toB);
    } else if (toB - fromB > 1) {
      halve(fromA, toA, fromB, (fromB + toB) >> 1);
      halve(fromA, toA, (fromB + toB) >> 1, toB);
    } else visit({ span: a, section: ringOfStrip(a, fromA) }, { span: b, section: ringOfStrip(b, fromB) });
  };
  halve(0, countStrips(a), 0, countStrips(b));
}

/** The plane of a strip's floor, with x to its right, y along it and z above it. */
class FloorPlane {
  private readonly origin: Vec3;
  private readonly across: Vec3;
  private readonly forward: Vec3;
  readonly up: Vec3;
  /** Its own strip's outline. */
  readonly corners: readonly Point[];

  constructor(strip: Place) {
    const middle = middleOf(strip);
    this.origin = baseRingValue(middle, RING.CENTRE);
    this.up = vec3d.normalize(baseRingValue(middle, RING.UP));
    this.across = vec3d.normalize(vec3d.cross(this.up, baseRingValue(middle, RING.FORWARD)));
    this.forward = vec3d.cross(this.across, this.up);
    this.corners = this.outline(strip);
  }

  flatten(ring: Place, point: number): Point {
    const offset = baseRingValue(ring, point);
    vec3d.sub(offset, this.origin, offset);
    return [vec3d.dot(offset, this.across), vec3d.dot(offset, this.forward), vec3d.dot(offset, this.up)];
  }

  lift([x, y]: Point): Vec3 {
    return vec3d.addScaled(vec3d.addScaled(this.origin, this.across, x), this.forward, y);
  }

  /** A strip's corners. Its sides are, in order: the first ring, the right edge, the last ring, the left. */
  outline(start: Place): Point[] {
    const end = endOf(start);
    return [
      this.flatten(start, RING.LEFT),
      this.flatten(start, RING.RIGHT),
      this.flatten(end, RING.RIGHT),
      this.flatten(end, RING.LEFT),
    ];
  }
}

const planes = new WeakMap<Span, FloorPlane[]>();

/** Kept, because a strip of a crossing is tried against dozens of others. */
function planeOf(strip: Place): FloorPlane {
  const known = planes.get(strip.span) ?? [];
  planes.set(strip.span, known);
  known[strip.section] ??= new FloorPlane(strip);
  return known[strip.section];
}

/** Where strip `b`, seen from straight above strip `a`, covers it. */
export interface Overlap {
  /** On `a`'s floor. */
  readonly polygon: Triple[];
  readonly centre: Triple;
  readonly area: number;
  /** How far `b`'s floor is above `a`'s there, along `a`'s up. */
  readonly height: number;
  /** The cosine of the angle between their ups. */
  readonly alignment: number;
}

export function overlapOf(a: Place, b: Place): Overlap | null {
  const plane = planeOf(a);
  const shared = clipPolygon(plane.outline(b), plane.corners);
  const area = Math.abs(areaOf(shared));
  if (area < 1e-9) return null;
  const polygon = shared.map((point) => dropOntoFloor(a, plane.lift(point)));
  const centre = dropOntoFloor(a, plane.lift(centroidOf(shared)));
  const upOfB = planeOf(b).up;
  const alignment = vec3d.dot(plane.up, upOfB);
  const height = vec3d.dot(vec3d.sub(dropOntoFloor(b, centre), centre), upOfB) / alignment;
  return { polygon, centre, area, height, alignment };
}

/** The fractions between which one edge of section `own` lies over a strip, widened by `margin` each side. */
export function edgeOverFloor(own: Place, side: Side, strip: Place, margin: number): [number, number] | null {
  const plane = planeOf(strip);
  const [start, end] = [own, ringAtEndOf(own, 1)].map((ring) => plane.flatten(ring, edgeOf(side)));
  // Neighbouring strips are flattened into planes of their own, so their shared ring needs a little overlap.
  return clipSegment(start, end, plane.corners, [RING_MARGIN, margin, RING_MARGIN, margin]);
}

/** The lowest and highest that strip `b` is above strip `a`, where it is over `a`'s floor at all. */
export function heightsOver(a: Place, b: Place): [number, number] | null {
  const plane = planeOf(a);
  // Narrowed a little, so that a floor that only runs beside this one does not count.
  const floor = plane.corners.map(([x, y]) => [x - Math.sign(x) * EDGE_MARGIN, y]);
  const heights = clipPolygon(plane.outline(b), floor).map((point) => point[2]);
  return heights.length > 0 ? [Math.min(...heights), Math.max(...heights)] : null;
}
