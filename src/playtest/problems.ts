import { errorsFirst, type Problem } from '../track/checks/problem.ts';
import type { Track } from '../track/track.ts';
import { jumpProblems } from './jumps/jump-problems.ts';
import type { Detour, Laps } from './reports.ts';
import { detoursOf, isJump, problemsWithoutFlying } from './survey.ts';

/** Every problem, errors first. Only jumps need a flight, so a layout without one is not flown. */
export async function problemsOf(
  track: Track,
  fly: (detours: readonly Detour[]) => Promise<Laps>,
): Promise<Problem[]> {
  const detours = detoursOf(track).filter(({ hasJumps }) => hasJumps);
  const flown = track.spans().some(isJump) ? jumpProblems(await fly(detours)) : [];
  return errorsFirst([...problemsWithoutFlying(track), ...flown]);
}
