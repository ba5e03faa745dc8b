import type { Span } from '../../track/span.ts';
import type { Track, TrackChanges } from '../../track/track.ts';
import { Pages, pagesFor } from './pages.ts';
import { Tessellator } from './tessellator.ts';

/** A track's floors and walls on the GPU. A track can have one mesh at a time: it owns the spans' handles. */
export class TrackMesh {
  readonly pages: Pages;
  readonly tessellator: Tessellator;

  constructor(device: GPUDevice) {
    this.pages = new Pages(device);
    this.tessellator = new Tessellator(device, this.pages);
  }

  /** Drops what it held and meshes the whole track. */
  load(track: Track): void {
    this.pages.releaseAll();
    this.build(track.layout.routes.map((route) => track.spansOf(route.id)));
  }

  update({ removed, added, modified }: TrackChanges): void {
    for (const span of removed) this.pages.release(span.meshHandle);
    for (const span of modified) this.pages.release(span.meshHandle);
    this.build([added, modified]);
  }

  destroy(): void {
    this.tessellator.destroy();
    this.pages.destroy();
  }

  private build(lists: readonly (readonly Span[])[]): void {
    const { pages, tessellator } = this;
    let count = 0;
    for (const spans of lists) for (const span of spans) count += pagesFor(span.sections);
    pages.reserve(count);
    for (const spans of lists) {
      for (const span of spans) {
        span.meshHandle = pages.take(pagesFor(span.sections));
        tessellator.add(span);
      }
    }
    tessellator.flush();
  }
}
