import type { RouteId } from '../layout/layout.ts';
import type { Span } from './span.ts';

const NONE = -1;

/**
 * Finds the items of a list that lie on a span, until the track changes. A lap may have 100,000 spans, so none has a
 * list or an entry in a map of its own.
 */
export class BySpan {
  /** For each route, the first item on each of its spans. */
  private readonly firsts = new Map<RouteId, Int32Array>();
  /** For each item, the next on its span. */
  private readonly nexts: Int32Array;

  constructor(
    count: number,
    private readonly spanOf: (item: number) => Span,
  ) {
    const lengths = new Map<RouteId, number>();
    for (let item = 0; item < count; item++) {
      const { route, index } = spanOf(item);
      lengths.set(route, Math.max(index + 1, lengths.get(route) ?? 0));
    }
    for (const [route, length] of lengths) this.firsts.set(route, new Int32Array(length).fill(NONE));
    this.nexts = new Int32Array(count);
    for (let item = count - 1; item >= 0; item--) {
      const { route, index } = spanOf(item);
      const firsts = this.firsts.get(route) as Int32Array;
      this.nexts[item] = firsts[index];
      firsts[index] = item;
    }
  }

  has(span: Span): boolean {
    return this.firstOn(span) !== NONE;
  }

  /** In the list's order. */
  itemsOn(span: Span): number[] {
    const items: number[] = [];
    for (let item = this.firstOn(span); item !== NONE; item = this.nexts[item]) items.push(item);
    return items;
  }

  private firstOn(span: Span): number {
    const item = this.firsts.get(span.route)?.[span.index] ?? NONE;
    // A span that an edit has replaced still has its old place.
    return item !== NONE && this.spanOf(item) === span ? item : NONE;
  }
}
