import { withCommas } from '../../layout/limits.ts';
import type { Refined, Refinement } from './refine.ts';

/** Such as "48 → 17 nodes · moves at most 0.21". */
export function describeRefined(how: Refinement, { nodesBefore, nodesAfter, moved }: Refined): string {
  const nodes = `${withCommas(nodesBefore)} ${nodesBefore === 1 ? 'node' : 'nodes'}`;
  if (how === 'simplify' && nodesAfter === nodesBefore) return `${nodes} · none can go`;
  if (how === 'smooth' && moved === 0) return `${nodes} · nothing to smooth`;
  const count = how === 'simplify' ? `${withCommas(nodesBefore)} → ${withCommas(nodesAfter)} nodes` : nodes;
  // Rounded up, since it is a promise.
  const steps = moved < 0.1 ? 1000 : 100;
  return `${count} · moves at most ${Math.max(0, Math.ceil(moved * steps - 1e-3)) / steps}`;
}
