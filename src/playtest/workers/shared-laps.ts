// Laps that threads take from one list as they come free, with nobody to hand them out. It needs shared memory.
import { adoptLine, type SharedLine } from '../../sim/drivers/racing-line.ts';
import { adoptPlans, type SharedPlans } from '../../track/plan/shared-plans.ts';
import type { Track } from '../../track/track.ts';
import { flyLap, type LapOrder } from '../laps/lap.ts';
import type { LapReport } from '../reports.ts';

/** The bulk of a large track, which a thread takes in place of its own. */
export interface Loan {
  readonly plans?: SharedPlans;
  readonly line?: SharedLine;
}

export interface SharedLapsJob extends Loan {
  readonly kind: 'shared-laps';
  readonly orders: readonly LapOrder[];
  /** How many have been taken, in memory that all the threads share. */
  readonly taken: Int32Array;
}

export function sharedLaps(orders: readonly LapOrder[]): SharedLapsJob {
  const taken = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  return { kind: 'shared-laps', orders, taken };
}

/** The reports of those that this thread took. */
export function flyShare(
  track: Track,
  { orders, taken, plans, line }: SharedLapsJob,
): Map<number, LapReport> {
  if (plans) adoptPlans(track.spans(), plans);
  if (line) adoptLine(track, line);
  const reports = new Map<number, LapReport>();
  for (let next = Atomics.add(taken, 0, 1); next < orders.length; next = Atomics.add(taken, 0, 1))
    reports.set(next, flyLap(track, orders[next]));
  return reports;
}
