// A lane whose hosts all move as one does so too, and so do the lanes on it.
import type { Layout, Route, RouteId } from '../../layout/layout.ts';
import { chainsOf } from '../../track/plan/route-chain.ts';
import { tidyPoint } from '../add-nodes.ts';
import { mirrorImageOf } from '../group-edits.ts';
import { holdsStart, lanesOf } from './lanes.ts';
import { commonPlacement, type Placement } from './placement.ts';
import { NodeFinder, type Tie, type Ties } from './ties.ts';

function placed(route: Route, { place, mirrored }: Placement): Route {
  const nodes = route.nodes.map((node) => ({
    ...node,
    ...(mirrored && mirrorImageOf(node)),
    position: tidyPoint(place(node.position)),
  }));
  return { ...route, nodes };
}

/** Moves each lane whose hosts moved as one under all its ends, and adds how to `placements`. */
export function placeLanes(
  touched: readonly Tie[],
  ties: Ties,
  layout: Layout,
  finder: NodeFinder,
  placements: Map<RouteId, Placement>,
): Layout {
  const moved = new Map<RouteId, Placement>();
  for (const lane of lanesOf(touched, ties, finder)) {
    const shifts = lane.ties.flatMap(({ host }) => {
      const is = finder.find(host);
      return is ? [{ was: host, is }] : [];
    });
    const placement = shifts.length === lane.ties.length && commonPlacement(shifts);
    // The route with the start line is no one's lane, whatever its ends are welded to.
    if (!placement || holdsStart(lane, ties.layout)) continue;
    for (const { route } of lane.chains) moved.set(route.id, placement);
  }
  if (moved.size === 0) return layout;
  const routes = layout.routes.map((route) => {
    const placement = moved.get(route.id);
    if (placement) placements.set(route.id, placement);
    return placement ? placed(route, placement) : route;
  });
  const next = { ...layout, routes };
  const riders = ties.ends.filter(({ span }) => moved.has(span.route));
  return placeLanes(riders, ties, next, new NodeFinder(chainsOf(next)), placements);
}
