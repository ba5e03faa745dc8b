import type { Triple } from '../../math/vector.ts';
import { RING } from '../rings/ring-layout.ts';
import { ringValue } from '../rings/rings.ts';
import type { Place } from '../span.ts';
import type { Track } from '../track.ts';

export const PROBLEM_TITLES = {
  'open-circuit': 'Open circuit',
  'impossible-crossing': 'Impossible crossing',
  'doubles-back': 'Doubles back',
  'sharp-corner': 'Sharp corner',
  'too-narrow': 'Too narrow',
  'needs-maglock': 'Needs maglock',
  fold: 'Fold',
  'low-clearance': 'Low clearance',
  'abrupt-roll': 'Abrupt roll',
  'coincident-nodes': 'Coincident nodes',
  'unreachable-route': 'Unreachable route',
  'dead-end': 'Dead end',
  'wrong-way': 'Wrong way',
  'jump-short': 'Jump falls short',
  'jump-long': 'Jump overshoots',
  'jump-wide': 'Jump goes wide',
  'jump-blocked': 'Jump is blocked',
  'lap-fails': 'Lap fails',
} as const;

export type ProblemKind = keyof typeof PROBLEM_TITLES;

/** Routes and nodes count from 0. */
export interface Where {
  readonly route: number;
  readonly node: number;
  readonly position: Triple;
}

/** Nodes `from` to `to` of a route, both included. */
export interface NodeRun {
  readonly route: number;
  readonly from: number;
  readonly to: number;
}

/** Something a designer should look at. What stops a class on the lap is an error. */
export interface Problem extends Where {
  readonly kind: ProblemKind;
  readonly severity: 'error' | 'warning';
  /** The cause, and then a way out. */
  readonly message: string;
  /** The nodes to change, where that is more than one. */
  readonly stretch?: readonly NodeRun[];
}

export function errorsFirst(problems: readonly Problem[]): Problem[] {
  return problems.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
}

/** The route and node that govern a place, and where it is. */
export function whereIs(track: Track, place: Place): Where {
  return {
    route: track.layout.routes.indexOf(track.routeOf(place.span)),
    node: place.span.index,
    position: ringValue(place, RING.CENTRE),
  };
}
