// The options of every command that flies a crowd.
import { Option } from 'commander';
import {
  type FullOrder,
  fullOrder,
  MOST_DRIVERS,
  MOST_SEED,
  USUAL_DRIVERS,
} from '../../playtest/crowd/order.ts';
import { SKILLS, type Skill } from '../../sim/drivers/players/skills.ts';
import type { Track } from '../../track/track.ts';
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

/** An open track has one lap, however many are asked for. */
export function orderOf({ layout, lap }: Track, { skill, drivers, laps, seed }: CrowdOptions): FullOrder {
  return fullOrder(layout, { skills: skill && [skill], drivers, laps: lap.closed ? laps : 1, seed });
}
