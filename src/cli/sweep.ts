import type { Command } from 'commander';
import { table } from '../formats/io/table.ts';
import { counted } from '../formats/io/text.ts';
import { InputError } from '../layout/input-error.ts';
import { jumpZonesOf } from '../layout/jump-zone.ts';
import type { Layout } from '../layout/layout.ts';
import { LIMITS } from '../layout/limits.ts';
import { ZONE_NUMBERS } from '../layout/zone.ts';
import type { FullOrder } from '../playtest/crowd/order.ts';
import { ONLY_A_MODEL } from '../playtest/crowd/reading-words.ts';
import { remarkOn } from '../playtest/jumps/jump-wording.ts';
import {
  isGood,
  isOfJumpZone,
  JUMP_ZONE_NUMBERS,
  leastMargin,
  MOST_STEPS,
  runSweep,
  type SweepPoint,
  type SweptReading,
  type SweptSetting,
  whyIdle,
  worstFlight,
} from '../playtest/sweep.ts';
import { signed } from '../playtest/wording.ts';
import { withPool } from '../playtest/workers/pool.ts';
import { withRouteNames } from '../track/route-names.ts';
import { type CrowdOptions, crowdOptions, orderOf } from './crowd/options.ts';
import { forWhom, readingCell, whoFlew, withClass } from './crowd/reading.ts';
import { classesCommand, flightOptions, lapColumns, lapJson } from './lap-tables.ts';
import { numberFrom, oneOf, wholeNumberFrom } from './options.ts';
import { EXIT, print, showProgress, warn, wrapped } from './output.ts';
import { loadPlayable } from './play-options.ts';
import { ALL_CORES } from './threads.ts';

interface SweepOptions extends CrowdOptions {
  readonly difficulty?: boolean;
  readonly zone: number;
  readonly param: SweptSetting;
  readonly from: number;
  readonly to: number;
  readonly steps: number;
}

type Read = SweptReading & Pick<SweepPoint, 'value'>;

/** Each value is counted once for its laps, and once more for any crowd. */
function progressOver(steps: number): (point: SweepPoint) => void {
  let done = 0;
  return ({ crowd }) =>
    showProgress(`${crowd ? 'Difficulty: ' : ''}${(done++ % steps) + 1} of ${steps} values`);
}

function difficultyPlot(setting: string, order: FullOrder, readings: readonly Read[]): string[] {
  return [
    '',
    ...table([
      [setting, `Difficulty in ${order.speedClass}${forWhom(order)}`],
      ...readings.map((reading) => [reading.value, readingCell(reading)]),
    ]),
    '',
    ...wrapped(`${whoFlew(order)}, the same at every value. ${ONLY_A_MODEL}`),
  ];
}

function describe(layout: Layout, setting: string, points: readonly SweepPoint[]): string[] {
  const { headings, rowOf, padded } = lapColumns(
    points.flatMap(({ classes }) => classes),
    layout,
  );
  const rows = points.flatMap(({ value, classes }) =>
    classes.map((lap) => {
      const margin = leastMargin(lap);
      const worst = worstFlight(lap);
      const cell = margin === null || !worst ? '-' : `${signed(margin, 1)} ${remarkOn(worst)}`.trim();
      return [value, ...rowOf(lap).toSpliced(-1, 0, withRouteNames(cell, layout))];
    }),
  );
  const finishing = points.filter(({ classes }) => classes.every(({ finished }) => finished)).length;
  const doubtful = finishing - points.filter(isGood).length;
  return [
    ...table([[setting, ...headings.toSpliced(-1, 0, 'Least margin')], ...rows]),
    '',
    `Every run finishes at ${finishing} of ${counted(points.length, 'value')}`,
    ...(doubtful > 0
      ? [
          `At ${doubtful} of those, a class lands only by pulling up${padded ? ' or with a pad' : ''}, overshoots or touches other track`,
        ]
      : []),
  ];
}

async function sweep(file: string, options: SweepOptions): Promise<void> {
  const track = await loadPlayable(file, options);
  const { layout } = track;
  const { zone: index, param: setting, from, to, steps } = options;
  const [zones, kind, remedy] = isOfJumpZone(setting)
    ? [jumpZonesOf(layout), 'jump zone', '']
    : [layout.zones, 'zone', '; add some with --zones'];
  if (index >= zones.length) {
    const has =
      zones.length > 0
        ? `it has ${counted(zones.length, kind)}, counted from 0`
        : `it has no ${kind}s${remedy}`;
    throw new InputError(`${file}: there is no ${kind} ${index}: ${has}`);
  }
  const idle = whyIdle(zones[index], setting);
  if (idle) warn(`${file}: ${idle}`);
  const wanted = { zone: zones[index].id, setting, from, to, steps };
  const order = options.difficulty ? orderOf(track, options) : undefined;
  const points = await withPool(ALL_CORES, (pool) =>
    runSweep(pool, layout, wanted, { ...flightOptions(options), crowd: order }, progressOver(steps)),
  ).finally(showProgress);
  const runs = points.flatMap(({ value, classes }) => classes.map((lap) => ({ value, ...lapJson(lap) })));
  const readings = points.flatMap(({ value, crowd }) => (crowd ? { value, ...crowd } : []));
  print(options, { zone: index, param: setting, runs, readings: order && readings.map(withClass) }, [
    ...describe(layout, setting, points),
    ...(order ? difficultyPlot(setting, order, readings) : []),
  ]);
  // Values that fail are what a sweep is there to find.
  if (!runs.some(({ finished }) => finished)) process.exitCode = EXIT.layoutFailed;
}

export function addSweep(program: Command): void {
  const setting = numberFrom(-LIMITS.setting, LIMITS.setting);
  const settings = [...ZONE_NUMBERS, ...JUMP_ZONE_NUMBERS];
  const command = classesCommand(program, 'sweep', "fly every class over a range of one zone's setting")
    .requiredOption(
      '--zone <index>',
      'the zone, counting from 0; for engine or push, the jump zone',
      wholeNumberFrom(0, LIMITS.zones - 1),
    )
    .requiredOption('--param <name>', settings.join(', '), oneOf(settings))
    .requiredOption('--from <value>', 'the first value', setting)
    .requiredOption('--to <value>', 'the last value', setting)
    .requiredOption(
      '--steps <count>',
      'the number of values, both ends included',
      wholeNumberFrom(1, MOST_STEPS),
    )
    .option(
      '--difficulty',
      "also plot how hard a crowd finds each value, in --class or else the layout's class",
    )
    .action(sweep);
  for (const option of crowdOptions()) command.addOption(option.implies({ difficulty: true }));
}
