// What the command line says of a reading.

import { table } from '../../formats/io/table.ts';
import { counted } from '../../formats/io/text.ts';
import type { PlaySettings } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import type { Change } from '../../playtest/crowd/comparison.ts';
import { exampleScale, fliesLikeExamples } from '../../playtest/crowd/example-scale.ts';
import type { FullOrder } from '../../playtest/crowd/order.ts';
import { HARDEST, intervalOf, readingText } from '../../playtest/crowd/reading-words.ts';
import type { ReadingSummary } from '../../playtest/crowd/summary.ts';
import { namesOf } from '../../playtest/wording.ts';
import { wrapped } from '../output.ts';

type Reading = Pick<ReadingSummary, 'difficulty' | 'uncertainty'>;

const BAR_COLUMNS = 30;
const WIDEST_READING = '10.0 ± 0.0'.length;

/** JSON says `class`, which a program cannot name a variable. */
export function withClass<Result extends { speedClass: SpeedClass }>({ speedClass, ...rest }: Result) {
  return { class: speedClass, ...rest };
}

/** Solid as far as is sure, and shaded over the interval. */
function bar(reading: Reading): string {
  const [least, most] = intervalOf(reading).map((end) => Math.round((end / HARDEST) * BAR_COLUMNS));
  return '█'.repeat(least).padEnd(most, '▒').padEnd(BAR_COLUMNS, '·');
}

export function readingCell(reading: Reading, text = readingText(reading)): string {
  return `${text.padEnd(WIDEST_READING)}  ${bar(reading)}`;
}

export function whoFlew({ skills, drivers, laps, seed }: FullOrder): string {
  const crowd = namesOf(skills.map((skill) => counted(drivers, skill)));
  return `${crowd} flew ${counted(laps, 'lap')} each, on seed ${seed}`;
}

/** A reading of one skill is on no common scale. */
export const forWhom = ({ skills }: FullOrder) => (skills.length === 1 ? `, for ${skills[0]}s alone` : '');

const changeText = ({ mean, uncertainty, clear }: Change) =>
  clear
    ? `${mean > 0 ? 'harder' : 'easier'} by ${readingText({ difficulty: Math.abs(mean), uncertainty })}`
    : 'no clear change';

export function headline(name: string, order: FullOrder, reading: ReadingSummary): string[] {
  const { speedClass, baseline } = reading;
  return [
    ...wrapped(
      `${name}, in ${speedClass}: difficulty ${readingText(reading)} of ${HARDEST}${forWhom(order)}`,
    ),
    ...(baseline ? [`Against the baseline's ${readingText(baseline)}: ${changeText(baseline.change)}`] : []),
  ];
}

/** The layout among the bundled examples. */
export function scale(reading: ReadingSummary, { skills, laps }: FullOrder, play: PlaySettings): string[] {
  if (skills.length === 1)
    return ["The examples' readings are of all three skills, so they give this one no scale."];
  const own = (name: string, each: Reading) => ({ name: `> ${name}`, ...each, cell: readingCell(each) });
  const rows = [
    ...exampleScale(reading.speedClass).map(({ name, difficulty }) => ({
      name: `  ${name}`,
      difficulty,
      cell: readingCell({ difficulty, uncertainty: 0 }, difficulty.toFixed(1)),
    })),
    ...(reading.baseline ? [own('Baseline', reading.baseline)] : []),
    own('This layout', reading),
  ];
  return [
    ...table(rows.sort((a, b) => a.difficulty - b.difficulty).map(({ name, cell }) => [name, cell])),
    ...(fliesLikeExamples(play) && laps === 1
      ? []
      : ['The examples were flown otherwise: for 1 lap, in the default ship and physics.']),
  ];
}

export function classTable(classes: readonly ReadingSummary[]): string[] {
  const compared = classes.some(({ baseline }) => baseline);
  return table([
    ['Class', 'Difficulty', compared ? 'Against the baseline' : ''],
    ...classes.map((each) => [
      each.speedClass,
      readingCell(each),
      each.baseline ? changeText(each.baseline.change) : '',
    ]),
  ]);
}
