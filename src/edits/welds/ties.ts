// What is joined to what before an edit. No file says it: it is read from the track, which then moves on.
import type { Layout, NodeId, RouteId, TrackNode } from '../../layout/layout.ts';
import type { RouteEnd } from '../../track/joins/junction.ts';
import type { SideConnection } from '../../track/joins/side-connections.ts';
import type { RouteChain } from '../../track/plan/route-chain.ts';
import { AHEAD, BEHIND } from '../../track/plan/route-spans.ts';
import type { Place, Side, Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';

/** A node, by its route's chain. */
export interface Spot {
  readonly chain: RouteChain;
  readonly index: number;
}

/** A lane, joined to a span of its host. */
export interface Hold {
  readonly lane: RouteChain;
  /** The node that `span` leaves. */
  readonly host: Spot;
  readonly span: Span;
  /** On the lane and on the host. */
  readonly meeting: readonly [Place, Place];
}

/** A lane's welded end. */
export interface Tie extends Hold {
  readonly end: RouteEnd;
  readonly node: TrackNode;
  readonly side: Side;
}

export interface Ties {
  readonly layout: Layout;
  readonly ends: readonly Tie[];
  readonly byLane: ReadonlyMap<RouteId, readonly Tie[]>;
  readonly sides: readonly SideConnection[];
  /** Each side connection, with either route as the lane. */
  readonly besides: readonly Hold[];
}

export function tiesOf(track: Track): Ties {
  const holdOf = (own: Place, host: Place): Hold => ({
    lane: track.chainOf(own.span.route),
    host: { chain: track.chainOf(host.span.route), index: host.span.index },
    span: host.span,
    meeting: [own, host],
  });
  const ends = track.junctions.map(({ end, branch, host, side }): Tie => {
    return {
      ...holdOf(branch, host),
      end,
      node: end === 'entrance' ? branch.span.from : branch.span.to,
      side,
    };
  });
  const byLane = new Map<RouteId, Tie[]>();
  for (const tie of ends) byLane.set(tie.lane.route.id, [...(byLane.get(tie.lane.route.id) ?? []), tie]);
  const sides = track.sideConnections;
  const besides = sides.flatMap(({ start: [own, other] }) => [holdOf(own, other), holdOf(other, own)]);
  return { layout: track.layout, ends, byLane, sides, besides };
}

/** The index of the node `steps` in from one end of a route. */
export const indexFrom = (end: RouteEnd, nodes: readonly TrackNode[], steps = 0): number =>
  end === 'entrance' ? steps : nodes.length - 1 - steps;

/** Whether the spans that leave two spots are planned from the very same nodes. */
export function sameNodesRound(a: Spot, b: Spot): boolean {
  for (let step = -BEHIND; step <= AHEAD; step++)
    if (a.chain.nodeAt(a.index + step) !== b.chain.nodeAt(b.index + step)) return false;
  return true;
}

/** Finds the nodes of an earlier layout in a later one. */
export class NodeFinder {
  private everywhere?: Map<NodeId, Spot>;

  constructor(readonly chains: ReadonlyMap<RouteId, RouteChain>) {}

  /** Most edits leave a node as far from one end of its route as it was, and are spared a search. */
  find({ chain: old, index: was }: Spot): Spot | undefined {
    const count = old.route.nodes.length;
    if (was < 0)
      return old.before
        ? this.find({ chain: old.before, index: was + old.before.route.nodes.length })
        : undefined;
    if (was >= count) return old.after ? this.find({ chain: old.after, index: was - count }) : undefined;
    const { id } = old.route.nodes[was];
    const chain = this.chains.get(old.route.id);
    if (!chain) return undefined;
    const { nodes } = chain.route;
    if (nodes[was]?.id === id) return { chain, index: was };
    const shifted = was + nodes.length - count;
    if (nodes[shifted]?.id === id) return { chain, index: shifted };
    this.everywhere ??= new Map(
      [...this.chains.values()].flatMap((each) =>
        each.route.nodes.map((node, index) => [node.id, { chain: each, index }] as const),
      ),
    );
    return this.everywhere.get(id);
  }
}

/** Whether the edit turned the host round. `spot` is where its node is now. */
export function isReversed({ span }: Hold, { chain, index }: Spot): boolean {
  return chain.nodeAt(index + 1)?.id !== span.to.id && chain.nodeAt(index - 1)?.id === span.to.id;
}
