// How two strips lie over one another, for crossings and for clearance.

import { areaOf, centroidOf, clipPolygon, clipSegment, type Point } from '../../math/polygon.ts';
import { cross, dot, minus, plus, times, unit } from '../../math/triples.ts';
import type { Triple } from '../../math/vector.ts';
import { heightRange } from '../rings/measure-rings.ts';
import { RING } from '../rings/ring-layout.ts';
import { baseRingsOf, baseRingValue, edgeOf } from '../rings/rings.ts';
import type { Place, Side, Span } from '../span.ts';
import { ringAtEndOf } from '../walk.ts';
import { dropOntoFloor } from './edges.ts';
import { endOf, middleOf } from './strips.ts';

const RING_MARGIN = 0.02;
const EDGE_MARGIN = 0.1;

function areClearAlong(up: Triple, a: Place, b: Place, gap: number): boolean {
  const first = heightRange(baseRingsOf(a.span), a.section, endOf(a).section, up);
  const second = heightRange(baseRingsOf(b.span), b.section, endOf(b).section, up);
  return second.low - first.high > gap || first.low - second.high > gap;
}

/** Whether one strip is wholly `gap` above the other. Bridges are common, and this spares them the polygons. */
export function areClear(a: Place, b: Place, gap: number): boolean {
  return (
    areClearAlong(baseRingValue(a, RING.UP), a, b, gap) || areClearAlong(baseRingValue(b, RING.UP), a, b, gap)
  );
}

/** The plane of a strip's floor, with x to its right, y along it and z above it. */
class FloorPlane {
  private readonly origin: Triple;
  private readonly across: Triple;
  private readonly forward: Triple;
  readonly up: Triple;
  /** Its own strip's outline. */
  readonly corners: readonly Point[];

  constructor(strip: Place) {
    const middle = middleOf(strip);
    this.origin = baseRingValue(middle, RING.CENTRE);
    this.up = unit(baseRingValue(middle, RING.UP));
    this.across = unit(cross(this.up, baseRingValue(middle, RING.FORWARD)));
    this.forward = cross(this.across, this.up);
    this.corners = this.outline(strip);
  }

  flatten(ring: Place, point: number): Point {
    const offset = minus(baseRingValue(ring, point), this.origin);
    return [dot(offset, this.across), dot(offset, this.forward), dot(offset, this.up)];
  }

  lift([x, y]: Point): Triple {
    return plus(plus(this.origin, times(this.across, x)), times(this.forward, y));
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
  let known = planes.get(strip.span);
  if (!known) {
    known = [];
    planes.set(strip.span, known);
  }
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
  const alignment = dot(plane.up, upOfB);
  const height = dot(minus(dropOntoFloor(b, centre), centre), upOfB) / alignment;
  return { polygon, centre, area, height, alignment };
}

/** The fractions between which one edge of section `own` lies over a strip, widened by `margin` each side. */
export function edgeOverFloor(own: Place, side: Side, strip: Place, margin: number): [number, number] | null {
  const plane = planeOf(strip);
  const start = plane.flatten(own, edgeOf(side));
  const end = plane.flatten(ringAtEndOf(own, 1), edgeOf(side));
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
