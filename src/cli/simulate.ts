import { type Command, Option } from 'commander';
import { table } from '../formats/io/table.ts';
import { counted } from '../formats/io/text.ts';
import { markOf } from '../formats/marks.ts';
import { readInputs } from '../formats/recordings/inputs-csv.ts';
import { readReplay } from '../formats/recordings/replay-file.ts';
import { aboutFile } from '../formats/registry.ts';
import { driveByRows } from '../sim/drivers/timed-controls.ts';
import type { Field } from '../sim/field/field.ts';
import { FULL_ENERGY } from '../sim/race/energy.ts';
import { type RaceResult, raceOn, resultOf } from '../sim/race/race.ts';
import { Playback } from '../sim/replay/replay.ts';
import { Simulation } from '../sim/simulation.ts';
import { blockoutFile } from './blockout/placing.ts';
import { readInput, readWith } from './files.ts';
import { EXIT, print, warn } from './output.ts';
import { checkOutput, writeOutput } from './output-files.ts';
import { loadPlayable, playCommand } from './play-options.ts';
import { flyRaceReplay, printRace } from './race/race.ts';
import type { FlownRace } from './race/tables.ts';
import { addReplayOptions, replayOrLayout } from './replays/options.ts';
import {
  type Fidelity,
  hashText,
  openReplay,
  type ReplayFiles,
  type ReplayOptions,
} from './replays/replay-flight.ts';
import { Telemetry } from './telemetry.ts';
import { Via } from './via.ts';

interface SimulateOptions extends ReplayOptions {
  readonly inputs?: string;
  readonly telemetry?: string;
  readonly via?: string;
}

type Observer = (sim: Simulation) => void;

interface Run {
  readonly sim: Simulation;
  readonly result: RaceResult;
  readonly via?: Via;
  readonly replay?: Fidelity;
}

const OVERRIDDEN_BY_REPLAY = ['inputs', 'via', 'class', 'physics', 'ship'];

async function flyReplay(files: ReplayFiles, options: SimulateOptions, observe: Observer): Promise<Run> {
  const { replay, track, judge } = await openReplay(files, readReplay, options);
  const playback = new Playback(track, replay);
  const { sim } = playback;
  while (!playback.done) {
    playback.step();
    observe(sim);
  }
  const result = resultOf(sim, options.laps);
  return { sim, result, replay: judge(result.hash, sim) };
}

function flyVia(sim: Simulation, via: Via, laps: number, observe: Observer): Run {
  const result = raceOn(sim, {
    laps,
    via: via.branch.route,
    observe() {
      via.observe(sim);
      observe(sim);
    },
  });
  if (via.missed) warn(`the autopilot missed ${via.title}; check says why`);
  return { sim, result, via };
}

async function flyLaps(file: string, options: SimulateOptions, observe: Observer): Promise<Run> {
  const { inputs, laps, via } = options;
  const sim = new Simulation(await loadPlayable(file, options));
  if (via !== undefined)
    return flyVia(sim, await aboutFile(file, () => new Via(sim.track, via)), laps, observe);
  const script = inputs === undefined ? undefined : await readWith(inputs, readInputs);
  for (const warning of script?.warnings ?? []) warn(`${inputs}: ${warning}`);
  const driver = script && driveByRows(script.rows);
  return { sim, result: raceOn(sim, { laps, driver, observe }) };
}

function outcomeOf({ finished, respawns, progress }: RaceResult): string {
  if (finished) return 'finished';
  return `not finished: ${respawns > 0 ? counted(respawns, 'respawn') : `got ${progress.toFixed(1)} units from the line`}`;
}

function describe({ sim, result, replay, via }: Run): string[] {
  const { play } = sim.conditions;
  const seconds = (time: number) => `${time.toFixed(3)} s`;
  return table([
    ['Craft', `${play.ship.name}, ${play.speedClass}, ${play.physics}`],
    ['Result', outcomeOf(result)],
    ...(via ? [[`By ${via.title}`, `${via.lapsTaken} of ${counted(result.lapTimes.length, 'lap')}`]] : []),
    ...result.lapTimes.map((time, lap) => [`Lap ${lap + 1}`, seconds(time)]),
    ['Time', seconds(result.time)],
    ['Top speed', `${result.topSpeed.toFixed(1)} units/s`],
    ['Wall hits', result.wallHits],
    ['Respawns', result.respawns],
    ['Teleports', result.teleports],
    ['Pads', sim.tally.pads],
    ['Energy', `${sim.tally.energy.toFixed(1)} of ${FULL_ENERGY}`],
    ['Air time', seconds(result.airTime)],
    ['Hash', hashText(result.hash, replay)],
  ]);
}

/** Layouts and inputs may be CSV too, so a slip of the hand could otherwise cost one. */
async function spareInputs(file: string | undefined, options: SimulateOptions) {
  const { telemetry, inputs, replay, zones, ship } = options;
  if (telemetry !== undefined)
    await checkOutput(telemetry, [file, inputs, replay, zones, ship, blockoutFile(options)]);
}

/** Of a race, telemetry follows the person's craft, or else the one at the front of the grid. */
function observeOne({ racers }: Field, observe: Observer): void {
  const racer = racers.find(({ entrant }) => entrant === 'person') ?? racers[0];
  if (racer.moving) observe(racer.sim);
}

async function fly(
  source: ReplayFiles | string,
  options: SimulateOptions,
  observe: Observer,
): Promise<Run | FlownRace> {
  if (typeof source === 'string') return flyLaps(source, options, observe);
  if (markOf(await readInput(source.path)) !== 'race') return flyReplay(source, options, observe);
  return flyRaceReplay(source, options, (field) => observeOne(field, observe));
}

function printRun(options: SimulateOptions, run: Run): void {
  const { sim, result, replay } = run;
  const { speedClass, physics, ship } = sim.conditions.play;
  const { pads, energy } = sim.tally;
  const via = run.via && { via: run.via.index, lapsVia: run.via.lapsTaken };
  print(
    options,
    { ...result, pads, energy, class: speedClass, physics, ship: ship.name, ...replay, ...via },
    describe(run),
  );
  // Given inputs need not be meant to finish.
  const meantToFinish = options.inputs === undefined && options.replay === undefined;
  if (meantToFinish && (!result.finished || run.via?.missed)) process.exitCode = EXIT.layoutFailed;
}

async function simulate(file: string | undefined, options: SimulateOptions, command: Command): Promise<void> {
  await spareInputs(file, options);
  const source = await replayOrLayout(file, command, OVERRIDDEN_BY_REPLAY);
  const telemetry = options.telemetry === undefined ? undefined : new Telemetry();
  const run = await fly(source, options, (sim) => telemetry?.record(sim));
  if (telemetry) await writeOutput(options.telemetry as string, telemetry.bytes());
  if ('field' in run) printRace(options, run);
  else printRun(options, run);
}

export function addSimulate(program: Command): void {
  const via = new Option(
    '--via <route>',
    'take this shortcut or pit lane on every lap, by its name or its number from 0',
  );
  const command = playCommand(program, 'simulate', 'fly a layout or a replay, and print the lap times')
    .addOption(via.conflicts('inputs'))
    .option('--inputs <csv>', 'fly these controls: time,thrust,steer,pitch,leftBrake,rightBrake');
  addReplayOptions(command, 'fly a saved replay, with its own craft, zones and layout', OVERRIDDEN_BY_REPLAY)
    .option('--telemetry <csv>', 'write a row for every tick')
    .action(simulate);
}
