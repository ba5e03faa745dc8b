// What is selected after a deletion. Doing it again must never take something far from what the designer picked.
import { removeNodes } from '../edits/changes.ts';
import type { Layout, NodeId } from '../layout/layout.ts';
import { findRoute, placesOf } from '../layout/lookup.ts';
import type { Selection } from './selection.ts';

interface Deletion {
  readonly layout: Layout;
  readonly select: Partial<Selection>;
}

/** If the active route goes with them, no other takes its place. */
export function deleteNodes(layout: Layout, ids: readonly NodeId[], { route }: Selection): Deletion {
  const fewer = removeNodes(layout, ids);
  return { layout: fewer, select: { nodes: [], route: findRoute(fewer, route)?.id ?? null } };
}

/** One node alone hands the selection to the node before it, or else the one after. */
export function deleteSelectedNodes(layout: Layout, selection: Selection): Deletion {
  const deletion = deleteNodes(layout, selection.nodes, selection);
  const [place, another] = placesOf(layout, selection.nodes);
  const neighbour = another ? undefined : place.route.nodes[place.nodeIndex === 0 ? 1 : place.nodeIndex - 1];
  return neighbour ? { ...deletion, select: { nodes: [neighbour.id] } } : deletion;
}
