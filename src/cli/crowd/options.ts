// The options of every command that flies a crowd.
import { Option } from 'commander';
import { MOST_DRIVERS, MOST_SEED, USUAL_DRIVERS } from '../../playtest/crowd/order.ts';
import type { CrowdOrder } from '../../playtest/crowd/reports.ts';
import { SKILLS, type Skill } from '../../sim/drivers/players/skills.ts';
import { oneOf, wholeNumberFrom } from '../options.ts';
import type { PlayOptions } from '../play-options.ts';

export interface CrowdOptions extends PlayOptions {
  readonly skill?: Skill;
  readonly drivers?: number;
  readonly seed?: number;
}

export function crowdOptions(): Option[] {
  return [
    new Option('--skill <name>', `${SKILLS.join(', ')} (default: all three)`).argParser(oneOf(SKILLS)),
    new Option('--drivers <count>', `modelled players of each skill (default: ${USUAL_DRIVERS})`).argParser(
      wholeNumberFrom(1, MOST_DRIVERS),
    ),
    new Option('--seed <number>', 'picks the players (default: 1)').argParser(wholeNumberFrom(0, MOST_SEED)),
  ];
}

export function orderOf({ skill, drivers, laps, seed }: CrowdOptions): CrowdOrder {
  return { skills: skill && [skill], drivers, laps, seed };
}
