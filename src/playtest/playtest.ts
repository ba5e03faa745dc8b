import type { Layout } from '../layout/layout.ts';
import { SPEED_CLASSES, type SpeedClass } from '../layout/modes.ts';
import type { LapOrder } from './laps/lap.ts';
import type { Detour, LapReport, Laps } from './reports.ts';
import type { Pool, RunOptions } from './workers/pool.ts';

export interface FlightOptions extends RunOptions, Omit<LapOrder, 'speedClass'> {
  /** By default all five. */
  readonly classes?: readonly SpeedClass[];
}

/** One run for each class, side by side. */
export function flyClasses(pool: Pool, layout: Layout, options: FlightOptions = {}): Promise<LapReport[]> {
  const { classes = SPEED_CLASSES, signal, urgent, ...order } = options;
  return Promise.all(
    classes.map((speedClass) => pool.run(layout, { kind: 'lap', speedClass, ...order }, { signal, urgent })),
  );
}

/** The lap and every detour, each a whole lap a class. */
export async function playtest(
  pool: Pool,
  layout: Layout,
  detours: readonly Detour[],
  options: FlightOptions = {},
): Promise<Laps> {
  const [classes, ...others] = await Promise.all(
    [undefined, ...detours].map((detour) => flyClasses(pool, layout, { ...options, via: detour?.id })),
  );
  return { classes, detours: detours.map((detour, index) => ({ ...detour, classes: others[index] })) };
}
