import type { RouteId } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import type { LapReport, Laps } from '../reports.ts';
import type { JumpFlight, JumpSite } from './jump-report.ts';
import { gradeOf, needsPad } from './jump-report.ts';

export interface Attempt extends JumpFlight {
  readonly speedClass: SpeedClass;
}

/** How the classes take a jump when they come to it by a detour. */
export interface Approach {
  readonly via: RouteId;
  readonly route: number;
  readonly attempts: readonly Attempt[];
}

/** One jump, as all the classes that reach it take it. */
export interface Jump {
  readonly site: JumpSite;
  readonly attempts: readonly Attempt[];
  /** The detour that leads to it, if the lap does not. */
  readonly via?: RouteId;
  /** The other detours that lead to it, where some class fares differently. */
  readonly otherWays?: readonly Approach[];
}

/** Margins that differ by less than this are the same to a designer. */
const ALIKE = 1;

function attemptsAt(index: number, classes: readonly LapReport[]): Attempt[] {
  return classes.flatMap(({ speedClass, jumps }) => {
    const { flight } = jumps[index];
    return flight ? [{ ...flight, speedClass }] : [];
  });
}

/** The flights without pads, of the attempts that had any. */
export const padlessOf = (attempts: readonly Attempt[]): Attempt[] =>
  attempts.flatMap(({ speedClass, withoutPads }) => (withoutPads ? { ...withoutPads, speedClass } : []));

/** Whether two attempts are one class's, and end in the same way. */
export function endAlike(a: Attempt, b: Attempt): boolean {
  const ending = (attempt: Attempt) =>
    [attempt.speedClass, attempt.landed, attempt.pullUp, attempt.faults, needsPad(attempt)].join();
  return ending(a) === ending(b);
}

/** Laps come class by class; this turns them jump by jump. */
export function jumpsOf({ classes, detours }: Laps): Jump[] {
  return classes[0].jumps.map(({ site }, index) => {
    const seen = attemptsAt(index, classes);
    const onLap = [...seen];
    const isNew = (attempt: Attempt) =>
      !seen.some((old) => endAlike(old, attempt) && Math.abs(old.margin - attempt.margin) < ALIKE);
    const ways: Approach[] = [];
    for (const { id: via, route, classes: laps } of detours) {
      const attempts = attemptsAt(index, laps);
      if (attempts.some(isNew)) ways.push({ via, route, attempts });
      seen.push(...attempts);
    }
    const { attempts, via } = (onLap.length === 0 && ways.shift()) || { attempts: onLap, via: undefined };
    return { site, attempts, via, otherWays: ways };
  });
}

/** By every way. */
export function allAttempts({ attempts, otherWays = [] }: Jump): Attempt[] {
  return [...attempts, ...otherWays.flatMap((way) => way.attempts)];
}

export const worstGradeOf = (jump: Jump): number => Math.max(0, ...allAttempts(jump).map(gradeOf));
