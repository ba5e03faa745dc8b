import type { NodeId } from '../../layout/layout.ts';
import type { Where } from '../../track/checks/places.ts';

/** A corner of the lap, as geometry shows it. Its route, node and position are those of its apex. */
export interface Corner extends Where {
  /** The node nearest the apex. */
  readonly id: NodeId;
  readonly direction: 'left' | 'right';
  /** Degrees turned, above 0 either way. */
  readonly angle: number;
  /** Of the centre line, at its tightest. */
  readonly radius: number;
  /** Of the floor, at its narrowest. */
  readonly width: number;
  /** Lap distances, in order. Those of a corner that spans the line run on past the lap's length. */
  readonly start: number;
  readonly apex: number;
  readonly end: number;
  /** Its radius early and late in the turn. Where a wider corner runs straight into it, the first is that one's. */
  readonly radii: readonly [number, number];
  /** The floor's mean width on the way in. */
  readonly approachWidth: number;
  /** The distance from the end of the corner before; null if there is no other. */
  readonly runUp: number | null;
}

/** What was measured at a corner, on the drivers for whom it is judged. A figure is null if none got there. */
export interface CornerFacts {
  /** Means a lap. */
  readonly wallHits: number;
  readonly respawns: number;
  /** The respawns that a jump caused. */
  readonly lostAtJumps: number;
  readonly timeLost: number;
  readonly entrySpeed: number | null;
  readonly leastSpeed: number | null;
  /** How long before the corner is clearly turning a driver first sees that it does. */
  readonly warningSeconds: number | null;
  /** From the last landing of a jump to the corner's start: below 0 for one within it, and null for none. */
  readonly secondsSinceLanding: number | null;
}

/** What zones and missing walls do to a corner. Grip and drag are multiples, and 1 outside any zone. */
export interface CornerGround {
  readonly leastGrip: number;
  /** This one counts the approach too, where it builds the speed with which drivers arrive. */
  readonly leastDrag: number;
  readonly mostDrag: number;
  /** Whether a craft can leave the floor by an edge, anywhere in the corner's stretch. */
  readonly lacksWall: boolean;
}

export type CornerCause = 'falls' | 'zone' | 'unseen' | 'tightening' | 'narrow' | 'after-landing';

/** Why a corner catches people. */
export interface CornerReason {
  readonly causes: readonly CornerCause[];
  /** One line, with its figures. */
  readonly words: string;
}
