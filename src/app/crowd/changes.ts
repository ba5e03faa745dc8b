import type { SpeedClass } from '../../layout/modes.ts';
import { type Change, readingChange } from '../../playtest/crowd/comparison.ts';
import type { CrowdReport } from '../../playtest/crowd/reports.ts';
import { hasEveryLap } from './flights.ts';
import type { LiveCrowd } from './live-crowd.ts';

/** The present layout's report and the baseline's, once both have every lap. */
export function pairOf(
  crowd: LiveCrowd,
  speedClass: SpeedClass,
): [now: CrowdReport, before: CrowdReport] | null {
  const [now, before] = [crowd.flightOf(speedClass), crowd.baselineOf(speedClass)];
  return now && before && now !== before && hasEveryLap(now) ? [now.report, before.report] : null;
}

export function changeIn(crowd: LiveCrowd, speedClass: SpeedClass): Change | null {
  const pair = pairOf(crowd, speedClass);
  return pair && readingChange(...pair);
}
