import { SPEED_CLASSES, type SpeedClass } from '../layout/modes.ts';
import type { Failure, LapReport, Where } from './reports.ts';

/** "Toxic, Apex and Halberd". */
export function namesOf(names: readonly string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names.join('');
}

/** From the slowest, or "every class". */
export function classesNamed(classes: ReadonlySet<SpeedClass>): string {
  return classes.size === SPEED_CLASSES.length
    ? 'every class'
    : namesOf(SPEED_CLASSES.filter((name) => classes.has(name)));
}

/** Always with its sign, unless it rounds to nothing. */
export function signed(value: number, digits: number): string {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? '-' : '+'}${size}`;
}

const FAILURES: Record<Failure['cause'], string> = {
  short: 'Fell short of the jump at',
  long: 'Overshot the jump at',
  wide: 'Flew wide of the jump at',
  blocked: 'Was stopped in the air by other track, from the jump at',
  fall: 'Left the track after',
  stall: 'Got no further than',
  'no-track': 'Had no floor to start on at',
  missed: 'Missed the turn at',
  'dead-end': 'Leads nowhere after',
  'wrong-way': 'Runs against the traffic from',
};

export function placeName({ route, node }: Where): string {
  return `route ${route}, node ${node}`;
}

export function describeFailure(failure: Failure): string {
  const { cause, obstacle } = failure;
  if (!obstacle) return `${FAILURES[cause]} ${placeName(failure)}`;
  const met =
    obstacle.met === 'hit'
      ? `Hit route ${obstacle.route} in the air`
      : `Came down on route ${obstacle.route}`;
  return `${met}, from the jump at ${placeName(failure)}`;
}

/** With its cause, where the place alone does not give that. */
export function explainFailure(failure: Failure): string {
  return describeFailure(failure) + (failure.reason ? `. ${failure.reason}` : '');
}

/** The classes that fail, by what is said of each one's failure. */
export function failingAlike(
  classes: readonly LapReport[],
  say: (failure: Failure) => string,
): Map<string, LapReport[]> {
  const groups = new Map<string, LapReport[]>();
  for (const lap of classes) {
    const text = lap.failure && say(lap.failure);
    if (text) groups.set(text, [...(groups.get(text) ?? []), lap]);
  }
  return groups;
}
