import type { Command } from 'commander';
import type { DetourReport, LapReport } from '../playtest/reports.ts';
import { detoursOf } from '../playtest/survey.ts';
import { signed } from '../playtest/wording.ts';
import { jumpTable } from './jump-table.ts';
import { classesCommand, flightOptions, LAP_HEADINGS, lapJson, lapRow } from './lap-tables.ts';
import { EXIT, print, table } from './output.ts';
import { loadPlayable, type PlayOptions } from './play-options.ts';
import { playtestOnAllCores } from './threads.ts';

function detourTable(classes: readonly LapReport[], detours: readonly DetourReport[]): string[] {
  const cell = ({ lapTime }: LapReport, index: number) => {
    const usual = classes[index].lapTime;
    if (lapTime === null) return 'fails';
    return lapTime.toFixed(3) + (usual === null ? '' : ` (${signed(lapTime - usual, 2)})`);
  };
  const rows = detours.map((detour) => [`route ${detour.route}`, ...detour.classes.map(cell)]);
  return rows.length > 0
    ? ['', ...table([['Lap (s) by', ...classes.map((lap) => lap.speedClass)], ...rows])]
    : [];
}

async function playtest(file: string, options: PlayOptions): Promise<void> {
  const track = await loadPlayable(file, options);
  const { classes, detours } = await playtestOnAllCores(
    track.layout,
    detoursOf(track),
    flightOptions(options),
  );
  const json = {
    classes: classes.map(lapJson),
    detours: detours.map((detour) => ({ route: detour.route, classes: detour.classes.map(lapJson) })),
  };
  print(options, json, [
    ...table([LAP_HEADINGS, ...classes.map(lapRow)]),
    ...jumpTable({ classes, detours }),
    ...detourTable(classes, detours),
  ]);
  if (classes.some(({ finished }) => !finished)) process.exitCode = EXIT.layoutFailed;
}

export function addPlaytest(program: Command): void {
  classesCommand(program, 'playtest', 'fly every class, and print lap times and jump margins').action(
    playtest,
  );
}
