import { weldedBoundsOf } from './rings/bounds.ts';
import type { Span } from './span.ts';
import { bayOf, type Footing, type Post, postsOf } from './supports.ts';
import type { Track, TrackChanges } from './track.ts';

interface Bay {
  readonly spans: readonly Span[];
  readonly posts: readonly Post[];
}

/** A track's posts, placed again only in the bays that its edits reach. They equal those of `supportsOf`. */
export class Bays {
  private readonly bays = new Map<Span, Bay>();
  private readonly stale: Set<Span>;
  /** Where each span lay when it stood in a post's way. */
  private readonly obstacles = new WeakMap<Span, Float64Array>();
  /** A span of each bay under a roof, which an edit anywhere may open or shut. */
  private readonly roofed = new Set<Span>();

  constructor(
    private readonly track: Track,
    readonly footing?: Footing,
  ) {
    this.stale = new Set(track.spans());
  }

  /** Call it after every update of the track. */
  update({ removed, added, modified }: TrackChanges): void {
    const { stale, obstacles } = this;
    const unsettleOver = (box?: Float64Array) =>
      box && this.track.index.query(box.with(4, Infinity), (span) => void stale.add(span));
    for (const span of [...removed, ...added, ...modified]) {
      // One that came and went between two placings leaves nothing to take away.
      if (span.alive || this.bays.has(span)) stale.add(span);
      else stale.delete(span);
      if (span.next?.alive) stale.add(span.next);
      unsettleOver(obstacles.get(span));
      if (span.alive) unsettleOver(weldedBoundsOf(span));
    }
    for (const span of this.roofed) stale.add(span);
  }

  /** The posts that have gone and come since it was last called. */
  place(): { removed: Post[]; added: Post[] } {
    const { track, bays, stale, roofed } = this;
    const [removed, added]: Post[][] = [[], []];
    const clear = (span: Span) => {
      const bay = bays.get(span);
      for (const post of bay?.posts ?? []) removed.push(post);
      for (const each of bay?.spans ?? []) {
        bays.delete(each);
        roofed.delete(each);
        stale.add(each);
      }
    };
    // The set grows meanwhile, by the rest of each bay that is cleared.
    for (const span of stale) {
      clear(span);
      if (!span.alive) continue;
      const spans = bayOf(track, span);
      for (const each of spans) clear(each);
      const footingAt: Footing = (point) => this.footing?.(point, () => roofed.add(span));
      const posts = postsOf(track, spans, footingAt, (other) =>
        this.obstacles.set(other, weldedBoundsOf(other)),
      );
      const bay = { spans, posts };
      for (const post of posts) added.push(post);
      for (const each of spans) {
        bays.set(each, bay);
        stale.delete(each);
      }
    }
    stale.clear();
    return { removed, added };
  }
}
