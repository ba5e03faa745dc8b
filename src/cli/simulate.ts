import { type Command, Option } from 'commander';
import { counted } from '../formats/io/text.ts';
import { markOf } from '../formats/marks.ts';
import { readInputs } from '../formats/recordings/inputs-csv.ts';
import { readReplay } from '../formats/recordings/replay-file.ts';
import { aboutFile, extensionOf } from '../formats/registry.ts';
import { InputError } from '../layout/input-error.ts';
import { LIMITS } from '../layout/limits.ts';
import { driveByRows } from '../sim/drivers/timed-controls.ts';
import { checkFlyable } from '../sim/race/flyable.ts';
import { type RaceResult, resultOf, runRace } from '../sim/race/race.ts';
import { type Difference, differenceOf, isTrackOf, predatesImports } from '../sim/replay/comparison.ts';
import { correctionsOf, OF_IMPORTS } from '../sim/replay/corrections.ts';
import { layoutHash } from '../sim/replay/hash.ts';
import { Playback, type Replay } from '../sim/replay/replay.ts';
import type { Conditions, Simulation } from '../sim/simulation.ts';
import { Track } from '../track/track.ts';
import { readInput, readWith } from './files.ts';
import { wholeNumberFrom } from './options.ts';
import { EXIT, print, table, warn } from './output.ts';
import { checkOutput, writeOutput } from './output-files.ts';
import { loadPlayable, type PlayOptions, playCommand } from './play-options.ts';
import { Telemetry } from './telemetry.ts';
import { Via } from './via.ts';

interface SimulateOptions extends PlayOptions {
  readonly inputs?: string;
  readonly replay?: string;
  readonly thisLayout?: boolean;
  readonly telemetry?: string;
  readonly via?: number;
}

type Observer = (sim: Simulation) => void;

interface Run {
  readonly result: RaceResult;
  readonly conditions: Conditions;
  readonly via?: Via;
  readonly replay?: {
    readonly layoutChanged: boolean;
    readonly sameHash: boolean;
    readonly corrections: readonly string[];
  };
}

const OVERRIDDEN_BY_REPLAY = ['inputs', 'via', 'class', 'physics', 'ship'] as const;

/** The files that `OF_IMPORTS` is about. */
const CORRECTED_READERS = /^\.(ctl|trm|nltrack|nlelem|nl2elem|csv)$/;

function explain(file: string, replay: Replay, run: Simulation): Difference | null {
  if (isTrackOf(replay, run.track.layout)) return differenceOf(replay, run);
  if (!predatesImports(replay) || !CORRECTED_READERS.test(extensionOf(file))) return null;
  return {
    cause: 'If its file has not, these corrections may be why',
    corrections: [OF_IMPORTS, ...correctionsOf(run, replay.corrections)],
  };
}

/** The track that a replay was flown on, from the file or else from the replay. Only the file will do for an old one. */
function trackFor(replay: Replay, given: Track | undefined, { thisLayout }: SimulateOptions): Track {
  if (given && (thisLayout || !replay.layout || isTrackOf(replay, given.layout))) return given;
  if (!replay.layout) throw new InputError('this replay does not carry its layout: name that file too');
  const track = new Track(replay.layout);
  checkFlyable(track);
  return track;
}

async function flyReplay(
  path: string,
  file: string | undefined,
  options: SimulateOptions,
  observe: Observer,
): Promise<Run> {
  const given = file === undefined ? undefined : await loadPlayable(file, options);
  const replay = await readWith(path, readReplay);
  const track = await aboutFile(path, () => trackFor(replay, given, options));
  const playback = new Playback(track, replay);
  while (!playback.done) {
    playback.step();
    observe(playback.sim);
  }
  const result = resultOf(playback.sim, options.laps);
  const layoutChanged = replay.layoutHash !== layoutHash((given ?? track).layout);
  const sameHash = result.hash === replay.hash;
  const { cause = '', corrections = [] } = explain(file ?? path, replay, playback.sim) ?? {};
  const list = corrections.map(({ about }) => about).join('; ');
  const why = `${cause && `. ${cause}`}${list && `: ${list}`}`;
  const where =
    track === given
      ? ''
      : `, or is another, so it flies the one that it carries; --this-layout flies ${file}`;
  if (layoutChanged) warn(`${path}: the layout has changed since this replay was recorded${where}${why}`);
  else if (!sameHash) warn(`${path}: the run did not end as it was recorded${why}`);
  return {
    result,
    conditions: playback.sim.conditions,
    replay: { layoutChanged, sameHash, corrections: corrections.map(({ kind }) => kind) },
  };
}

function flyVia(track: Track, via: Via, laps: number, observe: Observer): Run {
  const result = runRace(track, track.layout, {
    laps,
    via: via.branch.route,
    observe(sim) {
      via.observe(sim);
      observe(sim);
    },
  });
  if (via.missed) warn(`the autopilot missed route ${via.index}; check says why`);
  return { result, conditions: track.layout, via };
}

async function flyRace(file: string, options: SimulateOptions, observe: Observer): Promise<Run> {
  const { inputs, laps, via } = options;
  const track = await loadPlayable(file, options);
  if (via !== undefined)
    return flyVia(track, await aboutFile(file, () => new Via(track, via)), laps, observe);
  const script = inputs === undefined ? undefined : await readWith(inputs, readInputs);
  for (const warning of script?.warnings ?? []) warn(`${inputs}: ${warning}`);
  const driver = script && driveByRows(script.rows);
  return { result: runRace(track, track.layout, { laps, driver, observe }), conditions: track.layout };
}

function outcomeOf({ finished, respawns, progress }: RaceResult): string {
  if (finished) return 'finished';
  return `not finished: ${respawns > 0 ? counted(respawns, 'respawn') : `got ${progress.toFixed(1)} units from the line`}`;
}

function describe({ result, conditions: { play }, replay, via }: Run): string[] {
  const seconds = (time: number) => `${time.toFixed(3)} s`;
  return table([
    ['Craft', `${play.ship.name}, ${play.speedClass}, ${play.physics}`],
    ['Result', outcomeOf(result)],
    ...(via
      ? [[`By route ${via.index}`, `${via.lapsTaken} of ${counted(result.lapTimes.length, 'lap')}`]]
      : []),
    ...result.lapTimes.map((time, lap) => [`Lap ${lap + 1}`, seconds(time)]),
    ['Time', seconds(result.time)],
    ['Top speed', `${result.topSpeed.toFixed(1)} units/s`],
    ['Wall hits', result.wallHits],
    ['Respawns', result.respawns],
    ['Teleports', result.teleports],
    ['Air time', seconds(result.airTime)],
    ['Hash', result.hash + (replay ? `, ${replay.sameHash ? '' : 'not '}as recorded` : '')],
  ]);
}

/** Layouts and inputs may be CSV too, so a slip of the hand could otherwise cost one. */
async function spareInputs(
  file: string | undefined,
  { telemetry, inputs, replay, zones, ship }: SimulateOptions,
) {
  if (telemetry !== undefined) await checkOutput(telemetry, [file, inputs, replay, zones, ship]);
}

async function fly(file: string | undefined, options: SimulateOptions, observe: Observer): Promise<Run> {
  if (options.replay !== undefined) return flyReplay(options.replay, file, options, observe);
  if (file === undefined) throw new InputError("missing required argument 'file'");
  if (markOf(await readInput(file)) !== 'replay') return flyRace(file, options, observe);
  const flag = OVERRIDDEN_BY_REPLAY.find((name) => options[name] !== undefined);
  if (flag) throw new InputError(`${file}: this is a replay, which cannot be used with --${flag}`);
  return flyReplay(file, undefined, options, observe);
}

async function simulate(file: string | undefined, options: SimulateOptions): Promise<void> {
  await spareInputs(file, options);
  const telemetry = options.telemetry === undefined ? undefined : new Telemetry();
  const observe: Observer = (sim) => telemetry?.record(sim);
  const run = await fly(file, options, observe);
  if (telemetry) await writeOutput(options.telemetry as string, telemetry.bytes());
  const { speedClass, physics, ship } = run.conditions.play;
  const via = run.via && { via: run.via.index, lapsVia: run.via.lapsTaken };
  print(
    options,
    { ...run.result, class: speedClass, physics, ship: ship.name, ...run.replay, ...via },
    describe(run),
  );
  // Given inputs need not be meant to finish.
  const byAutopilot = options.inputs === undefined && options.replay === undefined;
  if (byAutopilot && (!run.result.finished || run.via?.missed)) process.exitCode = EXIT.layoutFailed;
}

export function addSimulate(program: Command): void {
  const replay = new Option('--replay <file>', 'fly a saved replay, with its own craft, zones and layout');
  const via = new Option(
    '--via <route>',
    'take this shortcut or pit lane on every lap, by its number from 0',
  );
  const command = playCommand(program, 'simulate', 'fly a layout or a replay, and print the lap times');
  command.registeredArguments[0].argOptional();
  command
    .addOption(via.argParser(wholeNumberFrom(0, LIMITS.routes - 1)).conflicts('inputs'))
    .option('--inputs <csv>', 'fly these controls: time,thrust,steer,pitch,leftBrake,rightBrake')
    .addOption(replay.conflicts([...OVERRIDDEN_BY_REPLAY]))
    .option('--this-layout', "fly the replay's controls on the file, even if that has changed since")
    .option('--telemetry <csv>', 'write a row for every tick')
    .action(simulate);
}
