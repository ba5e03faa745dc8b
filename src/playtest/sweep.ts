import { changeJumpZone, changeZone } from '../edits/changes.ts';
import { DEFAULT_JUMP_ZONE, type JumpZone, jumpZonesOf } from '../layout/jump-zone.ts';
import type { Layout } from '../layout/layout.ts';
import { SPEED_CLASSES, type SpeedClass } from '../layout/modes.ts';
import type { Zone, ZoneId, ZoneNumber } from '../layout/zone.ts';
import { lerp } from '../math/scalar.ts';
import { flyReading, type ReadingOptions } from './crowd/crowd.ts';
import { fullOrder } from './crowd/order.ts';
import type { CrowdOrder } from './crowd/reports.ts';
import { fliesTrue, gradeOf, type JumpFlight, needsPad } from './jumps/jump-report.ts';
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

export const JUMP_ZONE_NUMBERS = ['engine', 'push'] as const;
export type JumpZoneNumber = (typeof JUMP_ZONE_NUMBERS)[number];

/** Every class is given each value. A class feels only its own, so each one's laps show what suits it. */
export interface JumpZoneSweep extends Omit<Sweep, 'setting'> {
  readonly setting: JumpZoneNumber;
}

export type AnySweep = Sweep | JumpZoneSweep;
export type SweptSetting = AnySweep['setting'];

export const isOfJumpZone = (setting: SweptSetting): setting is JumpZoneNumber =>
  JUMP_ZONE_NUMBERS.some((each) => each === setting);

/** A setting's value in a zone of the kind that has it. */
export function settingIn(
  zone: Zone | JumpZone,
  setting: SweptSetting,
  speedClass: SpeedClass,
): number | undefined {
  return isOfJumpZone(setting)
    ? (zone as JumpZone)[setting][SPEED_CLASSES.indexOf(speedClass)]
    : (zone as Zone)[setting];
}

/** How hard a crowd finds the layout at one value. */
export interface SweptReading {
  readonly speedClass: SpeedClass;
  /** From 0 to 10. */
  readonly difficulty: number;
  /** Half of its 95% interval. */
  readonly uncertainty: number;
}

export interface SweepPoint {
  readonly value: number;
  readonly classes: readonly LapReport[];
  /** Only if a crowd was asked for. */
  readonly crowd?: SweptReading;
}

/** Rounded, so that a sweep from 0.1 to 0.5 passes through 0.3 and not 0.30000000000000004. */
export function valuesOf({ from, to, steps }: AnySweep): number[] {
  return Array.from({ length: steps }, (_, step) =>
    Number(lerp(from, to, step / Math.max(1, steps - 1)).toFixed(12)),
  );
}

/** A muted zone would make every value alike, so setting one also lets it be heard. `only` is for a jump zone. */
export function withSetting(
  layout: Layout,
  { zone, setting }: Pick<AnySweep, 'zone' | 'setting'>,
  value: number,
  only?: SpeedClass,
): Layout {
  if (!isOfJumpZone(setting)) return changeZone(layout, zone, { [setting]: value, muted: false });
  const present = (jumpZonesOf(layout).find(({ id }) => id === zone) ?? DEFAULT_JUMP_ZONE)[setting];
  const values = SPEED_CLASSES.map((name, i) => (only && name !== only ? present[i] : value));
  return changeJumpZone(layout, zone, { [setting]: values, muted: false });
}

/** Indices: the ends, the middle, the quarters and so on, so that a chart has its shape early. */
function coarseFirst(count: number): number[] {
  const order = [0, count - 1].slice(0, count);
  const gaps = [[0, count - 1]];
  for (const [low, high] of gaps) {
    if (high - low < 2) continue;
    const middle = (low + high) >> 1;
    order.push(middle);
    gaps.push([low, middle], [middle, high]);
  }
  return order;
}

/** Flies the same crowd at each point that has no reading. One value is flown at a time. */
export async function withReadings(
  pool: Pool,
  layout: Layout,
  sweep: AnySweep,
  points: readonly SweepPoint[],
  { crowd: order, ...options }: ReadingOptions & { readonly crowd: CrowdOrder },
  onPoint?: (point: SweepPoint) => void,
): Promise<SweepPoint[]> {
  const read = [...points];
  for (const index of coarseFirst(points.length)) {
    const point = points[index];
    if (point.crowd) continue;
    const tuned = withSetting(layout, sweep, point.value);
    const { speedClass, difficulty, uncertainty } = await flyReading(pool, tuned, order, options);
    read[index] = { ...point, crowd: { speedClass, difficulty, uncertainty } };
    onPoint?.(read[index]);
  }
  return read;
}

/**
 * Flies the classes at each value, and then any `crowd`. `onPoint` gets the points as they come, in no fixed order,
 * and each again with its reading.
 */
export async function runSweep(
  pool: Pool,
  layout: Layout,
  sweep: AnySweep,
  { crowd, ...options }: FlightOptions & { readonly crowd?: CrowdOrder } = {},
  onPoint?: (point: SweepPoint) => void,
): Promise<SweepPoint[]> {
  // A bad order is refused before the laps.
  const order = crowd && fullOrder(layout, crowd);
  const points = await Promise.all(
    valuesOf(sweep).map(async (value) => {
      const point = { value, classes: await flyClasses(pool, withSetting(layout, sweep, value), options) };
      onPoint?.(point);
      return point;
    }),
  );
  return order
    ? withReadings(pool, layout, sweep, points, { crowd: order, signal: options.signal }, onPoint)
    : points;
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
export function isGood({ classes }: Pick<SweepPoint, 'classes'>): boolean {
  return classes.every(
    (lap) => lap.finished && flightsOf(lap).every((flight) => fliesTrue(flight) && !needsPad(flight)),
  );
}

/** Why a setting can make no difference in this zone, if it cannot. */
export function whyIdle(zone: Zone | JumpZone, setting: SweptSetting): string | null {
  if (isOfJumpZone(setting)) return null;
  const { zeroG, spring } = zone as Zone;
  if (setting.startsWith('zeroG') && !zeroG) return `${setting} has no effect while the zone's zero-g is off`;
  if (setting.startsWith('spring') && !spring)
    return `${setting} has no effect while the zone's spring is off`;
  return setting === 'gravity' && zeroG ? "gravity has no effect while the zone's zero-g is on" : null;
}
