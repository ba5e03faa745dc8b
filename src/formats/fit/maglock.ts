import type { Layout } from '../../layout/layout.ts';
import { RING, RING_SIZE } from '../../track/plan/plan.ts';
import { planSpans } from '../../track/plan/plan-spans.ts';
import { chainsOf } from '../../track/plan/route-chain.ts';
import { writeBaseRing } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';

/** The cosine of 53°. A coaster's usual bank of 45° holds a craft by itself, and its steep slopes do not. */
const LEAST_UP = 0.6;
const PROBES = 16;

const ring = new Float64Array(RING_SIZE);

function isSteep(span: Span): boolean {
  for (let probe = 0; probe <= PROBES; probe++) {
    writeBaseRing(span, probe / PROBES, ring);
    if (ring[RING.UP + 1] < LEAST_UP) return true;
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
