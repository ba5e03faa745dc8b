// Rings are 192 bytes a section, so a million sections outweigh all the rest of a track. A flight needs only those
// near the craft, and a check those near the place that it has come to.
import type { Span } from '../span.ts';

/** The spans that come first keep their rings, so a track of any usual size never makes one twice. */
const KEPT = 2048;
/** Spans whose rings are let go together, to begin with. So few die young, and cost the collector nothing. */
const FIRST_BATCH = 16;
/** A span that is wanted again before about this many others have gone was let go too soon. */
const TOO_SOON = 4096;

/** Keeps the rings of the last two batches of spans. The batches grow until the work at hand fits in them, and shrink after it. */
export class RingWindow {
  private admitted = 0;
  private batch = FIRST_BATCH;
  private newer: Span[] = [];
  private older: Span[] = [];
  /** The leaves of spans that have lately gone, each in the slot that it picks. */
  private readonly gone = new Int32Array(TOO_SOON).fill(-1);
  private remade = 0;

  /** For a span whose rings are being evaluated. */
  readonly admit = (span: Span): void => {
    if (++this.admitted <= KEPT) return;
    if (this.gone[span.leaf % TOO_SOON] === span.leaf) this.remade++;
    if (this.newer.push(span) < this.batch) return;
    if (this.remade > this.batch / 4) this.batch *= 2;
    else this.turnOver();
    this.remade = 0;
  };

  private turnOver(): void {
    for (const span of this.older) {
      span.rings = span.baseRings = null;
      this.gone[span.leaf % TOO_SOON] = span.leaf;
    }
    [this.older, this.newer] = [this.newer, []];
    if (this.remade === 0) this.batch = Math.max(FIRST_BATCH, this.batch / 2);
  }
}
