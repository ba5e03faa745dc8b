// What stopped the classes, away from jumps, as problems.
import { SPEED_CLASSES, type SpeedClass } from '../../layout/modes.ts';
import { type Fault, type Problem, problemOf } from '../../track/checks/problem.ts';
import type { LapReport, Laps, Setback } from '../reports.ts';
import { classesNamed } from '../wording.ts';

/** In what flight a class was stopped, gravest first. */
const FLIGHTS = { lap: '', later: ' on a later lap', detour: ' when taking this route' } as const;

/** One fault, and the classes that it stops. */
interface Stoppage {
  readonly first: Setback;
  readonly flight: keyof typeof FLIGHTS;
  readonly causes: Set<Setback['cause']>;
  readonly classes: Set<SpeedClass>;
}

/** Faster classes are lost a little later, or earlier, to the same fault. */
const SAME_PLACE = 1;

const OUTCOMES: Record<Setback['cause'], readonly [one: string, many: string]> = {
  fall: ['falls off', 'fall off'],
  stall: ['gets stuck', 'get stuck'],
  missed: ['misses the turn', 'miss the turn'],
};

export const isSame = (a: Problem | Fault, b: Problem | Fault): boolean =>
  a.kind === b.kind &&
  a.route === b.route &&
  a.node === b.node &&
  a.position.every((value, i) => value === b.position[i]);

function isOneFault(a: Setback, b: Setback): boolean {
  if (a.listed && b.listed) return isSame(a.listed, b.listed);
  const [one, other] = [a.fault, b.fault];
  if (a.listed || b.listed || one.kind !== other.kind || one.route !== other.route) return false;
  return Math.abs(one.node - other.node) <= (one.cause === other.cause ? SAME_PLACE : 0);
}

function problemFrom({ first, flight, causes, classes }: Stoppage): Problem {
  const all = classes.size === SPEED_CLASSES.length;
  const who = classesNamed(classes);
  const what = Array.from(causes, (cause) => OUTCOMES[cause][all || classes.size === 1 ? 0 : 1]);
  const text = `${who} ${what.join(' or ')}${FLIGHTS[flight]}`;
  return problemOf(first.fault, { text, stopsLap: flight === 'lap' });
}

/** `replaced` are the faults of geometry that the problems say more of. */
export function lapProblems({ classes, detours }: Laps): { problems: Problem[]; replaced: Fault[] } {
  const stoppages: Stoppage[] = [];
  const gather = (flight: Stoppage['flight'], laps: readonly LapReport[]) => {
    for (const { speedClass, setbacks = [] } of laps) {
      for (const setback of setbacks.filter(({ later = false }) => later === (flight === 'later'))) {
        let stoppage = stoppages.find(({ first }) => isOneFault(first, setback));
        // A detour shares most of its way with the lap, and so its faults.
        if (stoppage && stoppage.flight !== flight) continue;
        if (!stoppage) {
          stoppage = { first: setback, flight, causes: new Set(), classes: new Set() };
          stoppages.push(stoppage);
        }
        stoppage.causes.add(setback.cause);
        stoppage.classes.add(speedClass);
      }
    }
  };
  gather('lap', classes);
  gather('later', classes);
  for (const detour of detours) gather('detour', detour.classes);
  return {
    problems: stoppages.map(problemFrom),
    replaced: stoppages.flatMap(({ first }) => first.listed ?? []),
  };
}
