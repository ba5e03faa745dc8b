import type { NodeId } from '../../layout/layout.ts';
import type { Where } from '../../track/checks/places.ts';

/** A corner of the lap, as geometry shows it. Its route, node and position are those of its apex. */
export interface Corner extends Where {
  /** The node nearest the apex. */
  readonly id: NodeId;
  readonly direction: 'left' | 'right';
  /** Degrees turned. */
  readonly angle: number;
  /** Of the centre line, at its tightest. */
  readonly radius: number;
  /** Of the floor, at its narrowest. */
  readonly width: number;
  /** Lap distances, in order. Those of a corner that spans the line run on past the lap's length. */
  readonly start: number;
  readonly apex: number;
  readonly end: number;
}

export type CornerCause = 'unseen' | 'tightening' | 'narrow' | 'after-landing';

/** Why a corner catches people. */
export interface CornerReason {
  readonly causes: readonly CornerCause[];
  /** One line, with its figures. */
  readonly words: string;
}
