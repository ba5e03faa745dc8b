import type { Conditions } from '../../sim/simulation.ts';
import type { Where } from '../../track/checks/places.ts';
import type { Fault } from '../../track/checks/problem.ts';
import type { Track } from '../../track/track.ts';
import type { Turn } from '../../track/ways/turns.ts';
import type { Loss } from './loss-log.ts';

/** All that is known of a loss. */
export interface Scene {
  readonly track: Track;
  readonly conditions: Conditions;
  readonly loss: Loss;
  readonly where: Where;
  /** Those of the branch that the craft was sent by. */
  readonly turns: readonly Turn[];
  /** Flies the run again in other conditions, and says whether the craft then gets by. */
  readonly passesWith: (conditions: Conditions) => boolean;
}

/** A fault that lies at the loss, unless it has a place of its own. */
export type Charge = Omit<Fault, keyof Where> & Partial<Where>;

/** One possible cause of a loss, which answers only if the facts fit it. */
export type Suspect = (scene: Scene) => Charge | undefined;
