// What an edit did to a crowd. The same drivers fly both layouts, so each is compared with itself.
import type { Skill } from '../../sim/drivers/players/skills.ts';
import { matchCorners } from '../corners/match.ts';
import { changeOf } from './difficulty.ts';
import type { CornerReport, CrowdReading, CrowdReport, Estimate } from './reports.ts';

export interface Change extends Estimate {
  /** Whether it stands out from the noise, and is large enough to show. */
  readonly clear: boolean;
}

export interface CornerChange {
  readonly before: CornerReport;
  readonly skills: readonly { readonly skill: Skill; readonly wallHits: Change; readonly timeLost: Change }[];
}

/** Half of the last digit of a reading, in tenths, and a corner's least change of hits or seconds a lap. */
const LEAST_CHANGE = 0.05;
/** Of a 95% interval. */
const STANDARD_ERRORS = 2;
/** A table holds some hundred figures, of which five would leave their 95% intervals by chance at every edit. */
const CLEAR_IN_A_TABLE = 1.7;

const judged = (change: Estimate, margin = 1): Change => ({
  ...change,
  clear: Math.abs(change.mean) >= Math.max(LEAST_CHANGE, margin * change.uncertainty),
});

function pairedChange(now: readonly number[], before: readonly number[]): Change {
  const differences = now.slice(0, before.length).map((value, driver) => value - before[driver]);
  const { length } = differences;
  const mean = differences.reduce((sum, value) => sum + value, 0) / length;
  const squares = differences.reduce((sum, value) => sum + (value - mean) * (value - mean), 0);
  const error = length > 1 ? Math.sqrt(squares / (length - 1) / length) : Infinity;
  return judged({ mean, uncertainty: STANDARD_ERRORS * error }, CLEAR_IN_A_TABLE);
}

/** Both reports are of the same order. */
export const readingChange = (now: CrowdReading, before: CrowdReading): Change =>
  judged(changeOf(now.troubles, before.troubles));

/** For each of `now`'s corners; null for one that is new. Both reports are of the same order. */
export function cornerChanges(now: CrowdReport, earlier: CrowdReport): (CornerChange | null)[] {
  return matchCorners(earlier.corners, now.corners).map((match, index) => {
    if (match < 0) return null;
    const before = earlier.corners[match];
    const skills = now.corners[index].skills.map(({ skill, byDriver }, i) => ({
      skill,
      wallHits: pairedChange(byDriver.wallHits, before.skills[i].byDriver.wallHits),
      timeLost: pairedChange(byDriver.timeLost, before.skills[i].byDriver.timeLost),
    }));
    return { before, skills };
  });
}
