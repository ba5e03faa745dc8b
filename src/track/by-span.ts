import type { Span } from './span.ts';

/** Finds the items of a list that lie on a span. A lap may have 100,000 spans, so none has a list of its own. */
export class BySpan {
  private readonly firsts = new Map<Span, number>();
  /** For each item, the next on its span, or −1. */
  private readonly nexts: Int32Array;

  constructor(count: number, spanOf: (index: number) => Span) {
    this.nexts = new Int32Array(count);
    for (let index = count - 1; index >= 0; index--) {
      const span = spanOf(index);
      this.nexts[index] = this.firsts.get(span) ?? -1;
      this.firsts.set(span, index);
    }
  }

  has(span: Span): boolean {
    return this.firsts.has(span);
  }

  /** In the list's order. */
  indicesOn(span: Span): number[] {
    const indices: number[] = [];
    for (let index = this.firsts.get(span) ?? -1; index >= 0; index = this.nexts[index]) indices.push(index);
    return indices;
  }
}
