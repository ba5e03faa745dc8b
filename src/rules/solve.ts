import { connects, edgesOf, wordOf } from './flags.ts';
import { comesFirstInTitle, ELEVATED_NETWORKS, type Network, RANKS } from './networks.ts';
import { flagsKey, pairKey, type Rule, type RuleSet, type RuleSource } from './rule-set.ts';

/** One network's part in a shared tile. */
export interface Tile {
  readonly network: Network;
  readonly flags: number;
}

export interface Verdict {
  readonly outcome: 'solved' | 'replaced' | 'impossible';
  /** The higher rank; on a tie, the network being drawn. */
  readonly winner: Network;
  readonly rule: Rule | null;
  /** The rule or override line that decided it. */
  readonly source: RuleSource | null;
}

/** The bare table look-up. Matching is exact, and the order of the two does not matter. */
export function lookUp(rules: RuleSet, a: Tile, b: Tile): Rule | null {
  const [first, second] = comesFirstInTitle(a.network, b.network) ? [a, b] : [b, a];
  return (
    rules.sections.get(pairKey(first.network, second.network))?.get(flagsKey(first.flags, second.flags)) ??
    null
  );
}

/** What becomes of a tile when one network is drawn over a different one. */
export function resolveTile(rules: RuleSet, drawn: Tile, existing: Tile): Verdict {
  const [winner, loser] =
    RANKS[drawn.network] >= RANKS[existing.network] ? [drawn, existing] : [existing, drawn];
  const winning = edgesOf(winner.flags);
  const ownEdges = edgesOf(loser.flags).map((edge, i) => (connects(edge) && edge === winning[i] ? 0 : edge));
  if (!ownEdges.some(connects)) {
    const source = rules.overrides.get(pairKey(winner.network, loser.network)) ?? null;
    return { outcome: source ? 'replaced' : 'impossible', winner: winner.network, rule: null, source };
  }
  const oneLevel = ELEVATED_NETWORKS.includes(winner.network) === ELEVATED_NETWORKS.includes(loser.network);
  const rule = lookUp(rules, winner, oneLevel ? { ...loser, flags: wordOf(ownEdges) } : loser);
  return {
    outcome: rule ? 'solved' : 'impossible',
    winner: winner.network,
    rule,
    source: rule?.source ?? null,
  };
}
