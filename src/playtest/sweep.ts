import { changeZone } from '../edits/changes.ts';
import type { Layout } from '../layout/layout.ts';
import type { Zone, ZoneId, ZoneNumber } from '../layout/zone.ts';
import { lerp } from '../math/scalar.ts';
import { type FlightOptions, flyClasses } from './playtest.ts';
import type { LapReport } from './reports.ts';
import type { Pool } from './workers/pool.ts';

export const MOST_STEPS = 1000;

export interface Sweep {
  readonly zone: ZoneId;
  readonly setting: ZoneNumber;
  readonly from: number;
  readonly to: number;
  /** The number of values, both ends included. */
  readonly steps: number;
}

export interface SweepPoint {
  readonly value: number;
  readonly classes: readonly LapReport[];
}

/** Rounded, so that a sweep from 0.1 to 0.5 passes through 0.3 and not 0.30000000000000004. */
export function valuesOf({ from, to, steps }: Sweep): number[] {
  return Array.from({ length: steps }, (_, step) =>
    Number(lerp(from, to, step / Math.max(1, steps - 1)).toFixed(12)),
  );
}

/** A muted zone would make every value alike, so setting one also lets it be heard. */
export function withSetting(layout: Layout, { zone, setting }: Sweep, value: number): Layout {
  return changeZone(layout, zone, { [setting]: value, muted: false });
}

/** Flies the classes at each value. `onPoint` gets the points as they come, in no fixed order. */
export function runSweep(
  pool: Pool,
  layout: Layout,
  sweep: Sweep,
  options: FlightOptions = {},
  onPoint?: (point: SweepPoint) => void,
): Promise<SweepPoint[]> {
  return Promise.all(
    valuesOf(sweep).map(async (value) => {
      const point = { value, classes: await flyClasses(pool, withSetting(layout, sweep, value), options) };
      onPoint?.(point);
      return point;
    }),
  );
}

/** Of the jumps that the run reached, if any. */
export function leastMargin({ jumps }: LapReport): number | null {
  const least = jumps.reduce((margin, { flight }) => Math.min(margin, flight?.margin ?? Infinity), Infinity);
  return least < Infinity ? least : null;
}

/** Why a setting can make no difference in this zone, if it cannot. */
export function whyIdle({ zeroG, spring }: Zone, setting: ZoneNumber): string | null {
  if (setting.startsWith('zeroG') && !zeroG) return `${setting} has no effect while the zone's zero-g is off`;
  if (setting.startsWith('spring') && !spring)
    return `${setting} has no effect while the zone's spring is off`;
  return setting === 'gravity' && zeroG ? "gravity has no effect while the zone's zero-g is on" : null;
}
