// What `playtest` and `sweep` say of a run.
import type { Command } from 'commander';
import { SPEED_CLASSES } from '../layout/modes.ts';
import type { FlightOptions } from '../playtest/playtest.ts';
import type { LapReport } from '../playtest/reports.ts';
import { explainFailure } from '../playtest/wording.ts';
import { jumpJson } from './jump-table.ts';
import { type PlayOptions, playCommand } from './play-options.ts';

/** A `playCommand` that flies every class unless it is given one. */
export function classesCommand(program: Command, name: string, description: string): Command {
  const command = playCommand(program, name, description);
  for (const option of command.options) {
    if (option.long === '--class') option.description = `${SPEED_CLASSES.join(', ')} (default: all five)`;
  }
  return command;
}

export function flightOptions(options: PlayOptions): FlightOptions {
  return { classes: options.class && [options.class], laps: options.laps };
}

export function lapJson(report: LapReport) {
  const { speedClass, finished, lapTime, wallHits, respawns, airTime, failure } = report;
  const jumps = report.jumps.map(jumpJson);
  return { class: speedClass, finished, lapTime, wallHits, respawns, airTime, jumps, failure };
}

export const LAP_HEADINGS = ['Class', 'Lap (s)', 'Wall hits', 'Respawns', 'Air (s)', 'Result'];

export function lapRow({ speedClass, lapTime, wallHits, respawns, airTime, failure }: LapReport) {
  const result = failure ? explainFailure(failure) : 'Finished';
  return [speedClass, lapTime?.toFixed(3) ?? '-', wallHits, respawns, airTime.toFixed(2), result];
}
