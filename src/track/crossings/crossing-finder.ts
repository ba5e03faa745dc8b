import type { Layout } from '../../layout/layout.ts';
import { rulesFrom } from '../../rules/default-rules.ts';
import { NETWORKS } from '../../rules/networks.ts';
import type { Disturbance, Joins } from '../joins/joins.ts';
import type { Modifiers } from '../joins/modifiers.ts';
import { forNearStrips, forNearStripsOff, isOnSeam, mayOverlap, type Seam } from '../joins/near-strips.ts';
import { COST, type OverlapSearch } from '../joins/overlap-search.ts';
import { countSections, countStrips } from '../joins/strips.ts';
import { Weld } from '../joins/weld.ts';
import { boundsOf } from '../rings/bounds.ts';
import type { Place, Span } from '../span.ts';
import type { Crossing } from './crossing.ts';
import { decideCrossing } from './decide-crossing.ts';
import { CRAFT_CLEARANCE, PatchFinder, type PlaceOrder, type StripPair } from './patch-finder.ts';

/** A patch of overlapping floor. It is no crossing if the floors only touch, or are joined there. */
interface Patch {
  readonly pairs: readonly StripPair[];
  readonly crossing: Crossing | null;
}

/** The track's crossings, found again only for the spans that an edit reaches. */
export class CrossingFinder {
  private readonly patches = new Map<Weld, Patch>();
  private readonly finder: PatchFinder;
  private listed: Crossing[] | null = null;

  constructor(
    private readonly search: OverlapSearch,
    private readonly modifiers: Modifiers,
    private readonly joins: Joins,
  ) {
    this.finder = new PatchFinder(search);
  }

  /** In the order of their routes, then along the first. The array stays the same until one changes. */
  list(layout: Layout): Crossing[] {
    const order = orderOfPlaces(layout, false);
    this.listed ??= [...this.patches.values()]
      .flatMap(({ crossing }) => crossing ?? [])
      .sort((a, b) => order(a.places[0], b.places[0]) || order(a.places[1], b.places[1]));
    return this.listed;
  }

  clear(): void {
    this.patches.clear();
    this.listed = null;
  }

  /** `again` decides every patch anew, as a change of rules, networks or route order requires. */
  update(layout: Layout, { added, outdated, everything }: Disturbance, again: boolean): void {
    const seeds: StripPair[] = [];
    for (const weld of again ? [...this.patches.keys()] : outdated) {
      const patch = this.patches.get(weld);
      if (!patch) continue;
      this.patches.delete(weld);
      this.listed = null;
      this.modifiers.remove(weld);
      for (const pair of patch.pairs)
        if (!everything && pair[0].span.alive && pair[1].span.alive) seeds.push(pair);
    }
    const { finder } = this;
    finder.restart(orderOfPlaces(layout, true));
    const grow = (seed: StripPair) => {
      const pairs = finder.grow(seed);
      if (pairs.length > 0) this.decide(layout, pairs);
    };
    const tryStrips = (a: Place, b: Place) => {
      this.search.spend(COST.stripPair);
      grow([a, b]);
    };
    const trySpans = (a: Span, b: Span) => {
      if (a === b || !mayOverlap(a, b)) return;
      const seam = this.joins.seamBetween(a, b);
      if (seam.first.length + seam.second.length > 0) this.oweForSeam(a, b, seam);
      forNearStripsOff(seam, a, b, CRAFT_CLEARANCE, tryStrips);
    };
    for (const seed of seeds) grow(seed);
    if (everything) this.search.pairs(trySpans);
    else for (const span of added) this.search.query(boundsOf(span), (other) => trySpans(span, other));
  }

  private oweForSeam(a: Span, b: Span, seam: Seam): void {
    const pairs = seam.first.length * countStrips(b) + seam.second.length * countStrips(a);
    this.search.owe(COST.stripPair * pairs, () =>
      forNearStrips(a, b, CRAFT_CLEARANCE, (first, second) => {
        if (isOnSeam(seam, first, second)) this.search.spend(COST.stripPair);
      }),
    );
  }

  private decide(layout: Layout, pairs: readonly StripPair[]): void {
    for (const [a, b] of pairs)
      this.search.spend(COST.piece + COST.section * (countSections(a) + countSections(b)));
    const weld = new Weld();
    weld.reads(pairs.flat());
    const [first, second] = pairs[0].map(({ span }) =>
      layout.routes.findIndex((route) => route.id === span.route),
    );
    const context = {
      rules: rulesFrom(layout.rules),
      networks: [layout.routes[first].network, layout.routes[second].network],
      drawnLast: second > first ? 1 : 0,
    } as const;
    const joined = pairs.some(([a, b]) => this.joins.areJoined(a, b));
    this.patches.set(weld, { pairs, crossing: joined ? null : decideCrossing(pairs, context, weld) });
    this.modifiers.add(weld);
    this.listed = null;
  }
}

function orderOfPlaces({ routes }: Layout, byNetwork: boolean): PlaceOrder {
  const ranks = new Map(
    routes.map(({ id, network }, i) => [id, i + (byNetwork ? NETWORKS.indexOf(network) * routes.length : 0)]),
  );
  const rankOf = ({ span }: Place) => ranks.get(span.route) as number;
  return (a, b) => rankOf(a) - rankOf(b) || a.span.index - b.span.index || a.section - b.section;
}
