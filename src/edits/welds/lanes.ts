import type { Layout } from '../../layout/layout.ts';
import type { RouteChain } from '../../track/plan/route-chain.ts';
import type { Hold, NodeFinder, Tie, Ties } from './ties.ts';

/** Routes that run on one to the next by section links, with the welded ends of the first and the last. */
export interface Lane {
  readonly chains: readonly RouteChain[];
  readonly ties: readonly Tie[];
}

export function laneOf({ lane }: Hold, { byLane }: Ties): Lane {
  const linked = new Set([lane]);
  for (const chain of linked) {
    if (chain.before) linked.add(chain.before);
    if (chain.after?.before === chain) linked.add(chain.after);
  }
  const chains = [...linked];
  return { chains, ties: chains.flatMap(({ route }) => byLane.get(route.id) ?? []) };
}

/** Each once, but for those that the edit changed, and those that go round and so are circuits. */
export function lanesOf(holds: readonly Hold[], ties: Ties, finder: NodeFinder): Lane[] {
  const byHead = new Map<RouteChain, Lane>();
  for (const hold of holds) {
    const lane = laneOf(hold, ties);
    const head = lane.chains.find(({ before }) => !before);
    if (head && lane.chains.every(({ route }) => finder.chains.get(route.id)?.route === route))
      byHead.set(head, lane);
  }
  return [...byHead.values()];
}

export function holdsStart({ chains }: Lane, { start, routes }: Layout): boolean {
  return chains.some(({ route }) =>
    start === null ? route === routes[0] : route.nodes.some(({ id }) => id === start),
  );
}
