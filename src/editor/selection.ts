import type { Layout, NodeId, Route, RouteId } from '../layout/layout.ts';
import { findRoute, type NodePlace } from '../layout/lookup.ts';
import type { ZoneId } from '../layout/zone.ts';
import type { Triple } from '../math/vector.ts';

export interface Selection {
  /** In the order in which they were picked: some tools work from the first. */
  readonly nodes: readonly NodeId[];
  /** The active route, to which nodes are added. It follows the last node picked. */
  readonly route: RouteId | null;
  readonly zone: ZoneId | null;
  /** Crossings are derived and have no ids, so one is known by where it was last seen. */
  readonly crossing: Triple | null;
}

export const NO_SELECTION: Selection = { nodes: [], route: null, zone: null, crossing: null };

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

/** Drops whatever the layout no longer has, and lets the active route follow the nodes. */
export function settleSelection(layout: Layout, selection: Selection): Selection {
  const places = placesOf(layout, selection.nodes);
  const route = places.at(-1)?.route ?? findRoute(layout, selection.route) ?? layout.routes.at(-1);
  return {
    nodes: places.length === selection.nodes.length ? selection.nodes : places.map(({ node }) => node.id),
    route: route?.id ?? null,
    zone: layout.zones.some(({ id }) => id === selection.zone) ? selection.zone : null,
    crossing: selection.crossing,
  };
}

export type SelectionMode = 'replace' | 'add' | 'remove';

export function combine(had: readonly NodeId[], picked: readonly NodeId[], mode: SelectionMode): NodeId[] {
  if (mode === 'replace') return [...picked];
  if (mode === 'add') return [...new Set([...had, ...picked])];
  const removed = new Set(picked);
  return had.filter((id) => !removed.has(id));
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
