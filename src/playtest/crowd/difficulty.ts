// The reading from 0 to 10. It knows only what happened to the drivers, and nothing of the track's shape.
import { clamp } from '../../math/scalar.ts';
import { meanOf } from '../../math/statistics.ts';
import type { Controls } from '../../sim/controls.ts';
import { hasCompleted } from '../../sim/race/race.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { TICK } from '../../sim/tick.ts';
import { HARDEST } from './reading-words.ts';
import type { Estimate } from './reports.ts';

/** Each as so many wall hits: a respawn, a second with the thrust off, and a second of brushing an edge. */
const [RESPAWN_WEIGHT, LIFT_WEIGHT, BRUSH_WEIGHT] = [10, 0.5, 0.5];
/** From the craft's centre, an edge starts to feel close here, and is brushed here. */
const [CLOSE, BRUSHING] = [0.75, 0.25];
/** The weight of mishaps a minute with which a driver's trouble is half the hardest. */
const MIDDLING = 6;
/** Every skill is taken to hide a driver this far from the rest, so that a few who agree do not look certain. */
const UNSEEN_SPREAD = 3;
/** Standard errors in half of a 95% interval. */
const INTERVAL = 2;

/** Watches one driver's flight. Close calls tell two tracks apart where hits are too few to. */
export class Strain {
  private lifted = 0;
  private brushed = 0;

  observe({ flight: { floor } }: Simulation, controls: Readonly<Controls>): void {
    this.lifted += (1 - controls.thrust) * TICK;
    const edge = floor.left.clearance < floor.right.clearance ? floor.left : floor.right;
    if (edge.clearance > CLOSE || floor.span.isGap || floor.openingAt(edge)) return;
    const closeness = clamp((CLOSE - edge.clearance) / (CLOSE - BRUSHING), 0, 1);
    this.brushed += closeness * closeness * TICK;
  }

  /** From 0 to 10, which is for a driver who gave up. */
  troubleOf(sim: Simulation, laps: number): number {
    if (!hasCompleted(sim, laps)) return HARDEST;
    const { wallHits, respawns } = sim.tally;
    const mishaps =
      wallHits + RESPAWN_WEIGHT * respawns + LIFT_WEIGHT * this.lifted + BRUSH_WEIGHT * this.brushed;
    return mishaps > 0 ? (HARDEST * mishaps) / (mishaps + (MIDDLING * sim.time) / 60) : 0;
  }
}

/** A list for each skill, of each driver's trouble. */
type Troubles = readonly (readonly number[])[];

function varianceOfMean(values: readonly number[]): number {
  const mean = meanOf(values);
  const squares = values.reduce(
    (sum, value) => sum + (value - mean) * (value - mean),
    UNSEEN_SPREAD * UNSEEN_SPREAD,
  );
  return squares / (values.length * values.length);
}

/** The mean trouble, with each skill that has flown counting alike. */
export function readingOf(troubles: Troubles): Estimate {
  const flown = troubles.filter(({ length }) => length > 0);
  if (flown.length === 0) return { mean: 0, uncertainty: HARDEST };
  const variance = meanOf(flown, varianceOfMean) / flown.length;
  return { mean: meanOf(flown, meanOf), uncertainty: INTERVAL * Math.sqrt(variance) };
}

/** How far the reading has moved, driver by driver, so that luck which both flights share cancels. */
export function changeOf(now: Troubles, before: Troubles): Estimate {
  return readingOf(
    now.map((skill, i) =>
      skill.slice(0, before[i]?.length ?? 0).map((trouble, driver) => trouble - before[i][driver]),
    ),
  );
}
