// Threads that build the same layout get the same plans, bit for bit, so one copy can serve them all.
import type { Span } from '../span.ts';

/** The arrays that the spans' plans lie in, in the order in which the spans first use them. */
export type SharedPlans = readonly Float64Array[];

const arraysOf = (spans: readonly Span[]) => [...new Set(spans.map(({ plan }) => plan))];

/** Moves the plans of a newly built track into memory that threads share. */
export function sharePlans(spans: readonly Span[]): SharedPlans {
  const plans = arraysOf(spans).map((own) => {
    const shared = new Float64Array(new SharedArrayBuffer(own.byteLength));
    shared.set(own);
    return shared;
  });
  adoptPlans(spans, plans);
  return plans;
}

/** For a track newly built from the same layout, whose own plans then become garbage. */
export function adoptPlans(spans: readonly Span[], plans: SharedPlans): void {
  const shared = new Map(arraysOf(spans).map((own, index) => [own, plans[index]]));
  for (const span of spans) Object.assign(span, { plan: shared.get(span.plan) });
}
