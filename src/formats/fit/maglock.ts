import type { Layout } from '../../layout/layout.ts';
import { planSpans } from '../../track/plan/plan-spans.ts';
import { chainsOf } from '../../track/plan/route-chain.ts';
import { CrossSection } from '../../track/rings/cross-section.ts';
import type { Span } from '../../track/span.ts';
import { LEAST_UP } from '../../track/steepness.ts';

const PROBES = 16;

const ring = new CrossSection();

function isSteep(span: Span): boolean {
  for (let probe = 0; probe <= PROBES; probe++) {
    if (ring.cut(span, probe / PROBES).up[1] < LEAST_UP.importedFree) return true;
  }
  return false;
}

/** For formats that have no flags: sets maglock wherever a craft would fall off without it. */
export function withMaglock(layout: Layout): Layout {
  const routes = [...chainsOf(layout).values()].map((chain) => {
    const spans = planSpans(chain, 0, chain.spanCount, layout.sectionLength);
    const nodes = chain.route.nodes.map((node, index) =>
      spans[index] && !spans[index].isGap && isSteep(spans[index]) ? { ...node, maglock: true } : node,
    );
    return { ...chain.route, nodes };
  });
  return { ...layout, routes };
}
