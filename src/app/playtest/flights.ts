import type { Layout } from '../../layout/layout.ts';
import { type Jump, jumpsOf } from '../../playtest/jumps/jumps.ts';
import { playtest } from '../../playtest/playtest.ts';
import type { Survey, SurveyedLaps } from '../../playtest/reports.ts';
import type { Pool, RunOptions } from '../../playtest/workers/pool.ts';

export interface Result extends SurveyedLaps {
  readonly layout: Layout;
  readonly jumps: readonly Jump[];
}

/** Every class by every way round, with all that the page shows. */
export async function flyLayout(
  pool: Pool,
  layout: Layout,
  survey: Survey,
  options: RunOptions,
): Promise<Result> {
  const laps = await playtest(pool, layout, survey.detours, { ...options, detailed: true });
  return { ...laps, layout, survey, jumps: jumpsOf(laps) };
}
