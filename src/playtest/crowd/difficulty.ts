// The reading from 0 to 10. It knows only what happened to the drivers, and nothing of the track's shape.
import { exp } from '../../math/repeatable.ts';
import type { Controls } from '../../sim/controls.ts';
import { hasCompleted } from '../../sim/race/race.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { Estimate } from './reports.ts';

const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Watches one driver's flight. */
export class Strain {
  private held = 0;

  observe(_sim: Simulation, controls: Readonly<Controls>): void {
    this.held += 1 - controls.thrust;
  }

  troubleOf(sim: Simulation, laps: number): number {
    const { wallHits, respawns, ticks } = sim.tally;
    if (!hasCompleted(sim, laps)) return 3;
    return Math.min(3, (2 * (wallHits + 5 * respawns)) / sim.time + this.held / ticks);
  }
}

/** `troubles` has a list for each skill. */
export function readingOf(troubles: readonly (readonly number[])[]): Estimate {
  const variances = troubles.map((each) => {
    const middle = mean(each);
    return each.length < 2 ? 1 : mean(each.map((value) => (value - middle) ** 2)) / (each.length - 1);
  });
  const ease = exp(-mean(troubles.map(mean)));
  return { mean: 10 * (1 - ease), uncertainty: 20 * ease * Math.sqrt(mean(variances) / troubles.length) };
}

/** How far the reading has moved, by the drivers who flew both layouts. */
export function changeOf(
  now: readonly (readonly number[])[],
  before: readonly (readonly number[])[],
): Estimate {
  const [a, b] = [readingOf(now), readingOf(before)];
  return { mean: a.mean - b.mean, uncertainty: a.uncertainty + b.uncertainty };
}
