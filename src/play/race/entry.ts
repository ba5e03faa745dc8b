// What the player asks of a race, as it is remembered from one to the next.
import { SPEED_CLASSES, type SpeedClass } from '../../layout/modes.ts';
import { MOST_SEED } from '../../playtest/crowd/order.ts';
import {
  FIELD_SKILLS,
  type FieldSkill,
  MOST_RACE_LAPS,
  MOST_RIVALS,
  USUAL_RACE,
} from '../../sim/field/entrants.ts';
import type { RaceProgramme } from './race-session.ts';

export interface Entry {
  readonly watch: boolean;
  readonly rivals: number;
  readonly skill: FieldSkill;
  readonly laps: number;
  /** Null is whichever the layout has. */
  readonly speedClass: SpeedClass | null;
}

export const USUAL_ENTRY: Entry = {
  watch: false,
  rivals: USUAL_RACE.rivals,
  skill: USUAL_RACE.skill,
  laps: USUAL_RACE.laps,
  speedClass: null,
};

export const ENTRY_LIMITS = {
  rivals: [0, MOST_RIVALS],
  laps: [1, MOST_RACE_LAPS],
  seed: [0, MOST_SEED],
} as const;

/** Whatever a stored entry has that no race can take gives way to the usual. */
export function validEntry(stored: Entry): Entry {
  const whole = (key: 'rivals' | 'laps') => {
    const [value, [least, most]] = [stored[key], ENTRY_LIMITS[key]];
    return Number.isInteger(value) && value >= least && value <= most ? value : USUAL_ENTRY[key];
  };
  return {
    watch: stored.watch === true,
    rivals: whole('rivals'),
    skill: FIELD_SKILLS.find((skill) => skill === stored.skill) ?? USUAL_ENTRY.skill,
    laps: whole('laps'),
    speedClass: SPEED_CLASSES.find((name) => name === stored.speedClass) ?? null,
  };
}

export function programmeOf({ watch, speedClass, ...order }: Entry, seed: number): RaceProgramme {
  return { order: { ...order, seed, person: !watch }, speedClass: speedClass ?? undefined };
}
