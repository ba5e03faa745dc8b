// The one answer to "does this track work?", which the page, `check` and the library all give.
import { counted } from '../../formats/io/text.ts';
import { errorsFirst, type Problem } from '../../track/checks/problem.ts';
import { jumpProblems } from '../jumps/jump-problems.ts';
import type { Findings, Laps } from '../reports.ts';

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
  const problems = errorsFirst([...findings.problems, ...(laps ? jumpProblems(laps) : [])]);
  const unlisted = findings.problemCount - findings.problems.length;
  const unlistedErrors = Math.max(0, findings.errorCount - findings.problems.length);
  const errors = problems.filter(({ severity }) => severity === 'error').length + unlistedErrors;
  const warnings = problems.length + unlisted - errors;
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
