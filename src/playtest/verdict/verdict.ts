// The one answer to "does this track work?", which the page, `check` and the library all give.
import { counted } from '../../formats/io/text.ts';
import { countErrors, errorsFirst, type Problem, problemOf } from '../../track/checks/problem.ts';
import { flightsThroughBlockout, jumpProblems } from '../jumps/jump-problems.ts';
import type { Findings, Laps } from '../reports.ts';
import { blindProblems } from './blind-problems.ts';
import { isSame, lapProblems } from './lap-problems.ts';

export interface Verdict {
  /** Whether every class was flown by every way round. If not, the problems are those of geometry alone. */
  readonly flown: boolean;
  /** Errors first. */
  readonly problems: readonly Problem[];
  readonly errors: number;
  readonly warnings: number;
  /** `good` only for a layout that was flown and has no problem. */
  readonly tone: 'error' | 'warning' | 'unflown' | 'good';
}

/** `findings` and `laps` must be of the same layout. The counts take in what the findings' list leaves out. */
export function verdictOf(findings: Findings, laps: Laps | null): Verdict {
  const { problems: stoppages, replaced } = laps ? lapProblems(laps) : { problems: [], replaced: [] };
  const flown = laps
    ? [
        ...stoppages,
        ...jumpProblems(laps),
        ...flightsThroughBlockout(laps),
        ...blindProblems(laps, findings.problems),
      ]
    : [];
  const standing = findings.problems.filter((problem) => !replaced.some((fault) => isSame(fault, problem)));
  const problems = errorsFirst([...standing, ...flown]);
  const errors =
    findings.errorCount - countErrors(replaced.map((fault) => problemOf(fault))) + countErrors(flown);
  const warnings = findings.problemCount - replaced.length + flown.length - errors;
  const clean = laps ? 'good' : 'unflown';
  const tone = errors > 0 ? 'error' : warnings > 0 ? 'warning' : clean;
  return { flown: laps !== null, problems, errors, warnings, tone };
}

/** "2 errors, 1 warning", "1 warning, not flown", "No problems". */
export function headlineOf({ flown, errors, warnings }: Verdict): string {
  const counts = [errors > 0 && counted(errors, 'error'), warnings > 0 && counted(warnings, 'warning')];
  if (errors + warnings === 0) return flown ? 'No problems' : 'Not flown';
  return [...counts, !flown && 'not flown'].filter(Boolean).join(', ');
}
