import type { Triple } from '../../math/vector.ts';
import { RING } from '../rings/ring-layout.ts';
import { ringValue } from '../rings/rings.ts';
import type { Place } from '../span.ts';
import type { Track } from '../track.ts';

export type ProblemKind =
  | 'fold'
  | 'low-clearance'
  | 'abrupt-roll'
  | 'needs-maglock'
  | 'coincident-nodes'
  | 'unreachable-route'
  | 'open-circuit'
  | 'impossible-crossing'
  | 'jump-short'
  | 'jump-long'
  | 'jump-wide';

/** Something a designer should look at. What stops a lap is an error. Routes and nodes count from 0. */
export interface Problem {
  readonly kind: ProblemKind;
  readonly severity: 'error' | 'warning';
  readonly message: string;
  readonly route: number;
  readonly node: number;
  readonly position: Triple;
}

/** The route and node that govern a place, and where it is. */
export function whereIs(track: Track, place: Place): Pick<Problem, 'route' | 'node' | 'position'> {
  return {
    route: track.layout.routes.indexOf(track.routeOf(place.span)),
    node: place.span.index,
    position: ringValue(place, RING.CENTRE),
  };
}
