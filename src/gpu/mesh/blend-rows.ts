import { type Easing, ease } from '../../math/easing.ts';
import { Rows } from '../rows.ts';
import { PAGE_RINGS, PAGE_SECTIONS } from './pages.ts';

/** More than any span has. */
const MOST_PARTS = 2 ** 16;

/** How far the shape has changed at each ring of a page. Pages that are eased and cut alike share a row. */
export class BlendRows {
  readonly rows = new Rows({ words: PAGE_RINGS });
  private readonly known = new Map<Easing, Map<number, number>>();

  clear(): void {
    this.rows.count = 0;
    this.known.clear();
  }

  /** The first word of the row for a span's page. `part` counts the span's pages. */
  startOf(easing: Easing, sections: number, part: number): number {
    let starts = this.known.get(easing);
    if (!starts) {
      starts = new Map();
      this.known.set(easing, starts);
    }
    const key = sections * MOST_PARTS + part;
    let at = starts.get(key);
    if (at === undefined) {
      at = this.rows.add();
      starts.set(key, at);
      for (let i = 0; i < PAGE_RINGS; i++)
        this.rows.floats[at + i] = ease(easing, (part * PAGE_SECTIONS + i) / sections);
    }
    return at;
  }
}
