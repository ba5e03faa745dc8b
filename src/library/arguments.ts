import { checkLimits } from '../layout/check-limits.ts';
import { InputError } from '../layout/input-error.ts';
import { type JumpZone, jumpZonesOf } from '../layout/jump-zone.ts';
import type { Layout, NodeId, Route, RouteId } from '../layout/layout.ts';
import { findRoute, type NodePlace, placesOf } from '../layout/lookup.ts';
import type { Zone, ZoneId } from '../layout/zone.ts';
import { planSpan } from '../track/plan/plan-spans.ts';
import { chainsOf, type RouteChain } from '../track/plan/route-chain.ts';
import type { Span } from '../track/span.ts';

export { checkChoice, checkRange, checkWhole } from '../layout/limits.ts';

const missing = (what: string, id: number) => new InputError(`the layout has no ${what} with the id ${id}`);

export function nodesWith(layout: Layout, ids: readonly NodeId[]): NodePlace[] {
  if (ids.length === 0) throw new InputError('no nodes were given');
  const places = placesOf(layout, [...new Set(ids)]);
  const found = new Set(places.map(({ node }) => node.id));
  for (const id of ids) if (!found.has(id)) throw missing('node', id);
  return places;
}

export const nodeWith = (layout: Layout, id: NodeId): NodePlace => nodesWith(layout, [id])[0];

export function spanLeaving(layout: Layout, id: NodeId): Span {
  const { route, nodeIndex } = nodeWith(withinLimits(layout), id);
  const chain = chainsOf(layout).get(route.id) as RouteChain;
  if (nodeIndex >= chain.spanCount) throw new InputError('no span leaves the last node of an open route');
  return planSpan(chain, nodeIndex, layout.sectionLength);
}

export function routeWith(layout: Layout, id: RouteId): Route {
  const route = findRoute(layout, id);
  if (!route) throw missing('route', id);
  return route;
}

/** A file may hold a route with no nodes, which has no ends to work from. */
export function filledRouteWith(layout: Layout, id: RouteId): Route {
  const route = routeWith(layout, id);
  if (route.nodes.length === 0) throw new InputError(`the route with the id ${id} has no nodes`);
  return route;
}

export function zoneWith({ zones }: Layout, id: ZoneId): Zone {
  const zone = zones.find((each) => each.id === id);
  if (!zone) throw missing('zone', id);
  return zone;
}

export function jumpZoneWith(layout: Layout, id: ZoneId): JumpZone {
  const zone = jumpZonesOf(layout).find((each) => each.id === id);
  if (!zone) throw missing('jump zone', id);
  return zone;
}

export function withinLimits(layout: Layout): Layout {
  checkLimits(layout);
  return layout;
}
