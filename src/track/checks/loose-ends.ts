// Routes that do not begin or end where they should.
import { vec3d } from 'wgpu-matrix';
import type { Route } from '../../layout/layout.ts';
import { findStart } from '../../layout/lookup.ts';
import { boxAround } from '../../math/box-tree.ts';
import { degreesBetween } from '../../math/vector.ts';
import { type EdgePoint, nearestOf, nearestOnEdge } from '../joins/edges.ts';
import type { RouteEnd } from '../joins/junction.ts';
import { RING } from '../rings/ring-layout.ts';
import { baseRingValue } from '../rings/rings.ts';
import { SIDES, type Span } from '../span.ts';
import type { Track } from '../track.ts';
import { waysOf } from '../ways/ways.ts';
import { endOf, type Fault, routeIndexOf } from './problem.ts';

/** An end that misses an edge by no more than this was probably meant to join it. */
const NEAR_MISS = 6;
/** Degrees. A route that starts at an edge and heads more across it than this may be meant to cross. */
const ALONG = 60;
/** A lane that is open to its neighbour within this many sections of its end can be left there. */
const LANE_END = 2;

interface Miss extends Pick<Fault, 'cause' | 'remedy'> {
  /** Whether the end is at the edge, and runs the same way. */
  readonly alongside: boolean;
}

/** Why a route's first or last span is not welded to the edge near it, if there is one. */
function missOf(track: Track, span: Span, end: RouteEnd): Miss | null {
  // In a tangle nothing is welded, and each route is near all the others.
  if (track.tangled) return null;
  const { junctionThreshold: threshold } = track.layout;
  const ring = { span, section: end === 'entrance' ? 0 : span.sections };
  const { position } = end === 'entrance' ? span.from : span.to;
  const edges: EdgePoint[] = [];
  track.index.query(boxAround(position, threshold + NEAR_MISS), (other) => {
    if (other.route !== span.route && !other.isGap)
      edges.push(...SIDES.map((side) => nearestOnEdge(other, side, position)));
  });
  const edge = nearestOf(edges);
  if (!edge || edge.distance > threshold + NEAR_MISS) return null;
  const host = `route ${routeIndexOf(track, edge.place.span)}`;
  const subject = `Route ${routeIndexOf(track, span)} ${end === 'entrance' ? 'starts' : 'ends'}`;
  const node = `its ${end === 'entrance' ? 'first' : 'last'} node`;
  if (edge.distance > threshold) {
    return {
      cause: `${subject} ${edge.distance.toFixed(1)} units from the edge of ${host}, too far to weld`,
      remedy: `move ${node} on to that edge`,
      alongside: false,
    };
  }
  const snaps = track.routeOf(span)[end === 'entrance' ? 'snapEntrance' : 'snapExit'];
  return {
    cause: `${subject} at ${host} without welding to it`,
    remedy: snaps
      ? `put ${node} on the edge from which the route draws away, clear of jumps and ends`
      : `turn on snapping for its ${end}`,
    alongside:
      degreesBetween(baseRingValue(ring, RING.FORWARD), baseRingValue(edge.place, RING.FORWARD)) < ALONG,
  };
}

/** The spans that a craft can drive on to, by turning at a crossing too. */
function reachedSpans(track: Track): Set<Span> {
  const exits = new Map<Span, Span[]>();
  for (const { end, branch, host } of track.junctions) {
    const [from, to] = end === 'entrance' ? [host.span, branch.span] : [branch.span, host.span];
    exits.set(from, [...(exits.get(from) ?? []), to]);
  }
  const reached = new Set(track.lap.legs.map((leg) => leg.span));
  for (const span of reached) {
    if (span.next) reached.add(span.next);
    for (const exit of exits.get(span) ?? []) reached.add(exit);
    for (const { kind, beyond } of span.openings) if (kind !== 'junction') reached.add(beyond.span);
  }
  return reached;
}

/** Where a torn end overlaps its host, a craft can stray on to the route, and yet it is no way round. */
function isTornOff(track: Track, first: Span, miss: Miss): boolean {
  const ways = waysOf(track);
  const joined = ways.turns.some(({ to }) => to.span.route === first.route);
  if (joined || first.previous || ways.isOnLap({ span: first, section: 0 })) return false;
  return miss.alongside || ways.onwardFrom({ span: first, section: 0 }) !== null;
}

export function unreachableRoutes(track: Track): Fault[] {
  const start = findStart(track.layout);
  const reached = reachedSpans(track);
  const reachedNodes = new Set([...reached].map((span) => span.to));
  const welded = new Set(track.junctions.filter(({ end }) => end === 'entrance').map(({ route }) => route));
  const wordsFor = (route: Route, index: number): Pick<Fault, 'cause' | 'risk' | 'remedy'> | null => {
    const spans = track.spansOf(route.id);
    if (route === start?.route || reachedNodes.has(route.nodes[0])) return null;
    if (spans.length === 0)
      return {
        cause: `Route ${index} has only node 0`,
        risk: 'it has no track',
        remedy: 'draw on, or delete it',
      };
    const miss = route.closed || welded.has(route.id) ? null : missOf(track, spans[0], 'entrance');
    if (spans.some((span) => reached.has(span)) && !(miss && isTornOff(track, spans[0], miss))) return null;
    if (miss) return { cause: miss.cause, risk: 'no way round takes it', remedy: miss.remedy };
    return {
      cause: `No craft can drive on to route ${index}`,
      remedy: "move its first node to another route's side, or link to it",
    };
  };
  return track.layout.routes.flatMap((route, index): Fault[] => {
    const words = route.nodes.length > 0 && wordsFor(route, index);
    if (!words) return [];
    return [
      { kind: 'unreachable-route', ...words, route: index, node: 0, position: route.nodes[0].position },
    ];
  });
}

/** Whether a route's last span leads to no floor, or to a ring with no way out. */
function endsBlind(track: Track, last: Span): boolean {
  const ways = waysOf(track);
  const end = { span: last, section: last.sections };
  if (track.lap.legs.at(-1)?.span === last || !ways.approachTo(end) || ways.onwardFrom(end)) return false;
  const onward = ways.spanAfter(last);
  // Any other route that it leads on to has a loose end of its own, which is the one to mend.
  if (onward) return track.routeOf(onward).closed;
  return !last.openings.some(({ kind, to }) => kind === 'side-connection' && to >= last.sections - LANE_END);
}

export function deadEnds(track: Track): Fault[] {
  return track.layout.routes.flatMap((route, index): Fault[] => {
    const last = track.spansOf(route.id).at(-1);
    if (!last || route.closed || !endsBlind(track, last)) return [];
    const miss = waysOf(track).spanAfter(last) ? null : missOf(track, last, 'exit');
    const words = miss
      ? { cause: miss.cause, risk: 'it leads nowhere', remedy: miss.remedy }
      : {
          cause: `Route ${index} leads nowhere`,
          remedy: 'end it on the side of a route that leads back to the lap, or link it to one',
        };
    const node = route.nodes.length - 1;
    return [{ kind: 'dead-end', ...words, route: index, node, position: route.nodes[node].position }];
  });
}

export function openCircuit(track: Track): Fault[] {
  const { lap, layout } = track;
  const last = lap.legs.at(-1)?.span;
  if (!last) {
    const { routeIndex: route = 0, nodeIndex: node = 0, node: start } = findStart(layout) ?? {};
    const words = start
      ? { cause: 'There is no track after the start', remedy: 'draw on from it, or set the start elsewhere' }
      : { cause: 'The layout has no track', remedy: 'draw a route' };
    return [{ kind: 'open-circuit', ...words, route, node, position: start?.position ?? [0, 0, 0] }];
  }
  if (lap.closed || layout.sprint) return [];
  const loose = !waysOf(track).spanAfter(last);
  const nearStart = vec3d.dist(last.to.position, lap.legs[0].span.from.position) < NEAR_MISS;
  const miss = loose && !nearStart ? missOf(track, last, 'exit') : null;
  const words = miss
    ? { cause: miss.cause, risk: 'the track does not lead back to the start', remedy: miss.remedy }
    : {
        cause: 'The track does not lead back to the start',
        remedy: 'close the route, link it or join its end to another, or mark the layout a sprint',
      };
  return [{ kind: 'open-circuit', ...words, ...endOf(track, last) }];
}
