// A race's replay as JSON. It always carries its layout.

import * as v from 'valibot';
import { InputError } from '../../layout/input-error.ts';
import { SKILLS } from '../../sim/drivers/players/skills.ts';
import { MOST_RIVALS } from '../../sim/field/entrants.ts';
import type { RaceReplay } from '../../sim/field/race-replay.ts';
import { MOST_LAPS } from '../../sim/tick.ts';
import { checkFileSize } from '../registry.ts';
import { checkedTicks, FLOWN, INPUTS, parseReplay, readCarried, replayText, START } from './replay-parts.ts';

const MOST_CRAFT = 1 + MOST_RIVALS;

const RACE = v.object({
  ...FLOWN,
  corrections: v.array(v.string()),
  laps: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MOST_LAPS)),
  field: v.array(v.object({ entrant: v.picklist([...SKILLS, 'person']), start: START, inputs: INPUTS })),
  layout: v.looseObject({}),
});

function checkField({ field }: Pick<RaceReplay, 'field'>): void {
  if (field.length < 1 || field.length > MOST_CRAFT)
    throw new InputError(`this replay has ${field.length} craft, and a race has 1 to ${MOST_CRAFT}`);
  const ticks = field.map(({ inputs }) => checkedTicks(inputs));
  const odd = ticks.findIndex((each) => each !== ticks[0]);
  if (odd > 0) {
    throw new InputError(
      `this replay is damaged: the controls of slot ${odd + 1} end at tick ${ticks[odd]}, and those of slot 1 at ${ticks[0]}`,
    );
  }
}

/** One that would be too large to open again is refused. */
export function writeRaceReplay(replay: RaceReplay): string {
  const text = replayText('race', replay);
  checkFileSize(text.length);
  return text;
}

export function readRaceReplay(bytes: Uint8Array): RaceReplay {
  const { layout, ...replay } = parseReplay('race', RACE, bytes);
  checkField(replay);
  return { ...replay, layout: readCarried(layout, replay) };
}
