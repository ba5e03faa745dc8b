// The joins that an edit broke. The track itself is asked, so none is reported that still holds.
import type { RouteId } from '../../layout/layout.ts';
import { snapsAt } from '../../track/joins/joins.ts';
import type { SideConnection } from '../../track/joins/side-connections.ts';
import { chainsOf } from '../../track/plan/route-chain.ts';
import { numberAndName } from '../../track/route-names.ts';
import type { Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { indexFrom, NodeFinder, sameNodesRound, type Ties, tiesOf } from './ties.ts';

export interface BrokenJoin {
  readonly kind: 'entrance' | 'exit' | 'link' | 'side-connection';
  /** The route that has come loose, by its index after the edit. */
  readonly route: number;
  /** Whether the edit was made to the join itself, as when an end is dragged away or its snap is turned off. */
  readonly meant: boolean;
  readonly message: string;
}

/** `route` and `from` are ids. */
interface Loss extends Omit<BrokenJoin, 'message'> {
  readonly from: RouteId;
}

function lostEnds(before: Ties, after: Ties, finder: NodeFinder): Loss[] {
  return before.ends.flatMap(({ lane, end, node, host, span }): Loss[] => {
    const spot = finder.find({ chain: lane, index: indexFrom(end, lane.route.nodes) });
    const chain = spot?.chain ?? finder.chains.get(lane.route.id);
    if (!chain) return [];
    const { id, nodes } = chain.route;
    // A reversed lane has the node at its other end, and another node may have taken its place.
    const other = end === 'entrance' ? 'exit' : 'entrance';
    const kind = nodes.length > 1 && spot?.index === indexFrom(other, nodes) ? other : end;
    if (after.byLane.get(id)?.some((tie) => tie.end === kind)) return [];
    const now = nodes[indexFrom(kind, nodes)];
    const seat = finder.find(host);
    const dragged = now?.position !== node.position && seat !== undefined && sameNodesRound(host, seat);
    const freed = now?.id !== node.id || !snapsAt(chain, kind);
    const governors = [nodes[kind === 'entrance' ? 0 : nodes.length - 2], seat?.chain.nodeAt(seat.index)];
    const sided = governors.some((each) => each?.sideConnect);
    return [{ kind, route: id, from: span.route, meant: dragged || freed || sided }];
  });
}

function lostLinks({ layout }: Ties, { chains }: NodeFinder): Loss[] {
  const old = chainsOf(layout);
  return [...old.values()].flatMap((chain): Loss[] => {
    const target = chain.after;
    if (!target || target === chain) return [];
    const [from, to] = [chain, target].map(({ route }) => chains.get(route.id));
    if (!from)
      return to && !to.before
        ? [{ kind: 'link', route: to.route.id, from: chain.route.id, meant: false }]
        : [];
    // A route that is split runs on by way of its new tail, and reversed ones are linked the other way.
    const tail = from.after && !old.has(from.after.route.id) ? from.after : from;
    const holds = tail.after === to || (to?.after === from && target.after !== chain);
    return holds
      ? []
      : [{ kind: 'link', route: from.route.id, from: target.route.id, meant: to !== undefined }];
  });
}

const shareANode = (a: readonly Span[], b: readonly Span[]) => {
  const ids = new Set(a.flatMap(({ from, to }) => [from.id, to.id]));
  return b.some(({ from, to }) => ids.has(from.id) || ids.has(to.id));
};

/** Nodes and routes both come and go, so a connection is known by a node of one side, and a node or the route of the other. */
function isSame(a: SideConnection, b: SideConnection): boolean {
  const matches = (one: readonly Span[], two: readonly Span[]) => {
    const shared = [shareANode(a.own, one), shareANode(a.other, two)];
    const routes = [a.own[0].route === one[0].route, a.other[0].route === two[0].route];
    return (shared[0] && (shared[1] || routes[1])) || (shared[1] && routes[0]);
  };
  return matches(b.own, b.other) || matches(b.other, b.own);
}

function lostSides(before: Ties, after: Ties, { chains }: NodeFinder): Loss[] {
  if (before.sides === after.sides) return [];
  const isFlagged = ({ route, from }: Span) =>
    chains.get(route)?.route.nodes.some(({ id, sideConnect }) => id === from.id && sideConnect);
  return before.sides.flatMap((side, index): Loss[] => {
    // Most are where they were in the list.
    if (after.sides[index] && isSame(side, after.sides[index])) return [];
    const [route, from] = [side.own[0].route, side.other[0].route];
    if (!chains.has(route) || after.sides.some((other) => isSame(side, other))) return [];
    return [{ kind: 'side-connection', route, from, meant: ![...side.own, ...side.other].some(isFlagged) }];
  });
}

const WORDS: Record<BrokenJoin['kind'], (route: string, from: string) => string> = {
  entrance: (route, from) => `The entrance of ${route} is no longer welded to ${from}`,
  exit: (route, from) => `The exit of ${route} is no longer welded to ${from}`,
  link: (route, from) => `The section link between ${route} and ${from} is gone`,
  'side-connection': (route, from) => `The side of ${route} is no longer connected to ${from}`,
};

/**
 * `track` is that of the edit's result. A lane that was deleted has no join to lose.
 * @internal
 */
export function brokenJoins(before: Ties, track: Track): BrokenJoin[] {
  const { routes } = track.layout;
  const after = tiesOf(track);
  const finder = new NodeFinder(chainsOf(track.layout));
  const losses = [
    ...lostEnds(before, after, finder),
    ...lostLinks(before, finder),
    ...lostSides(before, after, finder),
  ];
  const indexOf = (id: RouteId) => routes.findIndex((route) => route.id === id);
  const nameOf = (id: RouteId) =>
    finder.chains.has(id) ? `route ${numberAndName(track.layout, indexOf(id))}` : 'the deleted route';
  return losses.map(({ kind, route, from, meant }) => ({
    kind,
    route: indexOf(route),
    meant,
    message: WORDS[kind](nameOf(route), nameOf(from)),
  }));
}
