// Places on the track, as files and messages number them.

import type { Layout } from '../../layout/layout.ts';
import { findStart } from '../../layout/lookup.ts';
import type { Triple } from '../../math/vector.ts';
import { RING } from '../rings/ring-layout.ts';
import { ringValue } from '../rings/rings.ts';
import type { Place, Span } from '../span.ts';
import type { Track } from '../track.ts';

/** Routes and nodes count from 0. */
export interface Where {
  readonly route: number;
  readonly node: number;
  readonly position: Triple;
}

/** Nodes `from` to `to` of a route, both included. */
export interface NodeRun {
  readonly route: number;
  readonly from: number;
  readonly to: number;
}

/** Along one route, the shorter way round a closed one; Infinity on different routes. */
export function nodesApart(
  { routes }: Layout,
  a: Omit<Where, 'position'>,
  b: Omit<Where, 'position'>,
): number {
  if (a.route !== b.route) return Infinity;
  const { closed, nodes } = routes[a.route];
  const apart = Math.abs(a.node - b.node);
  return closed ? Math.min(apart, nodes.length - apart) : apart;
}

export function routeIndexOf(track: Track, span: Span): number {
  return track.layout.routes.indexOf(track.routeOf(span));
}

/** The nodes that govern the spans. */
export function runsOf(track: Track, spans: readonly Span[]): NodeRun[] {
  const runs: { route: number; from: number; to: number }[] = [];
  for (const [i, span] of spans.entries()) {
    if (spans[i - 1]?.route === span.route && spans[i - 1].index === span.index - 1)
      runs[runs.length - 1].to = span.index;
    else runs.push({ route: routeIndexOf(track, span), from: span.index, to: span.index });
  }
  return runs;
}

/** The node that a span leads to, which after a closure or a link is the first of a route. */
export function endOf(track: Track, span: Span): Where {
  const { position } = span.to;
  const { nodes, link, closed } = track.routeOf(span);
  if (span.index + 1 < nodes.length)
    return { route: routeIndexOf(track, span), node: span.index + 1, position };
  const route = closed ? routeIndexOf(track, span) : track.layout.routes.findIndex(({ id }) => id === link);
  return { route, node: 0, position };
}

/** The route and node that govern a place, and where it is. */
export function whereIs(track: Track, place: Place): Where {
  return {
    route: routeIndexOf(track, place.span),
    node: place.span.index,
    position: ringValue(place, RING.CENTRE),
  };
}

/** Keeps rounding from deciding for a place half way between two nodes. */
const TIE = 1e-4;

/** The node nearest a place, and where the place is. */
export function whereIsNear(track: Track, place: Place): Where {
  const { span, section } = place;
  const where = whereIs(track, place);
  return section / Math.max(1, span.sections) > 0.5 + TIE
    ? { ...endOf(track, span), position: where.position }
    : where;
}

/** The origin stands in for the start of a layout that has no nodes. */
export function whereStarts(layout: Layout): Where {
  const { routeIndex: route = 0, nodeIndex: node = 0, node: start } = findStart(layout) ?? {};
  return { route, node, position: start?.position ?? [0, 0, 0] };
}
