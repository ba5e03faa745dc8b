// One driver's figures at a corner.
import { modulo } from '../../math/scalar.ts';
import type { Lap } from '../../track/lap.ts';
import type { CornerFacts } from '../corners/corner.ts';
import { holds } from '../corners/stretches.ts';
import type { CornerBearing, Sighting } from './bearings.ts';
import type { Landing } from './reports.ts';
import type { Splits } from './splits.ts';

/** A landing further than this before a corner has nothing to do with it. */
const LANDING_FELT = 150;

/** Means over the driver's laps. A figure is null if a fall spoilt every pass, or there was none. */
export interface CornerPass extends CornerFacts {
  /** Whether the driver ever got as far as the corner. */
  readonly reached: boolean;
  readonly braking: number | null;
  readonly sightSeconds: number | null;
}

export interface Flown {
  readonly lap: Lap;
  readonly splits: Splits;
  readonly landings: readonly Landing[];
  /** Begun. */
  readonly laps: number;
}

/** For each cell between two distances, the mean of the passes; null unless all have been passed. */
function meansOf({ cells, passes }: Splits, sums: Float64Array, from: number, to: number): number[] | null {
  const between = cells.between(from, to);
  return between.every((cell) => passes[cell] > 0) ? between.map((cell) => sums[cell] / passes[cell]) : null;
}

function totalOf(splits: Splits, sums: Float64Array, from: number, to: number): number | null {
  return meansOf(splits, sums, from, to)?.reduce((sum, value) => sum + value, 0) ?? null;
}

function leastSpeedOf(splits: Splits, from: number, to: number): number | null {
  const speeds = meansOf(splits, splits.speeds, from, Math.max(to, from + splits.cells.length));
  return speeds?.length ? speeds.reduce((least, speed) => Math.min(least, speed)) : null;
}

function secondsSinceLanding({ lap, splits, landings }: Flown, { start, apex }: CornerBearing['corner']) {
  let nearest = LANDING_FELT + apex - start;
  let landedAt: number | null = null;
  for (const { distance, lost } of landings) {
    const before = lap.closed ? modulo(apex - distance, lap.length) : apex - distance;
    if (!lost && before >= 0 && before < nearest) [nearest, landedAt] = [before, apex - before];
  }
  if (landedAt === null) return null;
  const seconds = totalOf(splits, splits.seconds, Math.min(landedAt, start), Math.max(landedAt, start));
  return seconds && (landedAt > start ? -seconds : seconds);
}

export function passOf(flown: Flown, bearing: CornerBearing): CornerPass {
  const { lap, splits, landings, laps } = flown;
  const { corner, from, to } = bearing;
  const { start, apex, end } = corner;
  const stretch = splits.cells.between(from, to);
  const aLap = (sums: Float64Array) => stretch.reduce((sum, cell) => sum + sums[cell], 0) / laps;
  const inView = ({ seenFrom, at }: Sighting) => totalOf(splits, splits.seconds, seenFrom, at);
  // The stretch is counted from within the lap, and the corner from its own start.
  const approach = lap.closed ? apex - modulo(apex - from, lap.length) : from;
  return {
    // One who never gets out of a stretch that spans the line has met its corner too.
    reached: splits.furthest >= from || splits.furthest < to - lap.length,
    wallHits: aLap(splits.wallHits),
    respawns: aLap(splits.respawns),
    lostAtJumps: landings.filter(({ lost, distance }) => lost && holds(bearing, lap, distance)).length / laps,
    timeLost: aLap(splits.lost),
    entrySpeed: leastSpeedOf(splits, start, start),
    leastSpeed: leastSpeedOf(splits, start, end),
    braking: totalOf(splits, splits.braking, approach, apex),
    sightSeconds: inView(bearing.apex),
    // A lap that is all one corner has no turn to be warned of.
    warningSeconds: end - start < lap.length - splits.cells.length ? inView(bearing.turnIn) : null,
    secondsSinceLanding: secondsSinceLanding(flown, corner),
  };
}
