import { vec3d } from 'wgpu-matrix';
import { checkLimits } from '../../layout/check-limits.ts';
import { createLayout, createRoute, EMPTY_LAYOUT } from '../../layout/create.ts';
import type { Layout, NodeId, Route, TrackNode } from '../../layout/layout.ts';
import { LIMITS } from '../../layout/limits.ts';
import { clamp } from '../../math/scalar.ts';
import { nodeFrame } from '../../track/plan/node-frames.ts';
import { chainsOf, RouteChain } from '../../track/plan/route-chain.ts';
import { standingWall } from '../../track/rings/rings.ts';
import type { Side, Span } from '../../track/span.ts';
import { Track } from '../../track/track.ts';
import { anglesFor } from '../fit/draft.ts';
import { fitRoute } from '../fit/fit-route.ts';
import { withMaglock } from '../fit/maglock.ts';
import { rounded, type Tolerance } from '../fit/sample.ts';
import type { ReadResult } from '../format.ts';
import { counted } from '../io/text.ts';
import { readTrmMeshes } from './container.ts';
import { ringSamples } from './ring-samples.ts';
import { chordOf, readSections, type Section, samePoint } from './sections.ts';
import { type TracedRoute, traceRoutes } from './topology.ts';

/** The edges and wall tops decide the roll, and a ring at a mitred corner has no true tangent. */
const TOLERANCE: Tolerance = { distance: 0.1, degrees: 10 };
/** Sections within this share of the default length were made with it. */
const USUAL_SECTION_SPREAD = 0.1;

function sectionLengthOf(sections: readonly Section[]): number {
  const lengths = Float64Array.from(sections, ({ start, end }) => vec3d.distance(start.centre, end.centre));
  const median = lengths.sort()[lengths.length >> 1];
  const usual = EMPTY_LAYOUT.sectionLength;
  if (Math.abs(median / usual - 1) < USUAL_SECTION_SPREAD) return usual;
  return clamp(rounded(median, median < 1 ? 100 : 10), LIMITS.shortestSection, LIMITS.longestSection);
}

function fitted(traced: TracedRoute): Route {
  const { pieces, closed } = traced;
  const { samples, filled } = ringSamples(traced);
  return createRoute(fitRoute(samples, closed, TOLERANCE, filled), {
    closed,
    snapEntrance: closed || pieces[0].forks,
    snapExit: closed || pieces[pieces.length - 1].merges,
    // The mesh's own blend is in the nodes already, so only the end ring is left to move.
    ...(pieces[0].forks && { entranceSmoothing: 1 }),
    ...(pieces[pieces.length - 1].merges && { exitSmoothing: 1 }),
  });
}

/** A link builds the last section and turns the automatic tangents at both its ends, which are aimed again. */
function withLinks(layout: Layout, traced: readonly TracedRoute[]): Layout {
  const byFirstPiece = new Map(traced.map(({ pieces }, index) => [pieces[0], layout.routes[index]]));
  const linked = layout.routes.map((route, index) => {
    const { next, gap } = traced[index].pieces[traced[index].pieces.length - 1];
    const target = next && byFirstPiece.get(next);
    if (!target || target === route) return route;
    return { ...route, link: target.id, nodes: gap ? route.nodes : route.nodes.slice(0, -1) };
  });
  const routes = [...chainsOf({ ...layout, routes: linked }).values()].map((chain, index) => {
    const alone = new RouteChain(layout.routes[index]);
    const nodes = chain.route.nodes.map((node, at, { length }) =>
      at > 0 && at < length - 1
        ? node
        : { ...node, ...anglesFor(chain, at, nodeFrame(alone, at), node.tilt) },
    );
    return { ...chain.route, nodes };
  });
  return { ...layout, routes };
}

function withNodes(layout: Layout, change: (node: TrackNode) => TrackNode): Layout {
  return { ...layout, routes: layout.routes.map((route) => ({ ...route, nodes: route.nodes.map(change) })) };
}

/** A wall that a junction or crossing removes anyway is switched on, so that it returns if the branch moves. */
function withOpenedWalls(layout: Layout): Layout {
  const track = new Track(withNodes(layout, (node) => ({ ...node, leftWall: true, rightWall: true })));
  const spans = new Map(track.spans().map((span) => [span.from.id, span]));
  const isOpened = (span: Span | undefined, side: Side) =>
    !!span?.modifiers &&
    Array.from({ length: span.sections }).every((_, at) => !standingWall(span, at, side));
  return withNodes(layout, (node) => ({
    ...node,
    leftWall: node.leftWall || isOpened(spans.get(node.id), 'left'),
    rightWall: node.rightWall || isOpened(spans.get(node.id), 'right'),
  }));
}

/**
 * The index of the route that holds the start. That is the file's first, except that the game's Create Reverse
 * Track lists the sections backwards, which puts pit lanes and other lesser routes before the main one.
 */
function mainRouteOf(traced: readonly TracedRoute[]): number {
  const lengthOf = ({ pieces }: TracedRoute) =>
    pieces.reduce((sum, piece) => sum + vec3d.length(chordOf(piece)), 0);
  const isBranch = ({ pieces }: TracedRoute) => pieces[0].forks;
  const [first] = traced;
  if (!isBranch(first) && (first.closed || first.pieces[first.pieces.length - 1].next)) return 0;
  const candidates = traced.filter((route) => !isBranch(route));
  const circuits = candidates.filter((route) => route.closed || route === first);
  const [longest = first] = (circuits.length > 0 ? circuits : candidates).toSorted(
    (a, b) => lengthOf(b) - lengthOf(a),
  );
  return traced.indexOf(longest);
}

/** The main route's first ring in the file, unless that lies part of the way along a route that leads nowhere. */
function startOf(routes: readonly Route[], main: number, first: Section): NodeId | null {
  const { nodes, closed, link } = routes[main];
  if (main > 0) return nodes[0].id;
  const index = nodes.findIndex(({ position }) => samePoint(position, first.start.centre));
  return index > 0 && (closed || link !== null) ? nodes[index].id : null;
}

function warningsFor(traced: readonly TracedRoute[]): string[] {
  const teleporters = traced.flatMap(({ pieces }) => pieces).filter(({ gap }) => gap === 'teleporter').length;
  if (teleporters === 0) return [];
  return [
    `a TRM file has no flags: ${counted(teleporters, 'gap')} that no craft could jump became a teleporter`,
  ];
}

export function readTrm(bytes: Uint8Array): ReadResult {
  const sections = readSections(readTrmMeshes(bytes));
  const traced = traceRoutes(sections);
  const unlinked = createLayout({ routes: traced.map(fitted), sectionLength: sectionLengthOf(sections) });
  const layout = withLinks(unlinked, traced);
  checkLimits(layout);
  return {
    layout: withMaglock(
      withOpenedWalls({ ...layout, start: startOf(layout.routes, mainRouteOf(traced), sections[0]) }),
    ),
    warnings: warningsFor(traced),
  };
}
