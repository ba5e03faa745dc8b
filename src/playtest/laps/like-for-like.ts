// A lap from rest can be compared only with one from the same line, the same way round. So an earlier layout is
// given the present one's start and direction, and is flown again.
import { vec3d } from 'wgpu-matrix';
import { patched } from '../../edits/changes.ts';
import { insertNode } from '../../edits/insert-node.ts';
import { reverseRoute } from '../../edits/route-edits.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Layout, NodeId, Route, RouteId, TrackNode } from '../../layout/layout.ts';
import { findNode, findRoute, findStart, type NodePlace } from '../../layout/lookup.ts';
import { planSpans } from '../../track/plan/plan-spans.ts';
import { chainsOf, type RouteChain } from '../../track/plan/route-chain.ts';

export interface LikeForLike {
  /** The earlier layout itself, if it needs no change. */
  readonly layout: Layout;
  /** What had to be different, besides ids. */
  readonly changed: 'direction' | 'start' | null;
}

type Places = ReadonlyMap<NodeId, NodePlace>;

function placesIn({ routes }: Layout): Places {
  const places = new Map<NodeId, NodePlace>();
  for (const [routeIndex, route] of routes.entries())
    for (const [nodeIndex, node] of route.nodes.entries())
      places.set(node.id, { route, node, routeIndex, nodeIndex });
  return places;
}

/** The nodes that follow a place, or lead up to it, nearest first. */
function nodesFrom({ route: { nodes, closed }, nodeIndex }: NodePlace, way: 1 | -1): TrackNode[] {
  const [before, after] = [nodes.slice(0, nodeIndex), nodes.slice(nodeIndex + 1)];
  const onward = closed ? [...after, ...before] : way > 0 ? after : before;
  return way > 0 ? onward : onward.reverse();
}

function renamed(layout: Layout, nodes: ReadonlyMap<NodeId, NodeId>, routes = new Map<RouteId, RouteId>()) {
  if (nodes.size === 0) return layout;
  const rename = (route: Route): Route => ({
    ...route,
    id: routes.get(route.id) ?? route.id,
    link: route.link === null ? null : (routes.get(route.link) ?? route.link),
    nodes: route.nodes.map((node) => patched(node, { id: nodes.get(node.id) ?? node.id })),
  });
  const start = layout.start === null ? null : (nodes.get(layout.start) ?? layout.start);
  return { ...layout, start, routes: layout.routes.map(rename) };
}

/** Ids do not outlast the page, so a node that stands where one of today's does is taken to be that one. */
function withPresentIds(earlier: Layout, present: Places): Layout {
  const own = placesIn(earlier);
  const free = new Map<string, NodePlace[]>();
  for (const [id, place] of present) {
    const spot = own.has(id) ? null : place.node.position.join();
    if (spot) free.set(spot, [...(free.get(spot) ?? []), place]);
  }
  const [nodes, routes] = [new Map<NodeId, NodeId>(), new Map<RouteId, RouteId>()];
  const taken = new Set(earlier.routes.map(({ id }) => id));
  for (const [id, { node, route }] of own) {
    const twin = present.has(id) ? undefined : free.get(node.position.join())?.shift();
    if (!twin) continue;
    nodes.set(id, twin.node.id);
    if (routes.has(route.id) || taken.has(twin.route.id)) continue;
    routes.set(route.id, twin.route.id);
    taken.add(twin.route.id);
  }
  return renamed(earlier, nodes, routes);
}

/** Whether most of the route's nodes now come in the other order. */
function runsBackwards({ nodes, closed }: Route, present: Places): boolean {
  const places = nodes.flatMap(({ id }) => present.get(id) ?? []);
  const votes = places.map((place, i) => {
    const next = places[closed ? (i + 1) % places.length : i + 1];
    return next?.route === place.route ? Math.sign(next.nodeIndex - place.nodeIndex) : 0;
  });
  return votes.reduce((sum, vote) => sum + vote, 0) < 0;
}

/** A lane that was turned round by itself is a change to be measured, so nothing turns unless the start's route has. */
function facingAlike(earlier: Layout, present: Places, start: NodePlace): Layout {
  const holdsStart = ({ nodes }: Route) => nodes.some(({ id }) => present.get(id)?.route === start.route);
  if (!earlier.routes.some((route) => holdsStart(route) && runsBackwards(route, present))) return earlier;
  return earlier.routes.reduce((layout, { id }) => {
    // It may have turned already, with one that it is linked to.
    const route = findRoute(layout, id) as Route;
    return runsBackwards(route, present) ? reverseRoute(layout, route) : layout;
  }, earlier);
}

/** The node that stands in for a start which the earlier layout lacks. One is inserted if none lies there. */
function standIn(earlier: Layout, present: Places, start: NodePlace): [Layout, NodeId] | null {
  const own = placesIn(earlier);
  const [behind, ahead] = ([-1, 1] as const).map((way) =>
    nodesFrom(start, way).find(({ id }) => own.has(id)),
  );
  const from = behind && own.get(behind.id);
  const onward = from ? nodesFrom(from, 1) : [];
  const count = onward.findIndex(({ id }) => id === ahead?.id);
  if (!from || count < 0) {
    const { id } = (findStart(earlier) as NodePlace).node;
    return present.has(id) ? null : [earlier, id];
  }
  const away = ({ position }: TrackNode) => vec3d.distance(position, start.node.position);
  const between = onward.slice(0, count).filter(({ id }) => !present.has(id));
  if (between.length > 0) return [earlier, between.reduce((a, b) => (away(b) < away(a) ? b : a)).id];
  const chain = chainsOf(earlier).get(from.route.id) as RouteChain;
  const [span] = planSpans(chain, from.nodeIndex, from.nodeIndex + 1, earlier.sectionLength);
  if (span.isGap) return null;
  const fraction = away(span.from) / (away(span.from) + away(span.to)) || 0.5;
  const { layout } = insertNode(earlier, span, fraction);
  return [layout, (findRoute(layout, from.route.id) as Route).nodes[from.nodeIndex + 1].id];
}

function startingAlike(earlier: Layout, present: Places, start: NodePlace): [Layout, moved: boolean] | null {
  const { id } = start.node;
  const found: [Layout, NodeId] | null = findNode(earlier, id)
    ? [earlier, id]
    : standIn(earlier, present, start);
  if (!found) return null;
  const [layout, node] = found;
  const moved = node !== findStart(earlier)?.node.id;
  const started = moved ? { ...layout, start: node } : layout;
  return [node === id ? started : renamed(started, new Map([[node, id]])), moved];
}

/** The earlier layout, with the ids, direction and start of the present one. Null if it cannot start there. */
export function likeForLike(earlier: Layout, now: Layout): LikeForLike | null {
  const [was, start] = [findStart(earlier), findStart(now)];
  if (!was || !start) return null;
  const next = ({ route: { nodes }, nodeIndex }: NodePlace) => nodes[(nodeIndex + 1) % nodes.length].id;
  if (was.node.id === start.node.id && next(was) === next(start)) return { layout: earlier, changed: null };
  const present = placesIn(now);
  const named = withPresentIds(earlier, present);
  try {
    const faced = facingAlike(named, present, start);
    const [layout, moved] = startingAlike(faced, present, start) ?? [];
    return layout ? { layout, changed: faced !== named ? 'direction' : moved ? 'start' : null } : null;
  } catch (error) {
    // Not every web of links can be reversed.
    if (error instanceof InputError) return null;
    throw error;
  }
}
