import { agreeOn, type Row } from './key-kinds.ts';
import type { Layout, NodeId, Route, RouteId, TrackNode } from './layout.ts';

/** A node with its place in the layout; the indices are the numbers that files and messages use. */
export interface NodePlace {
  readonly route: Route;
  readonly node: TrackNode;
  readonly routeIndex: number;
  readonly nodeIndex: number;
}

export function findRoute(layout: Layout, id: RouteId | null): Route | undefined {
  return layout.routes.find((route) => route.id === id);
}

/** Whether two layouts have the same routes in the same order, going by these of a route's keys. */
export function routesAgreeOn(rows: readonly Row[], { routes: a }: Layout, { routes: b }: Layout): boolean {
  const agrees = (route: Route, at: number) =>
    route === b[at] || (route.id === b[at].id && agreeOn(rows, route, b[at]));
  return a === b || (a.length === b.length && a.every(agrees));
}

export function findNode(layout: Layout, id: NodeId | null): NodePlace | undefined {
  for (const [routeIndex, route] of layout.routes.entries()) {
    const nodeIndex = route.nodes.findIndex((node) => node.id === id);
    if (nodeIndex >= 0) return { route, node: route.nodes[nodeIndex], routeIndex, nodeIndex };
  }
  return undefined;
}

export const nodeIdsOf = (routes: readonly Route[]): NodeId[] =>
  routes.flatMap(({ nodes }) => nodes.map(({ id }) => id));

export const nodeCountOf = ({ routes }: Layout): number =>
  routes.reduce((sum, { nodes }) => sum + nodes.length, 0);

/** The node on the start line, unless the layout has no nodes. */
export function findStart(layout: Layout): NodePlace | undefined {
  const first = layout.routes.find((route) => route.nodes.length > 0)?.nodes[0];
  return (
    (layout.start === null ? undefined : findNode(layout, layout.start)) ??
    (first && findNode(layout, first.id))
  );
}

/** The places of those nodes that exist, in the order given. */
export function placesOf(layout: Layout, ids: readonly NodeId[]): NodePlace[] {
  if (ids.length === 0) return [];
  const order = new Map(ids.map((id, index) => [id, index]));
  const places: (NodePlace | undefined)[] = new Array(ids.length);
  for (const [routeIndex, route] of layout.routes.entries()) {
    const { nodes } = route;
    for (let nodeIndex = 0; nodeIndex < nodes.length; nodeIndex++) {
      const at = order.get(nodes[nodeIndex].id);
      if (at !== undefined) places[at] = { route, node: nodes[nodeIndex], routeIndex, nodeIndex };
    }
  }
  return places.filter((place) => place !== undefined);
}

/** `placesOf`, with no search if the nodes are still at their `earlier` places. */
export function placesAgain(
  layout: Layout,
  ids: readonly NodeId[],
  earlier: readonly NodePlace[],
): NodePlace[] {
  const places = earlier.map((place) => {
    const route = layout.routes[place.routeIndex];
    return { ...place, route, node: route?.nodes[place.nodeIndex] };
  });
  const stayed = places.length === ids.length && places.every(({ node }, at) => node?.id === ids[at]);
  return stayed ? places : placesOf(layout, ids);
}

/** `placesOf`, with no search if the nodes are among the `known` places of this layout. */
export function placesAmong(
  layout: Layout,
  ids: readonly NodeId[],
  known: readonly NodePlace[],
): readonly NodePlace[] {
  if (known.length === ids.length && known.every(({ node }, at) => node.id === ids[at])) return known;
  const byId = new Map(known.map((place) => [place.node.id, place]));
  const places = [...new Set(ids)].flatMap((id) => byId.get(id) ?? []);
  return places.length === ids.length ? places : placesOf(layout, ids);
}

/** The nodes from one index to another. On a closed route they go the shorter way round. */
export function rangeOf({ nodes, closed }: Route, from: number, to: number): NodeId[] {
  let steps = to - from;
  if (closed && Math.abs(steps) > nodes.length / 2) steps -= Math.sign(steps) * nodes.length;
  return Array.from(
    { length: Math.abs(steps) + 1 },
    (_, i) => nodes[(from + i * Math.sign(steps) + nodes.length) % nodes.length].id,
  );
}

/** The place of a node that a key points at, unless that is the first of the first route, which needs no saying. */
export function unlessFirst(layout: Layout, id: NodeId | null): NodePlace | undefined {
  const place = findStart({ ...layout, start: id });
  return place && place.routeIndex + place.nodeIndex > 0 ? place : undefined;
}

export const hasActiveZones = ({ zones }: Layout): boolean => zones.some(({ muted }) => !muted);
