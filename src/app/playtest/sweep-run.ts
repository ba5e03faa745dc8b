import { jumpZonesOf } from '../../layout/jump-zone.ts';
import { agreeOn, type Row } from '../../layout/key-kinds.ts';
import { JUMP_ZONE_KEYS, ZONE_KEYS } from '../../layout/keys.ts';
import type { Layout } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import type { ZoneFrame } from '../../layout/zone.ts';
import { type AnySweep, runSweep, type SweepPoint, valuesOf, withReadings } from '../../playtest/sweep.ts';
import { flyAlike } from '../../playtest/workers/patch.ts';
import type { Pool } from '../../playtest/workers/pool.ts';

/** One sweep of one layout, and whether its values may still be offered. */
export class SweepRun {
  /** Rising, and each once. */
  readonly values: number[];
  readonly points = new Map<number, SweepPoint>();
  /** The class whose difficulty the points hold, or are getting. */
  crowdClass: SpeedClass | null = null;
  private controller = new AbortController();

  constructor(
    readonly sweep: AnySweep,
    private readonly layout: Layout,
  ) {
    this.values = [...new Set(valuesOf(sweep))];
  }

  get flying(): boolean {
    return !this.controller.signal.aborted;
  }

  /** Whether every value has its laps. */
  get lapped(): boolean {
    return this.points.size === this.values.length;
  }

  get readings(): number {
    return [...this.points.values()].filter(({ crowd }) => crowd).length;
  }

  fly(pool: Pool, progressed: () => void): Promise<void> {
    return this.gather(progressed, (signal, onPoint) =>
      runSweep(pool, this.layout, this.sweep, { signal }, onPoint),
    );
  }

  /**
   * Adds a class's difficulty to a sweep that is `lapped`, going on from where it was stopped. Only `atOnce` drivers
   * wait in the pool, so that the live crowd gets its turn.
   */
  flyCrowd(pool: Pool, atOnce: number, speedClass: SpeedClass, progressed: () => void): Promise<void> {
    this.cancel();
    this.controller = new AbortController();
    if (speedClass !== this.crowdClass)
      for (const { value, classes } of this.points.values()) this.points.set(value, { value, classes });
    this.crowdClass = speedClass;
    const points = this.values.flatMap((value) => this.points.get(value) ?? []);
    return this.gather(progressed, (signal, onPoint) =>
      withReadings(pool, this.layout, this.sweep, points, { crowd: { speedClass }, signal, atOnce }, onPoint),
    );
  }

  cancel(): void {
    this.controller.abort();
  }

  /** A crowd costs too much to go on flying a layout that has changed. */
  follow(layout: Layout): void {
    if (this.flying && this.lapped && !this.holdsFor(layout)) this.cancel();
  }

  standingIn(layout: Layout): 'flying' | 'flown' | 'cancelled' | 'outdated' {
    if (!this.flying && !this.lapped) return 'cancelled';
    if (!this.holdsFor(layout)) return 'outdated';
    return this.flying ? 'flying' : 'flown';
  }

  /** Whether the charts show what would come of setting this value now. */
  offers(value: number, layout: Layout): boolean {
    const standing = this.standingIn(layout);
    return (standing === 'flying' || standing === 'flown') && this.points.has(value);
  }

  private async gather(
    progressed: () => void,
    work: (signal: AbortSignal, onPoint: (point: SweepPoint) => void) => Promise<unknown>,
  ): Promise<void> {
    const { controller } = this;
    try {
      await work(controller.signal, (point) => {
        this.points.set(point.value, point);
        progressed();
      });
    } catch (error) {
      if (!controller.signal.aborted) throw error;
    } finally {
      controller.abort();
      progressed();
    }
  }

  /** What applying a value overwrites makes no difference, so the slider and the charts can be used in turn. */
  private holdsFor(layout: Layout): boolean {
    const { zones, jumpZones } = this.layout;
    const { zone: swept, setting } = this.sweep;
    const alike = (rows: readonly Row[], now: readonly ZoneFrame[], then: readonly ZoneFrame[]) => {
      const tuning = rows.filter(({ changes }) => changes !== 'nothing');
      const others = tuning.filter(({ key }) => key !== setting && key !== 'muted');
      return (
        now.length === then.length &&
        now.every(
          (zone, i) => zone.id === then[i].id && agreeOn(zone.id === swept ? others : tuning, zone, then[i]),
        )
      );
    };
    return (
      flyAlike(this.layout, { ...layout, zones, jumpZones }) &&
      alike(ZONE_KEYS.rows, layout.zones, zones) &&
      alike(JUMP_ZONE_KEYS.rows, jumpZonesOf(layout), jumpZonesOf(this.layout))
    );
  }
}
