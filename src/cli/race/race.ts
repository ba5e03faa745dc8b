import type { Command } from 'commander';
import { encodeText } from '../../formats/io/text.ts';
import { readRaceReplay, writeRaceReplay } from '../../formats/recordings/race-file.ts';
import { aboutFile } from '../../formats/registry.ts';
import { MOST_SEED } from '../../playtest/crowd/order.ts';
import { ONLY_A_MODEL } from '../../playtest/crowd/reading-words.ts';
import {
  FIELD_SKILLS,
  MOST_RACE_LAPS,
  MOST_RIVALS,
  type RaceOrder,
  USUAL_RACE,
} from '../../sim/field/entrants.ts';
import type { Field } from '../../sim/field/field.ts';
import { noPit, strayRechargeOf } from '../../sim/field/pits.ts';
import { Race } from '../../sim/field/race.ts';
import { RacePlayback } from '../../sim/field/race-replay.ts';
import { raceToEnd, type Standings } from '../../sim/field/standings.ts';
import { withRouteNames } from '../../track/route-names.ts';
import { blockoutFile } from '../blockout/placing.ts';
import { oneOf, wholeNumberFrom } from '../options.ts';
import { EXIT, print, showProgress, warn } from '../output.ts';
import { checkOutput, writeOutput } from '../output-files.ts';
import { loadPlayable, playCommand } from '../play-options.ts';
import { addReplayOptions, replayOrLayout } from '../replays/options.ts';
import { openReplay, type ReplayFiles, type ReplayOptions } from '../replays/replay-flight.ts';
import { describeRace, type FlownRace } from './tables.ts';

interface Options extends ReplayOptions, RaceOrder {
  /** The path of a replay to write. */
  readonly record?: string;
}

const OVERRIDDEN_BY_REPLAY = ['rivals', 'skill', 'laps', 'seed', 'class', 'physics', 'ship', 'record'];

function withProgress(race: Race | RacePlayback, observe?: (field: Field) => void): Standings {
  let shown = 0;
  const standings = raceToEnd(race, (field) => {
    const { lap } = field.order[0];
    if (lap > shown) showProgress(`Lap ${lap} of ${field.laps}`);
    shown = lap;
    observe?.(field);
  });
  showProgress();
  return standings;
}

export async function flyRaceReplay(
  files: ReplayFiles,
  options: ReplayOptions,
  observe?: (field: Field) => void,
): Promise<FlownRace> {
  const { replay, track, judge } = await openReplay(files, readRaceReplay, options);
  const playback = await aboutFile(files.path, () => new RacePlayback(track, replay));
  const { field } = playback;
  const standings = withProgress(playback, observe);
  return { field, standings, fidelity: judge(standings.hash, field.racers[0].sim) };
}

async function holdRace(file: string, options: Options): Promise<FlownRace> {
  const { rivals, skill, laps, seed, record, zones, ship } = options;
  if (record !== undefined) await checkOutput(record, [file, zones, ship, blockoutFile(options)]);
  const track = await loadPlayable(file, options);
  const race = await aboutFile(file, () => new Race(track, track.layout, { rivals, skill, laps, seed }));
  for (const route of strayRechargeOf(track))
    warn(`${file}: ${withRouteNames(noPit(route), track.layout)}, so no rival will pit there`);
  const standings = withProgress(race);
  if (record !== undefined)
    await writeOutput(record, encodeText(await aboutFile(record, () => writeRaceReplay(race.replay()))));
  // Craft that go out are part of racing.
  if (!standings.results.some(({ finished }) => finished)) process.exitCode = EXIT.layoutFailed;
  return { field: race.field, standings, seed };
}

export function printRace(options: ReplayOptions, race: FlownRace): void {
  const { field, standings, seed, fidelity } = race;
  const { speedClass, physics, ship } = field.conditions.play;
  const flown = { name: field.track.layout.name, class: speedClass, physics, ship: ship.name, seed };
  print(options, { ...standings, ...flown, ...fidelity }, describeRace(race));
}

async function race(file: string | undefined, options: Options, command: Command): Promise<void> {
  const source = await replayOrLayout(file, command, OVERRIDDEN_BY_REPLAY);
  printRace(
    options,
    await (typeof source === 'string' ? holdRace(source, options) : flyRaceReplay(source, options)),
  );
}

export function addRace(program: Command): void {
  const { rivals, skill, laps, seed } = USUAL_RACE;
  const description = 'race modelled players, and tell where they pile up and pass';
  const command = playCommand(program, 'race', description, MOST_RACE_LAPS, laps)
    .option('--rivals <count>', 'craft beside the first', wholeNumberFrom(0, MOST_RIVALS), rivals)
    .option('--skill <name>', FIELD_SKILLS.join(', '), oneOf(FIELD_SKILLS), skill)
    .option('--seed <number>', 'picks the players', wholeNumberFrom(0, MOST_SEED), seed)
    .option('--record <file>', "write the race's replay");
  addReplayOptions(command, "fly a race's replay, with its own field, zones and layout", OVERRIDDEN_BY_REPLAY)
    .addHelpText('after', `\n${ONLY_A_MODEL}`)
    .action(race);
}
