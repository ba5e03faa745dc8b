import { onSameStretch } from '../joins/near-strips.ts';
import { COST, type OverlapSearch } from '../joins/overlap-search.ts';
import { areClear, type Overlap, overlapOf } from '../joins/overlaps.ts';
import { ROUNDING } from '../joins/rounding.ts';
import { neighbourOf } from '../joins/strips.ts';
import type { Place, Span } from '../span.ts';
import type { Way } from '../walk.ts';

/** Floors with less than this between them leave no room for a craft, and so meet at one level. */
export const CRAFT_CLEARANCE = 0.75;
/** The cosine of 37°: floors at a steeper angle to each other collide, and cannot be made one surface. */
const ONE_SURFACE = 0.8;
/** More than any layout has sections, and its square is still a whole number in a double. */
const MOST_NUMBERS = 2 ** 26;

export type StripPair = readonly [Place, Place];
export type PlaceOrder = (a: Place, b: Place) => number;

export function isAtOneLevel({ height, alignment }: Overlap): boolean {
  return Math.abs(height) < CRAFT_CLEARANCE - ROUNDING && alignment > ONE_SURFACE;
}

/** Not across a link that joins a route part-way: a patch must be the same from whichever pair it grows. */
function mutualNeighbour(strip: Place, way: Way): Place | null {
  const neighbour = neighbourOf(strip, way);
  return neighbour && neighbourOf(neighbour, way > 0 ? -1 : 1)?.span === strip.span ? neighbour : null;
}

/** Grows patches: connected pairs of strips that overlap at one level. No pair is tried twice. */
export class PatchFinder {
  private readonly tried = new Set<number>();
  private readonly firstNumbers = new Map<Span, number>();
  private numbered = 0;

  private order: PlaceOrder = () => 0;

  constructor(private readonly search: OverlapSearch) {}

  /** Forgets which pairs were tried. */
  restart(order: PlaceOrder): void {
    this.order = order;
    this.tried.clear();
    this.firstNumbers.clear();
    this.numbered = 0;
  }

  /** The patch that holds `seed`, with its pairs sorted and all the same way round; empty if there is none. */
  grow(seed: StripPair): StripPair[] {
    if (!this.meets(seed)) return [];
    const pairs = [seed];
    for (const pair of pairs) {
      const [first, second] = pair.map((strip) => [
        mutualNeighbour(strip, -1),
        strip,
        mutualNeighbour(strip, 1),
      ]);
      for (const a of first) for (const b of second) if (a && b && this.meets([a, b])) pairs.push([a, b]);
    }
    const sorted = (list: StripPair[]) =>
      list.sort((p, q) => this.order(p[0], q[0]) || this.order(p[1], q[1]));
    const [found, swapped] = [sorted(pairs), sorted(pairs.map(([a, b]) => [b, a]))];
    return this.order(swapped[0][0], found[0][0]) < 0 ? swapped : found;
  }

  private meets(pair: StripPair): boolean {
    const inOrder = this.order(pair[0], pair[1]) < 0;
    const a = pair[inOrder ? 0 : 1];
    const b = pair[inOrder ? 1 : 0];
    const key = this.numberOf(a) * MOST_NUMBERS + this.numberOf(b);
    if (this.tried.has(key) || areClear(a, b, CRAFT_CLEARANCE)) return false;
    this.tried.add(key);
    this.search.spend(COST.polygons);
    const overlap = onSameStretch(a, b) ? null : overlapOf(a, b);
    return overlap !== null && isAtOneLevel(overlap);
  }

  /** Each strip that is met gets a number of its own. */
  private numberOf({ span, section }: Place): number {
    if (!this.firstNumbers.has(span)) {
      this.firstNumbers.set(span, this.numbered);
      this.numbered += span.sections;
    }
    return (this.firstNumbers.get(span) as number) + section;
  }
}
