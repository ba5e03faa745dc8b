import type { Layout, RouteId } from '../layout/layout.ts';
import type { BoxTree } from '../math/box-tree.ts';
import { CrossingFinder } from './crossings/crossing-finder.ts';
import { Joins } from './joins/joins.ts';
import { Modifiers } from './joins/modifiers.ts';
import { OverlapSearch } from './joins/overlap-search.ts';
import type { Weld } from './joins/weld.ts';
import type { RouteSpans, SpanChanges } from './plan/route-spans.ts';
import type { Span } from './span.ts';

/** The spans that an edit replaced, and the old ones that it gave new neighbours. */
export interface Replanned extends SpanChanges {
  readonly relinked: readonly Span[];
}

function sameNetworks({ routes }: Layout, other: Layout): boolean {
  return (
    routes.length === other.routes.length &&
    routes.every(({ id, network }, i) => id === other.routes[i].id && network === other.routes[i].network)
  );
}

const living = (...lists: (readonly Span[])[]) => [...new Set(lists.flat())].filter((span) => span.alive);

/** Everything that routes do to each other: joins first, then crossings wherever no join accounts for an overlap. */
export class Intersections {
  /** The search ran out of budget, so there are no joins or crossings. */
  tangled = false;
  readonly joins: Joins;
  readonly crossings: CrossingFinder;
  private readonly search: OverlapSearch;
  private readonly modifiers = new Modifiers();

  constructor(routes: ReadonlyMap<RouteId, RouteSpans>, index: BoxTree<Span>) {
    this.search = new OverlapSearch(index);
    this.joins = new Joins(routes, this.search, this.modifiers);
    this.crossings = new CrossingFinder(this.search, this.modifiers, this.joins);
  }

  /** Null for `replanned` starts afresh. Returns the spans whose modifiers came out different. */
  update(layout: Layout, before: Layout, replanned: Replanned | null): Span[] {
    const afresh = this.tangled || layout.junctionThreshold !== before.junctionThreshold;
    this.tangled = !this.search.attempt(() => {
      if (replanned && !afresh) this.follow(layout, before, replanned);
      else {
        const disturbance = { added: [], outdated: new Set<Weld>(), everything: true };
        this.joins.update(layout, disturbance);
        this.crossings.update(layout, disturbance, true);
      }
    });
    if (this.tangled) for (const part of [this.joins, this.crossings, this.modifiers]) part.clear();
    return this.modifiers.apply();
  }

  private follow(layout: Layout, before: Layout, { removed, added, relinked }: Replanned): void {
    const outdated = new Set<Weld>();
    const outdate = (spans: readonly Span[]) => {
      for (const span of spans) for (const weld of this.modifiers.on(span)) outdated.add(weld);
    };
    // New neighbours change where walks along the floor lead, so their span counts as new itself.
    const disturbed = living(added, relinked);
    outdate([...removed, ...disturbed]);
    const joins = this.joins.update(layout, { added: disturbed, outdated, everything: false });
    // Where a join comes or goes, an overlap may stop being a crossing or start to be one.
    const rejoined = joins.flatMap((weld) => weld.changedSpans());
    outdate(rejoined);
    const again = layout.rules !== before.rules || !sameNetworks(before, layout);
    this.crossings.update(layout, { added: living(disturbed, rejoined), outdated, everything: false }, again);
  }
}
