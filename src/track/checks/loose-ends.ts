// Routes that do not begin or end where they should.

import { vec3d } from 'wgpu-matrix';
import type { Route } from '../../layout/layout.ts';
import { findStart } from '../../layout/lookup.ts';
import { isJump, type Span } from '../span.ts';
import type { Track } from '../track.ts';
import { waysOf } from '../ways/ways.ts';
import { missOf, NEAR_MISS } from './near-miss.ts';
import { endOf, routeIndexOf, whereStarts } from './places.ts';
import type { Fault, Words } from './problem.ts';

/** A lane that is open to its neighbour within this many sections of its end can be left there. */
const LANE_END = 2;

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

/** A street that only crosses the lap is scenery. One that seems meant as a way round, or has a jump, is not. */
function whyNoWayRound(track: Track, route: Route, spans: readonly Span[]): Words | null {
  const ways = waysOf(track);
  const [first] = spans;
  const start = { span: first, section: 0 };
  const joined = first.previous && !route.closed;
  if (joined || ways.turns.some(({ to }) => to.span.route === route.id) || ways.isOnLap(start)) return null;
  const miss = route.closed ? null : missOf(track, first, 'entrance');
  if (miss && (miss.alongside || ways.onwardFrom(start))) return { ...miss, risk: 'no way round takes it' };
  if (!spans.some(isJump)) return null;
  return {
    cause: `Route ${routeIndexOf(track, first)} only crosses the track`,
    risk: 'its jump is never flown',
    remedy: "start and end it on the lap's edge",
  };
}

function whyUnreached(track: Track, route: Route, first: Span): Words {
  const index = routeIndexOf(track, first);
  const cause = `No craft can drive on to route ${index}`;
  if (route.closed) return { cause, remedy: 'set the start on it, or end another route on its side' };
  const fork = track.junctions.find(({ end, branch }) => end === 'entrance' && branch.span === first);
  if (fork) {
    return {
      cause: `Route ${index} forks from a part of route ${routeIndexOf(track, fork.host.span)} that no craft comes to`,
      remedy: 'move the fork, or the start',
    };
  }
  const miss = missOf(track, first, 'entrance');
  if (miss) return { ...miss, risk: 'no way round takes it' };
  return { cause, remedy: "move its first node to another route's side, or link to it" };
}

export function unreachableRoutes(track: Track): Fault[] {
  const start = findStart(track.layout);
  const reached = reachedSpans(track);
  const reachedNodes = new Set([...reached].map((span) => span.to));
  const wordsFor = (route: Route, index: number): Words | null => {
    const spans = track.spansOf(route.id);
    if (route === start?.route || (!route.closed && reachedNodes.has(route.nodes[0]))) return null;
    if (spans.length === 0)
      return {
        cause: `Route ${index} has only node 0`,
        risk: 'it has no track',
        remedy: 'draw on, or delete it',
      };
    // With no track after the start, every route is out of reach for that one reason.
    if (reached.size === 0) return null;
    return spans.some((span) => reached.has(span))
      ? whyNoWayRound(track, route, spans)
      : whyUnreached(track, route, spans[0]);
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
export function endsBlind(track: Track, last: Span): boolean {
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
      ? { ...miss, risk: 'it leads nowhere' }
      : {
          cause: `Route ${index} leads nowhere`,
          remedy: 'end it on the side of a route that leads back to the lap, or link it to one',
        };
    const node = route.nodes.length - 1;
    return [{ kind: 'dead-end', ...words, route: index, node, position: route.nodes[node].position }];
  });
}

function whyOpen(track: Track, first: Span, last: Span): Words {
  const back = waysOf(track).spanAfter(last);
  if (back) {
    const [own, host] = [first, back].map((span) => routeIndexOf(track, span));
    return {
      cause: `The track runs back into route ${host}, and never comes round to the start on route ${own}`,
      remedy: 'set the start on the part that goes round, or mark the layout a sprint',
    };
  }
  const miss =
    vec3d.dist(last.to.position, first.from.position) < NEAR_MISS ? null : missOf(track, last, 'exit');
  if (miss) return { ...miss, risk: 'the track does not lead back to the start' };
  return {
    cause: 'The track does not lead back to the start',
    remedy: 'close the route, link it or join its end to another, or mark the layout a sprint',
  };
}

export function openCircuit(track: Track): Fault[] {
  const { lap, layout } = track;
  const last = lap.legs.at(-1)?.span;
  if (!last) {
    const where = whereStarts(layout);
    const words = findStart(layout)
      ? {
          cause: `The start is the last node of route ${where.route}`,
          risk: 'no track follows it',
          remedy: 'draw on from it, or set the start elsewhere',
        }
      : { cause: 'The layout has no track', remedy: 'draw a route' };
    return [{ kind: 'open-circuit', ...words, ...where }];
  }
  if (lap.closed || layout.sprint) return [];
  return [{ kind: 'open-circuit', ...whyOpen(track, lap.legs[0].span, last), ...endOf(track, last) }];
}
