// Where points lie against the unwelded edges and floors of other spans.

import { vec3d } from 'wgpu-matrix';
import { clamp } from '../../math/scalar.ts';
import { compareVectors, fractionAlong, type Triple, triple, type Vec3 } from '../../math/vector.ts';
import { coordinateOf } from '../rings/read-rings.ts';
import { RING } from '../rings/ring-layout.ts';
import { baseRingsOf, baseRingValue, edgeOf } from '../rings/rings.ts';
import type { Place, Side, Span } from '../span.ts';
import { countStrips, endOf, placeInStrip, ringOfStrip } from './strips.ts';

export interface EdgePoint {
  readonly place: Place;
  readonly side: Side;
  readonly position: Triple;
  readonly distance: number;
}

export function nearestOnEdge(span: Span, side: Side, point: Vec3): EdgePoint {
  const rings = baseRingsOf(span);
  const edge = edgeOf(side);
  const [from, to, nearest] = [vec3d.create(), vec3d.create(), vec3d.create()];
  let best = { section: 0, squared: Infinity };
  const tryChord = (first: number, last: number): boolean => {
    for (let i = 0; i < 3; i++) {
      from[i] = coordinateOf(rings, first, edge, i);
      to[i] = coordinateOf(rings, last, edge, i);
    }
    const fraction = clamp(fractionAlong(point, from, to), 0, 1);
    const squared = vec3d.distSq(vec3d.lerp(from, to, fraction, nearest), point);
    if (squared >= best.squared) return false;
    best = { section: first + fraction * (last - first), squared };
    return true;
  };
  const strips = countStrips(span);
  for (let strip = 0; strip < strips; strip++)
    tryChord(ringOfStrip(span, strip), ringOfStrip(span, strip + 1));
  if (strips < span.sections) {
    // From the nearest strip's chord, go along its sections while they come nearer.
    let ahead = Math.min(Math.floor(best.section), span.sections - 1);
    let behind = ahead;
    best.squared = Infinity;
    while (ahead < span.sections && tryChord(ahead, ahead + 1)) ahead++;
    while (behind > 0 && tryChord(behind - 1, behind)) behind--;
  }
  const place = { span, section: best.section };
  return { place, side, position: baseRingValue(place, edge), distance: Math.sqrt(best.squared) };
}

/** Ties go by position, so that the order in which the index lists spans decides nothing. */
export function nearestOf(edges: readonly EdgePoint[]): EdgePoint | undefined {
  return edges.toSorted(
    (a, b) =>
      a.distance - b.distance || compareVectors(a.position, b.position) || a.place.section - b.place.section,
  )[0];
}

/** The direction in which a side's edge is left behind. */
export function outwardAt(place: Place, side: Side): Vec3 {
  return vec3d.mulScalar(baseRingValue(place, RING.ACROSS), side === 'left' ? -1 : 1);
}

/** How far beyond a side's edge a point lies; negative over the floor. */
export function beyondEdge(place: Place, side: Side, point: Vec3): number {
  return vec3d.dot(vec3d.sub(point, baseRingValue(place, edgeOf(side))), outwardAt(place, side));
}

/** The point of a strip's floor, continued past its borders, that lies straight under or over `point`. */
export function dropOntoFloor(strip: Place, point: Vec3): Triple {
  const [start, end] = [strip, endOf(strip)].map((ring) => baseRingValue(ring, RING.CENTRE));
  const place = placeInStrip(strip, clamp(fractionAlong(point, start, end), 0, 1));
  const [centre, across, up] = [RING.CENTRE, RING.ACROSS, RING.UP].map((value) =>
    baseRingValue(place, value),
  );
  const offset = vec3d.sub(point, centre);
  const sideways = vec3d.dot(offset, across);
  const edge = vec3d.sub(baseRingValue(place, sideways < 0 ? RING.LEFT : RING.RIGHT), centre);
  const width = vec3d.dot(edge, across);
  const floorHeight = width === 0 ? 0 : vec3d.dot(edge, up) * clamp(sideways / width, 0, 1);
  return triple(vec3d.addScaled(point, up, floorHeight - vec3d.dot(offset, up)));
}
