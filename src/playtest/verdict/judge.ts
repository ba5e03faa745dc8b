import { withRouteNames } from '../../track/route-names.ts';
import type { Track } from '../../track/track.ts';
import { detoursOf } from '../detours.ts';
import type { Detour, Laps } from '../reports.ts';
import { findingsOf } from '../survey.ts';
import { type Verdict, verdictOf } from './verdict.ts';

/** The whole verdict on a track, with `fly` to fly its laps, or null to judge by geometry alone. */
export async function judge(
  track: Track,
  fly: ((detours: readonly Detour[]) => Promise<Laps>) | null,
): Promise<Verdict> {
  const flying = fly?.(detoursOf(track));
  const verdict = verdictOf(findingsOf(track), (await flying) ?? null);
  const problems = verdict.problems.map((problem) => ({
    ...problem,
    message: withRouteNames(problem.message, track.layout),
  }));
  return { ...verdict, problems };
}
