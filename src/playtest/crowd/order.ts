import { InputError } from '../../layout/input-error.ts';
import type { Layout } from '../../layout/layout.ts';
import { checkChoice, checkWhole } from '../../layout/limits.ts';
import { SPEED_CLASSES } from '../../layout/modes.ts';
import { type Identity, SKILLS } from '../../sim/drivers/players/skills.ts';
import type { CrowdOrder } from './reports.ts';

export const USUAL_DRIVERS = 32;
/** For each skill. */
export const MOST_DRIVERS = 1000;
/** For each driver. They are flown in one job. */
export const MOST_CROWD_LAPS = 100;
/** For each skill, the drivers who leave footprints. More would only thicken the picture. */
export const MOST_DRAWN = 100;
export const MOST_SEED = 2 ** 32 - 1;

/** An order with nothing left to choose. Its skills are novice first. */
export type FullOrder = Required<CrowdOrder>;

/** One driver's part of an order. */
export type DriverOrder = Identity & Pick<FullOrder, 'speedClass' | 'laps'>;

export function fullOrder({ play }: Layout, order: CrowdOrder): FullOrder {
  const {
    speedClass = play.speedClass,
    skills = SKILLS,
    drivers = USUAL_DRIVERS,
    laps = 1,
    seed = 1,
  } = order;
  checkChoice('speedClass', speedClass, SPEED_CLASSES);
  if (skills.length === 0) throw new InputError('a crowd needs at least one skill');
  for (const skill of skills) checkChoice('a skill', skill, SKILLS);
  checkWhole('drivers', drivers, [1, MOST_DRIVERS]);
  checkWhole('laps', laps, [1, MOST_CROWD_LAPS]);
  checkWhole('seed', seed, [0, MOST_SEED]);
  return { speedClass, skills: SKILLS.filter((skill) => skills.includes(skill)), drivers, laps, seed };
}

/** A round is one driver of each skill. A crowd is flown and reported by rounds, so no skill is ever ahead. */
export function roundOf({ speedClass, skills, laps, seed }: FullOrder, number: number): DriverOrder[] {
  return skills.map((skill) => ({ speedClass, laps, seed, skill, number }));
}
