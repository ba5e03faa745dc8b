// What `playtest` and `sweep` say of a run.
import type { Command } from 'commander';
import type { Layout } from '../layout/layout.ts';
import { SPEED_CLASSES } from '../layout/modes.ts';
import type { FlightOptions } from '../playtest/playtest.ts';
import type { LapReport } from '../playtest/reports.ts';
import { explainFailure } from '../playtest/wording.ts';
import { withRouteNames } from '../track/route-names.ts';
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
  const { speedClass, finished, lapTime, wallHits, respawns, airTime, pads, failure } = report;
  const jumps = report.jumps.map(jumpJson);
  return { class: speedClass, finished, lapTime, wallHits, respawns, airTime, pads, jumps, failure };
}

/** A table of these runs. It has a column for pads only if one of them took any. */
export function lapColumns(laps: readonly LapReport[], layout: Layout) {
  const padded = laps.some(({ pads }) => pads);
  return {
    padded,
    headings: ['Class', 'Lap (s)', 'Wall hits', 'Respawns', 'Air (s)', ...(padded ? ['Pads'] : []), 'Result'],
    rowOf: ({ speedClass, lapTime, wallHits, respawns, airTime, pads = 0, failure }: LapReport) => [
      speedClass,
      lapTime?.toFixed(3) ?? '-',
      wallHits,
      respawns,
      airTime.toFixed(2),
      ...(padded ? [pads] : []),
      failure ? withRouteNames(explainFailure(failure), layout) : 'Finished',
    ],
  };
}
