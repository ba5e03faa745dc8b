// What a playtest finds at a jump, as plain data that a worker can send.
import type { NodeId } from '../../layout/layout.ts';
import type { Triple } from '../../math/vector.ts';
import type { Where } from '../../track/checks/problem.ts';

/** A jump, known by the node at its lip. `position` is the middle of that lip. */
export interface JumpSite extends Where {
  readonly id: NodeId;
  readonly landing: Triple;
  /** Of the wider of its two lips. */
  readonly width: number;
}

export const JUMP_FAULTS = ['short', 'long', 'wide'] as const;
export type JumpFault = (typeof JUMP_FAULTS)[number];

/** The slowest and fastest take-off that lands. `Infinity` if none that was tried is too fast. */
export type SpeedRange = readonly [number, number];

/** How one class takes one jump. */
export interface JumpFlight {
  /** How far past the landing's lip the arc comes down to the lip's height; negative when short. */
  readonly margin: number;
  readonly takeOffSpeed: number;
  readonly faults: readonly JumpFault[];
  /** Whether the autopilot, which pitches and steers in the air, got down without a respawn. */
  readonly landed: boolean;
  /** From the lip to where it meets the floor or has plainly missed. */
  readonly arc: readonly Triple[];
  /** Null if no speed works, and undefined if they were not asked for. */
  readonly workingSpeeds?: SpeedRange | null;
}

export interface JumpReport {
  readonly site: JumpSite;
  /** Null if the jump was not reached. */
  readonly flight: JumpFlight | null;
}
