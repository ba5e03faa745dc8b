import type { Command } from 'commander';
import type { Layout } from '../../layout/layout.ts';
import { SPEED_CLASSES } from '../../layout/modes.ts';
import { flyCrowd, flyReading } from '../../playtest/crowd/crowd.ts';
import { type FullOrder, MOST_CROWD_LAPS } from '../../playtest/crowd/order.ts';
import { ONLY_A_MODEL } from '../../playtest/crowd/reading-words.ts';
import type { CrowdReading, CrowdReport } from '../../playtest/crowd/reports.ts';
import { type ReadingSummary, readingSummaryOf, summaryOf } from '../../playtest/crowd/summary.ts';
import { namesOf } from '../../playtest/wording.ts';
import { type Pool, withPool } from '../../playtest/workers/pool.ts';
import { EXIT, inParagraphs, print, showProgress, wrapped } from '../output.ts';
import { loadPlayable, playCommand } from '../play-options.ts';
import { ALL_CORES } from '../threads.ts';
import { type CrowdOptions, crowdOptions, orderOf } from './options.ts';
import { classTable, headline, scale, whoFlew, withClass } from './reading.ts';
import { changeTable, cornerTable, detourTable, skillTable, tollTable } from './tables.ts';

interface Options extends CrowdOptions {
  /** The path of another layout. */
  readonly baseline?: string;
  readonly allClasses?: boolean;
}

/** The layout's, and any baseline's. */
type Both<Each> = readonly [own: Each, baseline?: Each];

async function flyInFull(
  pool: Pool,
  [layout, baseline]: Both<Layout>,
  order: FullOrder,
): Promise<Both<CrowdReport>> {
  const fly = (flown: Layout, title: string) =>
    flyCrowd(pool, flown, order, {
      onProgress: ({ drivers, driversOrdered }) =>
        showProgress(`${title}: ${drivers} of ${driversOrdered} drivers`),
    });
  return [await fly(layout, order.speedClass), baseline && (await fly(baseline, 'Baseline'))];
}

async function flyEveryClass(
  pool: Pool,
  [layout, baseline]: Both<Layout>,
  order: FullOrder,
  known: Both<CrowdReading>,
): Promise<ReadingSummary[]> {
  const readings = [];
  for (const speedClass of SPEED_CLASSES) {
    showProgress(speedClass);
    const fly = (flown: Layout) => flyReading(pool, flown, { ...order, speedClass });
    const flown: Both<CrowdReading> =
      speedClass === order.speedClass ? known : [await fly(layout), baseline && (await fly(baseline))];
    readings.push(readingSummaryOf(...flown));
  }
  return readings;
}

const nobodyFinishes = ({ skills }: ReadingSummary) => skills.every(({ finished }) => finished === 0);

async function crowd(file: string, options: Options): Promise<void> {
  const track = await loadPlayable(file, options);
  const baseline = options.baseline === undefined ? undefined : await loadPlayable(options.baseline, options);
  const { layout } = track;
  const layouts: Both<Layout> = [layout, baseline?.layout];
  const order = orderOf(track, options);
  const { summary, classes } = await withPool(ALL_CORES, async (pool) => {
    const reports = await flyInFull(pool, layouts, order);
    const every = options.allClasses ? await flyEveryClass(pool, layouts, order, reports) : undefined;
    return { summary: summaryOf(...reports), classes: every };
  }).finally(showProgress);

  const failing = (classes ?? [summary]).filter(nobodyFinishes).map(({ speedClass }) => speedClass);
  const paragraphs = [
    headline(layout.name || file, order, summary),
    failing.length > 0
      ? wrapped(`Nobody finished a lap in ${namesOf(failing)}. Try hoverline check for the cause.`)
      : [],
    scale(summary, order, layout.play),
    classes ? classTable(classes) : [],
    skillTable(summary),
    cornerTable(summary, layout),
    tollTable(summary),
    changeTable(summary),
    detourTable(summary, layout),
    wrapped(`${whoFlew(order)}. Each ± is a 95% interval. ${ONLY_A_MODEL}`),
  ];
  print(
    options,
    { name: layout.name, ...withClass(summary), classes: classes?.map(withClass) },
    inParagraphs(paragraphs),
  );
  // Some laps that fail are what a crowd is there to find.
  if (failing.length > 0) process.exitCode = EXIT.layoutFailed;
}

export function addCrowd(program: Command): void {
  const description = 'fly modelled players, and tell how hard the layout is, where and why';
  const command = playCommand(program, 'crowd', description, MOST_CROWD_LAPS);
  for (const option of crowdOptions()) command.addOption(option);
  command
    .option('--baseline <file>', 'compare with another layout, flown by the same players')
    .option('--all-classes', 'also give the reading of every class')
    .addHelpText('after', `\n${ONLY_A_MODEL}`)
    .action(crowd);
}
