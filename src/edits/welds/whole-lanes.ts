// A lane whose hosts all turn round, or all move as one, does so too, and so do the lanes on it.
import { vec3d } from 'wgpu-matrix';
import type { Layout, Route, RouteId } from '../../layout/layout.ts';
import { nodeFrame } from '../../track/plan/node-frames.ts';
import { chainsOf, type RouteChain } from '../../track/plan/route-chain.ts';
import { tidyPoint } from '../add-nodes.ts';
import { mirrorImageOf } from '../group-edits.ts';
import { reverseChains } from '../route-edits.ts';
import { commonPlacement, type Placement } from './placement.ts';
import { seatBefore } from './seat.ts';
import { indexFrom, isReversed, NodeFinder, type Tie, type Ties } from './ties.ts';

/** The cosine of 120°: an end that heads further than this from its host's direction faces the traffic. */
const AGAINST = -0.5;

/** Routes that run on one to the next by section links, with the welded ends of the first and the last. */
interface Lane {
  readonly chains: readonly RouteChain[];
  readonly ties: readonly Tie[];
}

function laneOf({ lane, end }: Tie, { byLane }: Ties): Lane {
  const chains = [lane];
  for (const chain of chains) {
    const next = end === 'entrance' ? chain.after : chain.before;
    if (next && (end === 'exit' || next.before === chain)) chains.push(next);
  }
  return { chains, ties: chains.flatMap(({ route }) => byLane.get(route.id) ?? []) };
}

/** The lanes of these ties that the edit has left alone, each once. */
function lanesOf(touched: readonly Tie[], ties: Ties, finder: NodeFinder): Lane[] {
  const lanes = new Map<RouteChain | undefined, Lane>();
  for (const tie of touched) {
    const lane = laneOf(tie, ties);
    if (lane.chains.every(({ route }) => finder.chains.get(route.id)?.route === route))
      lanes.set(
        lane.chains.find(({ before }) => !before),
        lane,
      );
  }
  return [...lanes.values()];
}

function facesTraffic(tie: Tie): boolean {
  const { forward } = nodeFrame(tie.lane, indexFrom(tie.end, tie.lane.route.nodes));
  return vec3d.dot(forward, seatBefore(tie).forward) < AGAINST;
}

/** Turns round the lanes of reversed hosts. One that faced the traffic is now right as it is. */
export function turnLanes(touched: readonly Tie[], ties: Ties, layout: Layout, finder: NodeFinder): Layout {
  const onReversed = (tie: Tie) => {
    const spot = finder.find(tie.host);
    return spot !== undefined && isReversed(tie, spot);
  };
  const isOn = ({ host }: Tie, lanes: readonly Lane[]) =>
    lanes.some(({ chains }) => chains.includes(host.chain));
  const reached = new Set(touched.filter(onReversed));
  if (reached.size === 0) return layout;
  for (const tie of reached) {
    const lane = laneOf(tie, ties);
    for (const other of ties.ends) if (isOn(other, [lane])) reached.add(other);
  }
  // Two routes that run on to one cannot be reversed.
  const merging = new Set(
    [...finder.chains.values()].flatMap((chain) =>
      chain.after && chain.after.before !== chain ? [chain.route.id, chain.after.route.id] : [],
    ),
  );
  let lanes = lanesOf([...reached], ties, finder).filter(
    (lane) => !lane.ties.every(facesTraffic) && !lane.chains.some(({ route }) => merging.has(route.id)),
  );
  for (let count = 0; count !== lanes.length; ) {
    count = lanes.length;
    lanes = lanes.filter((lane, _, all) => lane.ties.every((tie) => onReversed(tie) || isOn(tie, all)));
  }
  return lanes.reduce((turned, { chains }) => reverseChains(turned, chains), layout);
}

/** The route with the start line is no one's lane, whatever its ends are welded to. */
function holdsStart({ chains }: Lane, { start, routes }: Layout): boolean {
  return chains.some(({ route }) =>
    start === null ? route === routes[0] : route.nodes.some(({ id }) => id === start),
  );
}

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
