import type { PlacedPad } from '../edits/pads/pad-edits.ts';
import { allZonesOf } from '../layout/jump-zone.ts';
import type { Layout, NodeId, RouteId } from '../layout/layout.ts';
import { findRoute, type NodePlace, placesOf } from '../layout/lookup.ts';
import type { ZoneId } from '../layout/zone.ts';
import type { Triple } from '../math/vector.ts';

export interface Selection {
  /** In the order in which they were picked: some tools work from the first. */
  readonly nodes: readonly NodeId[];
  /** The active route, to which nodes are added. It follows the last node picked, and is null once deleted. */
  readonly route: RouteId | null;
  /** A physics zone or a jump zone. */
  readonly zone: ZoneId | null;
  /** Crossings are derived and have no ids, so one is known by where it was last seen. */
  readonly crossing: Triple | null;
  /** Never beside nodes. An edit that lays it again, as an insert does, leaves this pointing at none. */
  readonly pad: PlacedPad | null;
  /** The route that the Draw tool goes on with, kept here so that undo brings it back. With null, the layout decides. */
  readonly drawing: RouteId | 'new' | null;
}

export const NO_SELECTION: Selection = {
  nodes: [],
  route: null,
  zone: null,
  crossing: null,
  pad: null,
  drawing: null,
};

/** Drops whatever the layout no longer has, and lets the active route follow the nodes. */
export function settleSelection(
  layout: Layout,
  selection: Selection,
  places: readonly NodePlace[] = placesOf(layout, selection.nodes),
): Selection {
  const active =
    selection.route === null ? undefined : (findRoute(layout, selection.route) ?? layout.routes.at(-1));
  const route = places.at(-1)?.route ?? active;
  return {
    nodes: places.length === selection.nodes.length ? selection.nodes : places.map(({ node }) => node.id),
    route: route?.id ?? null,
    zone: allZonesOf(layout).some(({ id }) => id === selection.zone) ? selection.zone : null,
    crossing: selection.crossing,
    pad: places.length > 0 ? null : selection.pad,
    drawing: selection.drawing,
  };
}

export type SelectionMode = 'replace' | 'add' | 'remove';

export function combine(had: readonly NodeId[], picked: readonly NodeId[], mode: SelectionMode): NodeId[] {
  if (mode === 'replace') return [...picked];
  if (mode === 'add') return [...new Set([...had, ...picked])];
  const removed = new Set(picked);
  return had.filter((id) => !removed.has(id));
}
