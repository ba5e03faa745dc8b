import { agreeOn } from '../../layout/key-kinds.ts';
import { ZONE_KEYS } from '../../layout/keys.ts';
import type { Layout } from '../../layout/layout.ts';
import { runSweep, type Sweep, type SweepPoint, valuesOf } from '../../playtest/sweep.ts';
import { flyAlike } from '../../playtest/workers/patch.ts';
import type { Pool } from '../../playtest/workers/pool.ts';

const TUNING = ZONE_KEYS.rows.filter(({ changes }) => changes !== 'nothing');

/** One sweep of one layout, and whether its values may still be offered. */
export class SweepRun {
  /** Rising, and each once. */
  readonly values: number[];
  readonly points = new Map<number, SweepPoint>();
  private readonly controller = new AbortController();

  constructor(
    readonly sweep: Sweep,
    private readonly layout: Layout,
  ) {
    this.values = [...new Set(valuesOf(sweep))];
  }

  get flying(): boolean {
    return !this.controller.signal.aborted;
  }

  async fly(pool: Pool, progressed: () => void): Promise<void> {
    const { signal } = this.controller;
    try {
      await runSweep(pool, this.layout, this.sweep, { signal }, (point) => {
        this.points.set(point.value, point);
        progressed();
      });
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.cancel();
      progressed();
    }
  }

  cancel(): void {
    this.controller.abort();
  }

  standingIn(layout: Layout): 'flying' | 'flown' | 'cancelled' | 'outdated' {
    if (!this.flying && this.points.size < this.values.length) return 'cancelled';
    if (!this.holdsFor(layout)) return 'outdated';
    return this.flying ? 'flying' : 'flown';
  }

  /** Whether the charts show what would come of setting this value now. */
  offers(value: number, layout: Layout): boolean {
    const standing = this.standingIn(layout);
    return (standing === 'flying' || standing === 'flown') && this.points.has(value);
  }

  /** What applying a value overwrites makes no difference, so the slider and the charts can be used in turn. */
  private holdsFor(layout: Layout): boolean {
    const { zones } = this.layout;
    const { zone: swept, setting } = this.sweep;
    const others = TUNING.filter(({ key }) => key !== setting && key !== 'muted');
    return (
      flyAlike(this.layout, { ...layout, zones }) &&
      layout.zones.length === zones.length &&
      layout.zones.every(
        (zone, i) => zone.id === zones[i].id && agreeOn(zone.id === swept ? others : TUNING, zone, zones[i]),
      )
    );
  }
}
