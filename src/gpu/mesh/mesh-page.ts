import { type Triple, triple } from '../../math/vector.ts';
import { PLAN } from '../../track/plan/plan.ts';
import type { Span } from '../../track/span.ts';
import { PAGE_BYTES, PAGE_SECTIONS, type Pages } from './pages.ts';

/** Where on the GPU up to 16 sections of a span lie. */
export interface MeshPage {
  readonly span: Span;
  /** The span's ring that is the page's first. A page's last ring is the next one's first too. */
  readonly firstRing: number;
  readonly rings: number;
  /** Add it to each position. They are measured from here, so that 32 bits are as exact far from the origin. */
  readonly origin: Triple;
  /** It can be bound as storage, and copied from. */
  readonly buffer: GPUBuffer;
  /** In bytes. */
  readonly offset: number;
}

/** @internal */
export function pagesOf(span: Span, pages: Pages): MeshPage[] {
  const found: MeshPage[] = [];
  for (let firstRing = 0, page = span.meshHandle; firstRing < span.sections; firstRing += PAGE_SECTIONS) {
    found.push({
      span,
      firstRing,
      rings: Math.min(PAGE_SECTIONS, span.sections - firstRing) + 1,
      origin: triple(span.plan, span.at + PLAN.START),
      buffer: pages.pools[pages.poolOf(page)],
      offset: (page % pages.pagesPerPool) * PAGE_BYTES,
    });
    page = pages.next[page];
  }
  return found;
}
