import type { RouteId } from '../../layout/layout.ts';
import type { Triple } from '../../math/vector.ts';
import type { Network } from '../../rules/networks.ts';
import type { Rule, RuleSource } from '../../rules/rule-set.ts';
import type { Place } from '../span.ts';

export type CrossingOutcome = 'solved' | 'impossible' | 'replaced' | 'same-network';

/** Two stretches of floor that overlap at one level. Pairs are in the networks' title order. */
export interface Crossing {
  readonly outcome: CrossingOutcome;
  readonly routes: readonly [RouteId, RouteId];
  readonly networks: readonly [Network, Network];
  readonly places: readonly [Place, Place];
  /** The tile: north is the first route's direction, and `size` is the side of a square that fits inside. */
  readonly position: Triple;
  readonly north: Triple;
  readonly east: Triple;
  readonly size: number;
  /** Degrees from north to the second route's axis, clockwise, from 0 to 180. */
  readonly angle: number;
  readonly flags: readonly [number, number];
  /** The piece, if solved. */
  readonly rule: Rule | null;
  /** The rule or override line that decided it. */
  readonly source: RuleSource | null;
  /** The route whose floor is the common surface, and which replaces the other in an override. */
  readonly winner: RouteId;
  /** Convex polygons, lying on the winner's floor, that together cover the overlap. */
  readonly plate: readonly (readonly Triple[])[];
}
