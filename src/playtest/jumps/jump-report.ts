// What a playtest finds at a jump, as plain data that a worker can send.
import type { NodeId } from '../../layout/layout.ts';
import type { Triple } from '../../math/vector.ts';
import type { Where } from '../../track/checks/places.ts';

/** A jump, known by the node at its lip. `position` is the middle of that lip. */
export interface JumpSite extends Where {
  readonly id: NodeId;
  /** Of jumps in a row, that of the last. */
  readonly landing: Triple;
  /** Of the wider of its two lips. */
  readonly width: number;
}

export const JUMP_FAULTS = ['short', 'long', 'wide', 'blocked'] as const;
export type JumpFault = (typeof JUMP_FAULTS)[number];

/** The slowest and fastest take-off that lands. `Infinity` if none that was tried is too fast. */
export type SpeedRange = readonly [number, number];

/** Other track that a flight meets: it hits a wall or an underside, or comes down on the floor. */
export interface Obstacle extends Where {
  readonly met: 'hit' | 'landed-on';
}

/** What spoiled a take-off: too little run-up after the start or a respawn, a wall hit, or a crest before the lip. */
export type Handicap = 'start' | 'respawn' | 'wall-hit' | 'airborne';

/** How one class takes one jump. */
export interface JumpFlight {
  /**
   * How far past the landing's lip the arc comes down to the lip's height; negative when short.
   * For a flight that an obstacle ends, how far past the lip that is.
   */
  readonly margin: number;
  /** The margin without pulling up. */
  readonly levelMargin?: number;
  readonly takeOffSpeed: number;
  /** If the craft is lost, the first is why. */
  readonly faults: readonly JumpFault[];
  /** Whether the autopilot, which pitches and steers in the air, got down on the track and stayed there. */
  readonly landed: boolean;
  /** Whether it lands only by pulling up. */
  readonly pullUp?: boolean;
  readonly obstacle?: Obstacle;
  readonly handicap?: Handicap;
  /**
   * Where a flight that lands first passes through the blockout.
   * @internal
   */
  readonly throughBlockout?: Triple;
  /** From the lip to where it meets the track or has plainly missed. Empty where a report leaves out detail. */
  readonly arc: readonly Triple[];
  /** Null if no speed works, and undefined if they were not asked for. */
  readonly workingSpeeds?: SpeedRange | null;
  /** The same jump with the speed pads before it missed, if it was taken with their help. */
  readonly withoutPads?: PadlessFlight;
  /**
   * Whether this is the jump that lost the craft: of several in one flight, the first.
   * @internal
   */
  readonly blamed?: boolean;
  /**
   * Whether the flight is that of the jump before, with no floor between the two.
   * @internal
   */
  readonly carriedOver?: boolean;
}

export interface PadlessFlight extends JumpFlight {
  /** Those that were missed, in the order of travel. */
  readonly pads: readonly Where[];
}

export interface JumpReport {
  readonly site: JumpSite;
  /** Null if the jump was not reached. */
  readonly flight: JumpFlight | null;
}

/** From best to worst. */
const GRADE = { SOUND: 0, DOUBTFUL: 1, LOST: 2 } as const;

/** Whether it lands, and is lost if the pads before it are missed. */
export const needsPad = ({ landed, withoutPads }: JumpFlight): boolean =>
  landed && withoutPads?.landed === false;

/** Only a sound flight is green. */
export function gradeOf(flight: JumpFlight): number {
  const { landed, faults, pullUp } = flight;
  if (!landed) return GRADE.LOST;
  return faults.length > 0 || pullUp || needsPad(flight) ? GRADE.DOUBTFUL : GRADE.SOUND;
}

export const isSound = (flight: JumpFlight): boolean => gradeOf(flight) === GRADE.SOUND;

/** Sound but for any steering that it needs, which no gravity can spare it. */
export const fliesTrue = ({
  landed,
  faults,
  pullUp,
}: Pick<JumpFlight, 'landed' | 'faults' | 'pullUp'>): boolean =>
  landed && !pullUp && faults.every((fault) => fault === 'wide');
