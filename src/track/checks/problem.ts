import type { NodeRun, Where } from './places.ts';

export const PROBLEM_TITLES = {
  'open-circuit': 'Open circuit',
  'impossible-crossing': 'Impossible crossing',
  'doubles-back': 'Doubles back',
  'sharp-corner': 'Sharp corner',
  'too-narrow': 'Too narrow',
  'needs-maglock': 'Needs maglock',
  fold: 'Fold',
  'low-clearance': 'Low clearance',
  'through-blockout': 'Through the blockout',
  'abrupt-roll': 'Abrupt roll',
  'coincident-nodes': 'Coincident nodes',
  'unreachable-route': 'Unreachable route',
  'dead-end': 'Dead end',
  'wrong-way': 'Wrong way',
  'grid-does-not-fit': 'Grid does not fit',
  'pad-without-floor': 'Pad without floor',
  'pads-share-tile': 'Pads share a tile',
  'jump-short': 'Jump falls short',
  'jump-long': 'Jump overshoots',
  'jump-wide': 'Jump goes wide',
  'jump-blocked': 'Jump is blocked',
  'needs-pad': 'Jump needs a pad',
  'no-wall': 'No wall',
  'thrown-off': 'Thrown off',
  'bad-junction': 'Bad junction',
  'bad-teleporter': 'Bad teleporter',
  'bad-zone': 'Bad zone',
  'bad-ship': 'Bad ship',
  'blind-corner': 'Blind corner',
  'lap-fails': 'Lap fails',
} as const;

export type ProblemKind = keyof typeof PROBLEM_TITLES;

/** Something a designer should look at. What stops a class on the lap is an error. */
export interface Problem extends Where {
  readonly kind: ProblemKind;
  readonly severity: 'error' | 'warning';
  /** The cause, and then a way out. */
  readonly message: string;
  /** The nodes to change, where that is more than one. */
  readonly stretch?: readonly NodeRun[];
}

/** @internal */
export interface Words {
  /** A sentence without its full stop. */
  readonly cause: string;
  /** What may come of it, to follow "so". */
  readonly risk?: string;
  readonly remedy: string;
}

/**
 * What is wrong at a place, before it is known whom it stops.
 * @internal
 */
export interface Fault extends Where, Words, Pick<Problem, 'kind' | 'stretch'> {}

/** Errors whether or not they stop a class. */
const ALWAYS_ERRORS: readonly ProblemKind[] = ['open-circuit', 'impossible-crossing'];

/**
 * `outcome` is what a flight showed, in place of the fault's risk.
 * @internal
 */
export function problemOf(fault: Fault, outcome?: { text: string; stopsLap: boolean }): Problem {
  const { kind, cause, remedy, route, node, position, stretch } = fault;
  const effect = outcome?.text ?? fault.risk;
  return {
    kind,
    severity: outcome?.stopsLap || ALWAYS_ERRORS.includes(kind) ? 'error' : 'warning',
    message: `${cause}${effect ? `, so ${effect}` : ''}; ${remedy}`,
    route,
    node,
    position,
    ...(stretch && { stretch }),
  };
}

export function countErrors(problems: readonly Problem[]): number {
  return problems.filter(({ severity }) => severity === 'error').length;
}

export function errorsFirst(problems: readonly Problem[]): Problem[] {
  return problems.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
}
