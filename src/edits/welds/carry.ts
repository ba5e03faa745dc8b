// A welded end goes with its host. docs/crossings.md has the rules.
import { vec3d } from 'wgpu-matrix';
import type { Layout, Route, RouteId } from '../../layout/layout.ts';
import { snapsAt } from '../../track/joins/joins.ts';
import { chainsOf, type RouteChain } from '../../track/plan/route-chain.ts';
import { carriageOf, carryLane } from './carry-lane.ts';
import { placeLanes } from './place-lanes.ts';
import type { Placement } from './placement.ts';
import { seatAfter } from './seat.ts';
import { type Hold, indexFrom, NodeFinder, sameNodesRound, type Tie, type Ties } from './ties.ts';
import { turnLanes } from './turn-lanes.ts';

/** Lanes on lanes settle a level at a time. Two that end on each other might go on nudging one another. */
const MOST_LEVELS = 12;
/** More than a chord's length changes when its ends are rounded. */
const STRETCHED = 1e-4;

/** Those whose host is not in `now` as it was in `seen`, or without that, before the edit. */
function touchedOf<Kind extends Hold>(holds: readonly Kind[], now: NodeFinder, seen?: NodeFinder): Kind[] {
  return holds.filter(({ host }) => {
    const [was, is] = [seen ? seen.find(host) : host, now.find(host)];
    return was && is ? !sameNodesRound(was, is) : was !== is;
  });
}

/** Scaling spreads nodes but keeps widths, so it takes an end off the edge even though it moves both. */
function isScaled({ host, span: { from, to } }: Tie, edited: NodeFinder): boolean {
  const spot = edited.find(host);
  const [a, b] = [0, 1].map((step) => spot?.chain.nodeAt(spot.index + step));
  if (a?.id !== from.id || b?.id !== to.id || a.position === from.position || b.position === to.position)
    return false;
  return Math.abs(vec3d.dist(a.position, b.position) - vec3d.dist(from.position, to.position)) > STRETCHED;
}

/** An end that the edit moved, freed or joined to something else is the edit's affair. */
function mayCarry(tie: Tie, edited: NodeFinder): boolean {
  const { lane, end, node } = tie;
  const chain = edited.chains.get(lane.route.id);
  if (!chain) return false;
  const { nodes } = chain.route;
  const now = nodes[indexFrom(end, nodes)];
  return (
    snapsAt(chain, end) &&
    now?.id === node.id &&
    (vec3d.equals(now.position, node.position) || isScaled(tie, edited))
  );
}

/** The layout that an edit gave, with the ends that were welded before it taken along by their hosts. */
export function carryWelds(ties: Ties, layout: Layout): Layout {
  if (ties.ends.length + ties.besides.length === 0 || layout.routes === ties.layout.routes) return layout;
  const edited = new NodeFinder(chainsOf(layout));
  let touched = touchedOf(ties.ends, edited);
  if (touched.length + touchedOf(ties.besides, edited).length === 0) return layout;
  const turned = turnLanes(ties, layout, edited);
  if (turned !== layout) return turned;

  const placements = new Map<RouteId, Placement>();
  let carried = placeLanes(touched, ties, layout, edited, placements);
  const base = carried === layout ? edited : new NodeFinder(chainsOf(carried));
  if (base !== edited) touched = touchedOf(ties.ends, base);
  for (let level = 0, hosts = base; level < MOST_LEVELS && touched.length > 0; level++) {
    const lanes = new Map<RouteId, Route>();
    for (const lane of new Set(touched.map((tie) => tie.lane))) {
      const placement = placements.get(lane.route.id);
      const carriages = (ties.byLane.get(lane.route.id) as Tie[]).flatMap((tie) => {
        const seat =
          mayCarry(tie, edited) && seatAfter(tie, hosts, layout.sectionLength, placement?.mirrored ?? false);
        return seat ? [carriageOf(tie, seat, layout.junctionThreshold)] : [];
      });
      const chain = base.chains.get(lane.route.id) as RouteChain;
      if (carriages.length > 0)
        lanes.set(lane.route.id, carryLane(chain, carriages, placement !== undefined));
    }
    const routes = carried.routes.map((route) => lanes.get(route.id) ?? route);
    if (routes.every((route, index) => route === carried.routes[index])) break;
    carried = { ...carried, routes };
    const seen = hosts;
    hosts = new NodeFinder(chainsOf(carried));
    touched = touchedOf(ties.ends, hosts, seen);
  }
  return carried;
}
