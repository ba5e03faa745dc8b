import type { Layout } from '../../layout/layout.ts';
import { type LikeForLike, likeForLike } from '../../playtest/laps/like-for-like.ts';
import { flyAlike } from '../../playtest/workers/patch.ts';
import type { Pool } from '../../playtest/workers/pool.ts';
import { flyLayout, type Result } from './flights.ts';

/** How the earlier layout had to be changed, or why it gives no laps. */
type Caveat = LikeForLike['changed'] | 'no-start' | 'open' | 'trouble' | null;

/** The laps of an earlier layout, from the present one's start and in its direction. */
export class Comparison {
  private flown: Result | null = null;
  private remark: Caveat = null;
  private result: Result | null = null;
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

  get caveat(): Caveat {
    const { flown, result } = this;
    return flown && result && flown.survey.closed !== result.survey.closed ? 'open' : this.remark;
  }

  /** Null while they are being flown, or if there is nothing to compare. */
  get laps(): Result | null {
    return this.caveat === 'open' ? null : this.flown;
  }

  /** `known` are results that may spare a flight. */
  follow(source: Layout | null, result: Result | null, known: readonly Result[]): void {
    if (source !== this.source) this.forget();
    this.source = source;
    this.result = result;
    if (!source || !result) return;
    if (this.alike && likeForLike(this.alike, result.layout)?.layout === this.alike) return;
    this.forget();
    const match = likeForLike(source, result.layout);
    if (!match) {
      if (source.routes.length > 0) this.remark = 'no-start';
      return;
    }
    this.alike = match.layout;
    this.remark = match.changed;
    this.flown = [result, ...known].find(({ layout }) => flyAlike(layout, match.layout)) ?? null;
    if (!this.flown) void this.fly(match.layout);
  }

  private forget(): void {
    this.flying?.abort();
    this.flying = this.flown = this.alike = this.remark = null;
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
    this.flown = laps;
    if (!laps) this.remark = 'trouble';
    this.arrived();
  }
}
