import type { RouteId } from '../../layout/layout.ts';
import { findRoute } from '../../layout/lookup.ts';
import type { App } from '../app.ts';

/** Frames a route and makes it the active one, unless it has been deleted since it was flown. */
export function showRoute({ session, viewport }: App, id: RouteId): void {
  const route = findRoute(session.layout, id);
  if (!route) return;
  session.select({ nodes: [], route: id });
  viewport.frame(route.nodes.map(({ position }) => position));
}
