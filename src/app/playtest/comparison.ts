import type { Layout } from '../../layout/layout.ts';
import { type LikeForLike, likeForLike } from '../../playtest/laps/like-for-like.ts';
import { flyAlike } from '../../playtest/workers/patch.ts';
import type { Pool } from '../../playtest/workers/pool.ts';
import { flyLayout, type Result } from './flights.ts';

/** The laps of an earlier layout, from the present one's start and in its direction. */
export class Comparison {
  /** Null while they are being flown, or if there is nothing to compare. */
  laps: Result | null = null;
  /** How the earlier layout had to be changed, or why it gives no laps. */
  caveat: LikeForLike['changed'] | 'no-start' | 'trouble' = null;
  private source: Layout | null = null;
  private alike: Layout | null = null;
  private flying: AbortController | null = null;

  constructor(
    private readonly pool: Pool,
    private readonly arrived: () => void,
  ) {}

  get busy(): boolean {
    return this.flying !== null;
  }

  /** `known` are results that may spare a flight. */
  follow(source: Layout | null, result: Result | null, known: readonly Result[]): void {
    if (source !== this.source) this.forget();
    this.source = source;
    if (!source || !result) return;
    if (this.alike && likeForLike(this.alike, result.layout)?.layout === this.alike) return;
    this.forget();
    const match = likeForLike(source, result.layout);
    if (!match) {
      if (source.routes.length > 0) this.caveat = 'no-start';
      return;
    }
    this.alike = match.layout;
    this.caveat = match.changed;
    this.laps = [result, ...known].find(({ layout }) => flyAlike(layout, match.layout)) ?? null;
    if (!this.laps) void this.fly(match.layout);
  }

  private forget(): void {
    this.flying?.abort();
    this.flying = this.laps = this.alike = this.caveat = null;
  }

  private async fly(layout: Layout): Promise<void> {
    this.flying = new AbortController();
    const { signal } = this.flying;
    const laps = await this.pool
      .run(layout, { kind: 'survey' }, { signal })
      .then((survey) => flyLayout(this.pool, layout, survey, { signal }))
      .catch(() => null);
    if (signal.aborted) return;
    this.flying = null;
    this.laps = laps;
    if (!laps) this.caveat = 'trouble';
    this.arrived();
  }
}
