// The plainest edits. Each returns the very layout that it was given if nothing is different.
import { createJumpZone, createZone } from '../layout/create.ts';
import { type JumpZone, jumpZonesOf } from '../layout/jump-zone.ts';
import type { Layout, NodeId, ReferenceImage, Route, RouteId, TrackNode } from '../layout/layout.ts';
import { findStart, type NodePlace, placesOf } from '../layout/lookup.ts';
import type { Zone, ZoneFrame, ZoneId } from '../layout/zone.ts';
import { chainsOf } from '../track/plan/route-chain.ts';
import { relaidPads } from './pads/relay.ts';
import { nodesThatStay } from './whole-turns.ts';

/** For plain data, such as positions and shapes. */
function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  const [entries, others] = [Object.entries(a), b as Record<string, unknown>];
  return (
    entries.length === Object.keys(b).length && entries.every(([key, value]) => same(value, others[key]))
  );
}

export function patched<Value extends object>(value: Value, patch: Partial<Value>): Value {
  for (const key in patch) if (!same(value[key], patch[key])) return { ...value, ...patch };
  return value;
}

/** `places` may come from any layout with the same routes and numbers of nodes. */
export function changeNodes(
  layout: Layout,
  places: readonly NodePlace[],
  change: (node: TrackNode, order: number) => Partial<TrackNode>,
): Layout {
  const edited = new Map<number, TrackNode[]>();
  for (const [order, { routeIndex, nodeIndex }] of places.entries()) {
    const { nodes } = layout.routes[routeIndex];
    const node = patched(nodes[nodeIndex], change(nodes[nodeIndex], order));
    if (node === nodes[nodeIndex]) continue;
    const copy = edited.get(routeIndex) ?? nodes.slice();
    copy[nodeIndex] = node;
    edited.set(routeIndex, copy);
  }
  if (edited.size === 0) return layout;
  const routes = layout.routes.slice();
  for (const [index, nodes] of edited) routes[index] = { ...routes[index], nodes };
  return { ...layout, routes };
}

function replaced<Item extends { readonly id: number }>(
  items: readonly Item[],
  id: number,
  change: (item: Item) => Item,
): readonly Item[] {
  const index = items.findIndex((item) => item.id === id);
  const item = index < 0 ? undefined : change(items[index]);
  return item && item !== items[index] ? items.with(index, item) : items;
}

export function changeRoute(layout: Layout, id: RouteId, patch: Partial<Route>): Layout {
  const routes = replaced(layout.routes, id, (route) =>
    patch.nodes ? { ...route, ...patch } : patched(route, patch),
  );
  return routes === layout.routes ? layout : { ...layout, routes };
}

export function addZone(layout: Layout, settings: Partial<Zone>): { layout: Layout; zone: Zone } {
  const zone = createZone(settings);
  return { layout: { ...layout, zones: [...layout.zones, zone] }, zone };
}

export function removeZone(layout: Layout, id: ZoneId): Layout {
  const zones = layout.zones.filter((zone) => zone.id !== id);
  return zones.length === layout.zones.length ? layout : { ...layout, zones };
}

export function changeZone(layout: Layout, id: ZoneId, patch: Partial<Zone>): Layout {
  const zones = replaced(layout.zones, id, (zone) => patched(zone, patch));
  return zones === layout.zones ? layout : { ...layout, zones };
}

export function addJumpZone(
  layout: Layout,
  settings: Partial<JumpZone> = {},
): { layout: Layout; zone: JumpZone } {
  const zone = createJumpZone(settings);
  return { layout: { ...layout, jumpZones: [...jumpZonesOf(layout), zone] }, zone };
}

export function changeJumpZone(layout: Layout, id: ZoneId, patch: Partial<JumpZone>): Layout {
  const jumpZones = replaced(jumpZonesOf(layout), id, (zone) => patched(zone, patch));
  return jumpZones === jumpZonesOf(layout) ? layout : { ...layout, jumpZones };
}

export function removeJumpZone(layout: Layout, id: ZoneId): Layout {
  const jumpZones = jumpZonesOf(layout).filter((zone) => zone.id !== id);
  return jumpZones.length === jumpZonesOf(layout).length ? layout : { ...layout, jumpZones };
}

/** For a zone of either kind: no two have the same id. */
export function changeZoneFrame(layout: Layout, id: ZoneId, patch: Partial<ZoneFrame>): Layout {
  return changeJumpZone(changeZone(layout, id, patch), id, patch);
}

export function changeReference(layout: Layout, patch: Partial<ReferenceImage>): Layout {
  const reference = layout.reference && patched(layout.reference, patch);
  return reference === layout.reference ? layout : { ...layout, reference };
}

/** A start of null follows the order of routes and nodes, so it is made explicit before that order changes. */
export function pinStart(layout: Layout): Layout {
  return patched(layout, { start: findStart(layout)?.node.id ?? null });
}

/** `after`, with its pads where they lay in `before`. The nodes `changed` came or went, after those of `from`. */
export function keepPads(
  before: Layout,
  after: Layout,
  from: readonly NodeId[],
  changed: readonly NodeId[],
): Layout {
  const relaid = relaidPads(before, after, from, changed);
  return changeNodes(after, placesOf(after, [...relaid.keys()]), ({ id }) => ({ pads: relaid.get(id) }));
}

/**
 * Routes left with no nodes go too, and the links to them. A start that goes passes to the next node, and pads to the
 * span that bridges the gap.
 */
export function removeNodes(layout: Layout, ids: readonly NodeId[]): Layout {
  const gone = new Set(ids);
  const stays = (node: TrackNode) => !gone.has(node.id);
  const kept = layout.routes
    .map((route) =>
      route.nodes.every(stays) ? route : { ...route, nodes: nodesThatStay(route.nodes, stays) },
    )
    .filter((route) => route.nodes.length > 0);
  const routeIds = new Set<RouteId | null>(kept.map(({ id }) => id));
  const routes = kept.map((route) => (routeIds.has(route.link) ? route : patched(route, { link: null })));
  const start = layout.start === null ? undefined : findStart(layout);
  const fewer = {
    ...layout,
    routes,
    start: start?.route.nodes.slice(start.nodeIndex).find(stays)?.id ?? null,
  };
  const bridging = [...chainsOf(layout).values()].flatMap((chain) =>
    chain.route.nodes.filter((node, index) => stays(node) && !stays(chain.nodeAt(index + 1) ?? node)),
  );
  return keepPads(
    layout,
    fewer,
    bridging.map(({ id }) => id),
    ids,
  );
}

/** Changes only the order of export: the start stays where it is. */
export function moveRoute(layout: Layout, id: RouteId, step: 1 | -1): Layout {
  const from = layout.routes.findIndex((route) => route.id === id);
  const other = layout.routes[from + step];
  if (from < 0 || !other) return layout;
  return {
    ...pinStart(layout),
    routes: layout.routes.with(from, other).with(from + step, layout.routes[from]),
  };
}
