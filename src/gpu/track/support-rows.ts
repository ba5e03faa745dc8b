import { Bays } from '../../track/bays.ts';
import { type Footing, groundOf, type Post } from '../../track/supports.ts';
import type { Track, TrackChanges } from '../../track/track.ts';
import type { Rows } from '../rows.ts';
import { addSupport, SUPPORT_BEAMS } from './beams.ts';
import { lookOf } from './network-looks.ts';

/** The supports as beams, in no order, so that an edit rewrites only the rows of the posts that it moves. */
export class SupportRows {
  private bays: Bays | undefined;
  private ground = 0;
  private readonly posts: Post[] = [];
  private readonly slots = new Map<Post, number>();

  constructor(
    private readonly track: Track,
    readonly rows: Rows,
  ) {}

  update(changes: TrackChanges): void {
    this.bays?.update(changes);
  }

  /** Brings the rows up to date, and notes in them which it wrote. */
  fill(footing: Footing | undefined): void {
    const { track, rows, posts, slots } = this;
    const wanted = track.layout.supports && !track.tangled;
    if (!wanted || !this.bays || this.bays.footing !== footing) {
      this.bays = wanted ? new Bays(track, footing) : undefined;
      posts.length = 0;
      slots.clear();
    }
    const { removed = [], added = [] } = this.bays?.place() ?? {};
    const written = new Set<number>();
    const put = (post: Post, slot: number) => {
      posts[slot] = post;
      slots.set(post, slot);
      written.add(slot);
    };
    for (const post of removed) {
      const heir = added.pop() ?? (posts.pop() as Post);
      if (heir !== post) put(heir, slots.get(post) as number);
      slots.delete(post);
    }
    for (const post of added) put(post, posts.length);
    const ground = groundOf(track);
    const changed = ground === this.ground ? [...written].filter((slot) => posts[slot]) : [...posts.keys()];
    this.ground = ground;
    for (const slot of changed.sort((a, b) => a - b)) {
      const { span, top, footing = ground } = posts[slot];
      rows.rewrite(slot * SUPPORT_BEAMS, SUPPORT_BEAMS);
      addSupport(rows, top, footing, lookOf(track.routeOf(span)).supports);
    }
    rows.count = posts.length * SUPPORT_BEAMS;
  }
}
