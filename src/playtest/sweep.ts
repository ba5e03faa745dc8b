import { changeZone } from '../edits/changes.ts';
import type { Layout } from '../layout/layout.ts';
import type { Zone, ZoneId, ZoneNumber } from '../layout/zone.ts';
import { lerp } from '../math/scalar.ts';
import { fliesTrue, gradeOf, type JumpFlight } from './jumps/jump-report.ts';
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
export function withSetting(
  layout: Layout,
  { zone, setting }: Pick<Sweep, 'zone' | 'setting'>,
  value: number,
): Layout {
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

const flightsOf = ({ jumps }: LapReport) => jumps.flatMap(({ flight }) => flight ?? []);

/** Of the jumps that the run reached, if any. */
export function leastMargin(lap: LapReport): number | null {
  const least = flightsOf(lap).reduce((margin, flight) => Math.min(margin, flight.margin), Infinity);
  return least < Infinity ? least : null;
}

/** The run's worst flight; of equals, that of least margin. */
export function worstFlight(lap: LapReport): JumpFlight | undefined {
  return flightsOf(lap).sort((a, b) => gradeOf(b) - gradeOf(a) || a.margin - b.margin)[0];
}

/** Whether every class gets round, and takes every jump as well as a zone can make it. */
export function isGood({ classes }: SweepPoint): boolean {
  return classes.every((lap) => lap.finished && flightsOf(lap).every(fliesTrue));
}

/** Why a setting can make no difference in this zone, if it cannot. */
export function whyIdle({ zeroG, spring }: Zone, setting: ZoneNumber): string | null {
  if (setting.startsWith('zeroG') && !zeroG) return `${setting} has no effect while the zone's zero-g is off`;
  if (setting.startsWith('spring') && !spring)
    return `${setting} has no effect while the zone's spring is off`;
  return setting === 'gravity' && zeroG ? "gravity has no effect while the zone's zero-g is on" : null;
}
