import type { RouteId } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import type { LapReport, Laps } from '../reports.ts';
import type { JumpFlight, JumpSite } from './jump-report.ts';

export interface Attempt extends JumpFlight {
  readonly speedClass: SpeedClass;
}

/** One jump, as all the classes that reach it take it. */
export interface Jump {
  readonly site: JumpSite;
  readonly attempts: readonly Attempt[];
  /** The detour that leads to it, if the lap does not. */
  readonly via?: RouteId;
}

function attemptsAt(index: number, classes: readonly LapReport[]): Attempt[] {
  return classes.flatMap(({ speedClass, jumps }) => {
    const { flight } = jumps[index];
    return flight ? [{ ...flight, speedClass }] : [];
  });
}

/** Laps come class by class; this turns them jump by jump. */
export function jumpsOf({ classes, detours }: Laps): Jump[] {
  return classes[0].jumps.map(({ site }, index) => {
    const ways = [{ id: undefined, classes }, ...detours];
    const way = ways.find((each) => each.classes.some(({ jumps }) => jumps[index].flight)) ?? ways[0];
    return { site, attempts: attemptsAt(index, way.classes), via: way.id };
  });
}
