export const SKILLS = ['novice', 'regular', 'expert'] as const;
export type Skill = (typeof SKILLS)[number];

/** Which modelled player. The same three give the same player on every track. */
export interface Identity {
  readonly skill: Skill;
  /** Of the crowd: a whole number. */
  readonly seed: number;
  /** Among those of the skill, from 0. */
  readonly number: number;
}
