import type { Layout, RouteId, TrackNode } from '../../layout/layout.ts';
import { RUN_SPANS, runSections, writeCurves } from '../../track/plan/curves.ts';
import { PLAN } from '../../track/plan/plan.ts';
import { chainsOf, type RouteChain } from '../../track/plan/route-chain.ts';
import type { Span } from '../../track/span.ts';
import { replacesEverySpan, type Track, type TrackChanges } from '../../track/track.ts';
import { NO_PAGE, Pages, pagesFor } from './pages.ts';
import { isPlain } from './plain-pages.ts';
import { Tessellator } from './tessellator.ts';

const plans = new Float64Array(RUN_SPANS * PLAN.SIZE);

/** A track's floors and walls on the GPU. A track can have one mesh at a time: it owns the spans' handles. */
export class TrackMesh {
  readonly pages: Pages;
  readonly tessellator: Tessellator;
  /** After `begin`, the first page of each span that it meshed. */
  private begun: Map<RouteId, Int32Array> | null = null;

  constructor(device: GPUDevice) {
    this.pages = new Pages(device);
    this.tessellator = new Tessellator(device, this.pages);
  }

  /**
   * Drops what it held, and sends off the layout's plain spans straight from its nodes, so that the GPU works while
   * the track is built. The `load` or `update` that follows must bring all of that track's spans.
   */
  begin(layout: Layout): void {
    this.pages.releaseAll();
    this.begun = new Map();
    for (const [route, chain] of chainsOf(layout))
      this.begun.set(route, this.beginRoute(chain, layout.sectionLength));
    this.tessellator.flush();
  }

  /** Call it just before the track's `update`. It begins the mesh if that will leave nothing of the old one. */
  expect(track: Track, layout: Layout): void {
    if (replacesEverySpan(track.layout, layout)) this.begin(layout);
  }

  /** Meshes the whole track, in place of what it held. */
  load(track: Track): void {
    if (!this.begun) this.pages.releaseAll();
    this.build(track.layout.routes.map((route) => track.spansOf(route.id)));
  }

  update({ removed, added, modified }: TrackChanges): void {
    if (!this.begun) for (const span of removed) this.pages.release(span.meshHandle);
    for (const span of modified) this.pages.release(span.meshHandle);
    this.build([added, modified]);
  }

  destroy(): void {
    this.tessellator.destroy();
    this.pages.destroy();
  }

  private beginRoute(chain: RouteChain, sectionLength: number): Int32Array {
    const { pages, tessellator } = this;
    const { spanCount } = chain;
    const handles = new Int32Array(spanCount).fill(NO_PAGE);
    for (let first = 0; first < spanCount; first += RUN_SPANS) {
      const count = Math.min(RUN_SPANS, spanCount - first);
      writeCurves(chain, first, count, sectionLength, plans, 0);
      let needed = 0;
      for (let i = 0; i < count; i++) needed += pagesFor(runSections[i]);
      // Each span to come will want a page too, and a pool that grows must be copied.
      pages.reserve(needed + spanCount - first - count);
      for (let i = 0, index = first; i < count; i++, index++) {
        const from = chain.route.nodes[index];
        const { shape } = chain.nodeAt(index + 1) as TrackNode;
        if (!isPlain(plans, i * PLAN.SIZE, from.shape, shape)) continue;
        handles[index] = pages.take(pagesFor(runSections[i]));
        tessellator.addPlain(plans, i * PLAN.SIZE, from, shape, runSections[i], handles[index]);
      }
    }
    return handles;
  }

  private build(lists: readonly (readonly Span[])[]): void {
    const { pages, tessellator } = this;
    const waiting = lists.flatMap((spans) => (this.begun ? this.adopt(spans, this.begun) : spans));
    this.begun = null;
    pages.reserve(waiting.reduce((count, span) => count + pagesFor(span.sections), 0));
    for (const span of waiting) {
      const { plan, at, from, to, sections } = span;
      span.meshHandle = pages.take(pagesFor(sections));
      if (!isPlain(plan, at, from.shape, to.shape)) tessellator.add(span);
      else tessellator.addPlain(plan, at, from, to.shape, sections, span.meshHandle);
    }
    for (const spans of lists) for (const span of spans) tessellator.weld(span);
    tessellator.flush();
  }

  /** Gives spans the pages that `begin` filled for them, and returns those that are still to be meshed. */
  private adopt(spans: readonly Span[], begun: ReadonlyMap<RouteId, Int32Array>): Span[] {
    return spans.filter((span) => {
      span.meshHandle = (begun.get(span.route) as Int32Array)[span.index];
      return span.meshHandle === NO_PAGE;
    });
  }
}
