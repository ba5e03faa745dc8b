// Where points lie against the unwelded edges and floors of other spans.

import { clamp } from '../../math/scalar.ts';
import { dot, minus, plus, times } from '../../math/triples.ts';
import { compareVectors, fractionAlong, type Triple, triple, type Vec3 } from '../../math/vector.ts';
import { type Nearest, offsetAlong, tryChord } from '../rings/measure-rings.ts';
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

const nearest: Nearest = { section: NaN, squared: Infinity };

export function nearestOnEdge(span: Span, side: Side, position: Vec3): EdgePoint {
  const rings = baseRingsOf(span);
  const edge = edgeOf(side);
  const point = triple(position);
  const strips = countStrips(span);
  nearest.section = 0;
  nearest.squared = Infinity;
  for (let strip = 0; strip < strips; strip++)
    tryChord(
      rings,
      edge,
      ringOfStrip(span, strip, strips),
      ringOfStrip(span, strip + 1, strips),
      point,
      nearest,
    );
  if (strips < span.sections) {
    // From the nearest strip's chord, go along its sections while they come nearer.
    let ahead = Math.min(Math.floor(nearest.section), span.sections - 1);
    let behind = ahead;
    nearest.squared = Infinity;
    while (ahead < span.sections && tryChord(rings, edge, ahead, ahead + 1, point, nearest)) ahead++;
    while (behind > 0 && tryChord(rings, edge, behind - 1, behind, point, nearest)) behind--;
  }
  const place = { span, section: nearest.section };
  return { place, side, position: baseRingValue(place, edge), distance: Math.sqrt(nearest.squared) };
}

/** Ties go by position, so that the order in which the index lists spans decides nothing. */
function compareEdges(a: EdgePoint, b: EdgePoint): number {
  return (
    a.distance - b.distance || compareVectors(a.position, b.position) || a.place.section - b.place.section
  );
}

export function nearestOf(edges: readonly EdgePoint[]): EdgePoint | undefined {
  return edges.reduce((best, edge) => (compareEdges(edge, best) < 0 ? edge : best), edges[0]);
}

/** The direction in which a side's edge is left behind. */
export function outwardAt(place: Place, side: Side): Triple {
  return times(baseRingValue(place, RING.ACROSS), side === 'left' ? -1 : 1);
}

/** How far beyond a side's edge a point lies; negative over the floor. */
export function beyondEdge(place: Place, side: Side, point: Vec3): number {
  const along = offsetAlong(baseRingsOf(place.span), place.section, edgeOf(side), RING.ACROSS, point);
  return side === 'left' ? -along : along;
}

/** The point of a strip's floor, continued past its borders, that lies straight under or over `point`. */
export function dropOntoFloor(strip: Place, point: Triple): Triple {
  const along = fractionAlong(
    point,
    baseRingValue(strip, RING.CENTRE),
    baseRingValue(endOf(strip), RING.CENTRE),
  );
  const place = placeInStrip(strip, clamp(along, 0, 1));
  const centre = baseRingValue(place, RING.CENTRE);
  const across = baseRingValue(place, RING.ACROSS);
  const up = baseRingValue(place, RING.UP);
  const offset = minus(point, centre);
  const sideways = dot(offset, across);
  const edge = minus(baseRingValue(place, sideways < 0 ? RING.LEFT : RING.RIGHT), centre);
  const width = dot(edge, across);
  const floorHeight = width === 0 ? 0 : dot(edge, up) * clamp(sideways / width, 0, 1);
  return plus(point, times(up, floorHeight - dot(offset, up)));
}
