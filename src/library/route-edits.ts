// The editor's edits of routes, by id. Each returns a new layout that is within the limits, or throws an InputError.

import * as changes from '../edits/changes.ts';
import * as routes from '../edits/route-edits.ts';
import { reserveIds } from '../layout/create.ts';
import { ROUTE_KEYS } from '../layout/keys.ts';
import type { Layout, NodeId, Route, RouteId } from '../layout/layout.ts';
import { checkChoice, filledRouteWith, nodeWith, routeWith, withinLimits } from './arguments.ts';
import { checkedChange } from './checked-change.ts';

/** Closing and linking have edits of their own, which keep the end nodes facing as they were aimed. */
export function changeRoute(
  layout: Layout,
  id: RouteId,
  change: Partial<Omit<Route, 'id' | 'closed' | 'link'>>,
): Layout {
  return withinLimits(
    changes.changeRoute(layout, routeWith(layout, id).id, checkedChange(ROUTE_KEYS, change)),
  );
}

export function setClosed(layout: Layout, id: RouteId, closed: boolean): Layout {
  checkChoice('closed', closed, [true, false]);
  return withinLimits(routes.setClosed(layout, filledRouteWith(layout, id), closed));
}

/** Runs the route's last node on to the first of route `to`, or with null to none. */
export function setLink(layout: Layout, id: RouteId, to: RouteId | null): Layout {
  const route = filledRouteWith(layout, id);
  if (to === null || to === route.link) return changes.changeRoute(layout, id, { link: to });
  return withinLimits(routes.toggleLink(layout, route, filledRouteWith(layout, to)));
}

/** The node begins a new route, next after its own. A section link joins the two, so the track stays as it is. */
export function splitRoute(layout: Layout, at: NodeId): Layout {
  reserveIds(layout);
  return withinLimits(routes.splitRoute(layout, nodeWith(layout, at)).layout);
}

/** The same floor, walls, pads and gaps, travelled the other way. Linked routes turn round with it. */
export function reverseRoute(layout: Layout, id: RouteId): Layout {
  return withinLimits(routes.reverseRoute(layout, filledRouteWith(layout, id)));
}

/** One place later or earlier in the order of export. The start stays where it is. */
export function moveRoute(layout: Layout, id: RouteId, step: 1 | -1): Layout {
  checkChoice('the step', step, [1, -1]);
  return changes.moveRoute(layout, routeWith(layout, id).id, step);
}
