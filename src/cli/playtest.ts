import type { Command } from 'commander';
import { table } from '../formats/io/table.ts';
import { counted } from '../formats/io/text.ts';
import type { Layout } from '../layout/layout.ts';
import { detoursOf } from '../playtest/detours.ts';
import type { DetourReport, LapReport } from '../playtest/reports.ts';
import { explainFailure, failingAlike, namesOf, signed } from '../playtest/wording.ts';
import { numberAndName, withRouteNames } from '../track/route-names.ts';
import { jumpTable } from './jump-table.ts';
import { classesCommand, flightOptions, lapColumns, lapJson } from './lap-tables.ts';
import { playtestOnAllCores } from './memory/own-laps.ts';
import { EXIT, print } from './output.ts';
import { loadPlayable, type PlayOptions } from './play-options.ts';

/** A line for each way in which classes fail a detour. */
function failuresOf({ route, classes }: DetourReport): string[] {
  return Array.from(
    failingAlike(classes, explainFailure),
    ([why, laps]) => `By route ${route}, ${namesOf(laps.map((lap) => lap.speedClass))}: ${why}`,
  );
}

function detourTable(
  classes: readonly LapReport[],
  detours: readonly DetourReport[],
  layout: Layout,
): string[] {
  if (detours.length === 0) return [];
  const cell = ({ lapTime, wallHits }: LapReport, index: number) => {
    const usual = classes[index].lapTime;
    if (lapTime === null) return 'fails';
    const notes = [usual !== null && signed(lapTime - usual, 2), wallHits > 0 && counted(wallHits, 'hit')];
    return lapTime.toFixed(3) + (notes.some(Boolean) ? ` (${notes.filter(Boolean).join(', ')})` : '');
  };
  const rows = detours.map((detour) => [
    `route ${numberAndName(layout, detour.route)}`,
    ...detour.classes.map(cell),
  ]);
  const failures = detours.flatMap(failuresOf).map((line) => withRouteNames(line, layout));
  return [
    '',
    ...table([['Lap (s) by', ...classes.map((lap) => lap.speedClass)], ...rows]),
    ...(failures.length > 0 ? ['', ...failures] : []),
  ];
}

async function playtest(file: string, options: PlayOptions): Promise<void> {
  const track = await loadPlayable(file, options);
  const { classes, detours } = await playtestOnAllCores(track, detoursOf(track), {
    ...flightOptions(options),
    blindCorners: false,
  });
  const json = {
    classes: classes.map(lapJson),
    detours: detours.map((detour) => ({ route: detour.route, classes: detour.classes.map(lapJson) })),
  };
  const { headings, rowOf } = lapColumns(classes, track.layout);
  print(options, json, [
    ...table([headings, ...classes.map(rowOf)]),
    ...jumpTable({ classes, detours }, track.layout),
    ...detourTable(classes, detours, track.layout),
  ]);
  if (classes.some(({ finished }) => !finished)) process.exitCode = EXIT.layoutFailed;
}

export function addPlaytest(program: Command): void {
  classesCommand(program, 'playtest', 'fly every class, and print lap times and jump margins').action(
    playtest,
  );
}
