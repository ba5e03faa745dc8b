import { SKILLS, type Skill } from '../drivers/players/skills.ts';

export const MOST_RIVALS = 7;
/** Every craft's controls are kept, for the replay. */
export const MOST_RACE_LAPS = 100;
export const FIELD_SKILLS = [...SKILLS, 'mixed'] as const;
export type FieldSkill = (typeof FIELD_SKILLS)[number];

/** What race to hold. */
export interface RaceOrder {
  /** The craft beside the first, from 0 to MOST_RIVALS. */
  readonly rivals: number;
  readonly skill: FieldSkill;
  /** An open layout has only one. */
  readonly laps: number;
  readonly seed: number;
  /** Whether a person flies the first craft. Otherwise it is modelled too. */
  readonly person?: boolean;
}

export const USUAL_RACE: RaceOrder = { rivals: MOST_RIVALS, skill: 'mixed', laps: 3, seed: 1 };

/** Who flies a craft: a modelled player of a skill, or a person. */
export type Entrant = Skill | 'person';

/** From the front of the grid. A mixed field has its best at the back, and a person starts last, to have a race. */
export function entrantsOf({ rivals, skill, person }: RaceOrder): Entrant[] {
  const count = rivals + (person ? 0 : 1);
  const modelled = Array.from({ length: count }, (_, i) =>
    skill === 'mixed' ? SKILLS[Math.floor((SKILLS.length * (i + 0.5)) / count)] : skill,
  );
  return person ? [...modelled, 'person'] : modelled;
}
