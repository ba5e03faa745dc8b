import { type Controls, createControls } from '../controls.ts';
import type { Simulation } from '../simulation.ts';
import { TICK_RATE } from '../tick.ts';

export interface TimedControls extends Controls {
  /** Seconds, taken to the nearest tick. */
  readonly time: number;
}

/** A driver for `runRace` that holds each row until the next, and ends the run at the last. */
export function driveByRows(rows: readonly TimedControls[]): (sim: Simulation) => Controls | null {
  let held = createControls();
  let next = 0;
  return ({ tally }) => {
    while (next < rows.length && Math.round(rows[next].time * TICK_RATE) <= tally.ticks) held = rows[next++];
    return next < rows.length ? held : null;
  };
}
