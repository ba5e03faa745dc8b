// Why a route's end is not welded to the edge that is near it.
import { vec3d } from 'wgpu-matrix';
import { boxAround } from '../../math/box-tree.ts';
import { degreesBetween, type Triple } from '../../math/vector.ts';
import { beyondEdge, type EdgePoint, nearestOf, nearestOnEdge, outwardAt } from '../joins/edges.ts';
import type { RouteEnd } from '../joins/junction.ts';
import { RING } from '../rings/ring-layout.ts';
import { baseRingValue } from '../rings/rings.ts';
import { otherSide, SIDES, type Span } from '../span.ts';
import type { Track } from '../track.ts';
import { routeIndexOf } from './places.ts';
import type { Words } from './problem.ts';

/** An end that misses an edge by no more than this was probably meant to join it. */
export const NEAR_MISS = 6;
/** Degrees. An end that heads more across an edge than this may be meant to cross it. */
const ALONG = 60;
/** The sine of 6°. An end that heads further in than this crosses the floor, and does not merely graze it. */
const ACROSS = 0.1;

export interface Miss extends Words {
  /** Whether the end runs the same way as the edge. */
  readonly alongside: boolean;
}

function edgeNear(track: Track, span: Span, position: Triple): EdgePoint | undefined {
  const reach = track.layout.junctionThreshold + NEAR_MISS;
  const edges: EdgePoint[] = [];
  track.index.query(boxAround(position, reach), (other) => {
    if (other.route !== span.route && !other.isGap)
      edges.push(...SIDES.map((side) => nearestOnEdge(other, side, position)));
  });
  return nearestOf(edges.filter(({ distance }) => distance <= reach));
}

/** `span` is a route's first or last. Null if no edge is near, or if the track is such a tangle that all are. */
export function missOf(track: Track, span: Span, end: RouteEnd): Miss | null {
  const entrance = end === 'entrance';
  const { position } = entrance ? span.from : span.to;
  const edge = track.tangled ? undefined : edgeNear(track, span, position);
  if (!edge) return null;
  const { place, side, distance } = edge;
  const forward = baseRingValue({ span, section: entrance ? 0 : Math.max(1, span.sections) }, RING.FORWARD);
  const alongside = degreesBetween(forward, baseRingValue(place, RING.FORWARD)) < ALONG;
  const said = (what: string, remedy: string): Miss => ({
    cause: `Route ${routeIndexOf(track, span)} ${entrance ? 'starts' : 'ends'} ${what}`,
    remedy,
    alongside,
  });
  const host = `route ${routeIndexOf(track, place.span)}`;
  const node = `its ${entrance ? 'first' : 'last'} node`;
  if (span.from.sideConnect || place.span.from.sideConnect)
    return said(
      `at a side connection with ${host}, which is no junction`,
      `turn that off, and put ${node} on the edge`,
    );
  if (distance > track.layout.junctionThreshold) {
    const overshoots = span.openings.some(
      ({ kind, beyond }) => kind === 'crossing' && beyond.span.route === place.span.route,
    );
    return overshoots
      ? said(
          `on the far side of ${host}, and crosses it instead of joining it`,
          `move ${node} back to the near edge`,
        )
      : said(
          `${distance.toFixed(1)} units from the edge of ${host}, too far to weld`,
          `move ${node} on to that edge`,
        );
  }
  const unwelded = `at ${host} without welding to it`;
  if (!track.routeOf(span)[entrance ? 'snapEntrance' : 'snapExit'])
    return said(unwelded, `turn on snapping for its ${end}`);
  if (span.isGap)
    return said(`with a jump or a teleporter at ${host}, which cannot weld`, 'add a node of floor there');
  const leaving = vec3d.dot(forward, outwardAt(place, side)) * (entrance ? 1 : -1);
  if (leaving < -ACROSS)
    return said(
      `at the ${side} edge of ${host} without welding to it, as it lies across the floor from there`,
      `put ${node} on the ${otherSide(side)} edge, which faces the rest of it`,
    );
  return leaving < 0 || beyondEdge(place, side, position) < -1
    ? said(
        `${unwelded}, as it runs over that floor`,
        `put ${node} on the near edge, and aim its tangent so that the route lies outside it`,
      )
    : said(
        unwelded,
        `move ${node} along the edge, away from that route's ends and jumps, or make the junction steeper`,
      );
}
