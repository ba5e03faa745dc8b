// What an edit did to a crowd. The same drivers fly both layouts, so each is compared with itself.
import { meanOf, uncertaintyOf } from '../../math/statistics.ts';
import type { Skill } from '../../sim/drivers/players/skills.ts';
import { matchCorners } from '../corners/match.ts';
import { changeOf } from './difficulty.ts';
import type { CornerReport, CornerSkill, CrowdReading, CrowdReport, Estimate } from './reports.ts';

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
/** In the share of drivers who get as far as a corner. */
const MOST_CHANGE_OF_REACH = 0.1;
/** A table holds some hundred figures, of which five would leave their 95% intervals by chance at every edit. */
const CLEAR_IN_A_TABLE = 1.7;

const judged = (change: Estimate, margin = 1): Change => ({
  ...change,
  clear: Math.abs(change.mean) >= Math.max(LEAST_CHANGE, margin * change.uncertainty),
});

function pairedChange(now: readonly number[], before: readonly number[]): Change {
  const differences = now.slice(0, before.length).map((value, driver) => value - before[driver]);
  const mean = meanOf(differences, (difference) => difference);
  return judged({ mean, uncertainty: uncertaintyOf(differences) ?? Infinity }, CLEAR_IN_A_TABLE);
}

/** One who never got to a corner hit nothing there, which is no gain. */
function skillChange(now: CornerSkill, before: CornerSkill): CornerChange['skills'][number] {
  const comparable = Math.abs(now.reached - before.reached) <= MOST_CHANGE_OF_REACH;
  const changeIn = (figure: keyof CornerSkill['byDriver']) => {
    const change = pairedChange(now.byDriver[figure], before.byDriver[figure]);
    return { ...change, clear: change.clear && comparable };
  };
  return { skill: now.skill, wallHits: changeIn('wallHits'), timeLost: changeIn('timeLost') };
}

/** Both reports are of the same order. */
export const readingChange = (now: CrowdReading, before: CrowdReading): Change =>
  judged(changeOf(now.troubles, before.troubles));

/** For each of `now`'s corners; null for one that is new. Both reports are of the same order. */
export function cornerChanges(now: CrowdReport, earlier: CrowdReport): (CornerChange | null)[] {
  return matchCorners(earlier.corners, now.corners).map((match, index) => {
    if (match < 0) return null;
    const before = earlier.corners[match];
    return {
      before,
      skills: now.corners[index].skills.map((skill, i) => skillChange(skill, before.skills[i])),
    };
  });
}
