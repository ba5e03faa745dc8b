import type { Command } from 'commander';
import { counted } from '../formats/io/text.ts';
import { InputError } from '../layout/input-error.ts';
import { LIMITS } from '../layout/limits.ts';
import { ZONE_NUMBERS, type ZoneNumber } from '../layout/zone.ts';
import { remarkOn } from '../playtest/jumps/jump-wording.ts';
import {
  isGood,
  leastMargin,
  MOST_STEPS,
  runSweep,
  type SweepPoint,
  whyIdle,
  worstFlight,
} from '../playtest/sweep.ts';
import { signed } from '../playtest/wording.ts';
import { withPool } from '../playtest/workers/pool.ts';
import { classesCommand, flightOptions, LAP_HEADINGS, lapJson, lapRow } from './lap-tables.ts';
import { numberFrom, oneOf, wholeNumberFrom } from './options.ts';
import { EXIT, print, table, warn } from './output.ts';
import { loadPlayable, type PlayOptions } from './play-options.ts';
import { ALL_CORES } from './threads.ts';

interface SweepOptions extends PlayOptions {
  readonly zone: number;
  readonly param: ZoneNumber;
  readonly from: number;
  readonly to: number;
  readonly steps: number;
}

/** Counts on one line of a terminal, and clears it at the end. A log file gets nothing. */
function progressLine(total: number): () => void {
  let done = 0;
  return () => {
    if (process.stderr.isTTY)
      process.stderr.write(`\r\x1b[K${++done < total ? `${done} of ${total} values` : ''}`);
  };
}

function describe(setting: string, points: readonly SweepPoint[]): string[] {
  const rows = points.flatMap(({ value, classes }) =>
    classes.map((lap) => {
      const margin = leastMargin(lap);
      const worst = worstFlight(lap);
      const cell = margin === null || !worst ? '-' : `${signed(margin, 1)} ${remarkOn(worst)}`.trim();
      return [value, ...lapRow(lap).toSpliced(-1, 0, cell)];
    }),
  );
  const finishing = points.filter(({ classes }) => classes.every(({ finished }) => finished)).length;
  const doubtful = finishing - points.filter(isGood).length;
  return [
    ...table([[setting, ...LAP_HEADINGS.toSpliced(-1, 0, 'Least margin')], ...rows]),
    '',
    `Every run finishes at ${finishing} of ${counted(points.length, 'value')}`,
    ...(doubtful > 0
      ? [`At ${doubtful} of those, a class lands only by pulling up, overshoots or touches other track`]
      : []),
  ];
}

async function sweep(file: string, options: SweepOptions): Promise<void> {
  const { layout } = await loadPlayable(file, options);
  const { zones } = layout;
  const { zone: index, param: setting, from, to, steps } = options;
  if (index >= zones.length) {
    const has =
      zones.length > 0
        ? `it has ${counted(zones.length, 'zone')}, counted from 0`
        : 'it has no zones; add some with --zones';
    throw new InputError(`${file}: there is no zone ${index}: ${has}`);
  }
  const idle = whyIdle(zones[index], setting);
  if (idle) warn(`${file}: ${idle}`);
  const wanted = { zone: zones[index].id, setting, from, to, steps };
  const points = await withPool(ALL_CORES, (pool) =>
    runSweep(pool, layout, wanted, flightOptions(options), progressLine(steps)),
  );
  const runs = points.flatMap(({ value, classes }) => classes.map((lap) => ({ value, ...lapJson(lap) })));
  print(options, { zone: index, param: setting, runs }, describe(setting, points));
  // Values that fail are what a sweep is there to find.
  if (!runs.some(({ finished }) => finished)) process.exitCode = EXIT.layoutFailed;
}

export function addSweep(program: Command): void {
  const setting = numberFrom(-LIMITS.setting, LIMITS.setting);
  classesCommand(program, 'sweep', "fly every class over a range of one zone's setting")
    .requiredOption('--zone <index>', 'the zone, counting from 0', wholeNumberFrom(0, LIMITS.zones - 1))
    .requiredOption('--param <name>', ZONE_NUMBERS.join(', '), oneOf(ZONE_NUMBERS))
    .requiredOption('--from <value>', 'the first value', setting)
    .requiredOption('--to <value>', 'the last value', setting)
    .requiredOption(
      '--steps <count>',
      'the number of values, both ends included',
      wholeNumberFrom(1, MOST_STEPS),
    )
    .action(sweep);
}
