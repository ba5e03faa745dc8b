import type { RouteId, TrackNode } from '../layout/layout.ts';
import { PLAN } from './plan/plan.ts';

export type Side = 'left' | 'right';
export const SIDES: readonly Side[] = ['left', 'right'];
export const otherSide = (side: Side): Side => (side === 'left' ? 'right' : 'left');

/** A point along a span, counted in sections from its start. A whole number is a ring. */
export interface Place {
  readonly span: Span;
  readonly section: number;
}

/** A stretch of a span's edge, in sections, where the wall is gone because another floor lies beyond it. */
export interface Opening {
  readonly side: Side;
  readonly from: number;
  readonly to: number;
  readonly kind: 'junction' | 'side-connection' | 'crossing';
  /** Where to start looking for the floor beyond. */
  readonly beyond: Place;
}

const NO_OPENINGS: readonly Opening[] = [];

/**
 * The track from one node to the next. Its plan never changes: an edit that alters it makes a new span.
 * Its neighbours and modifiers are kept up to date by the Track that owns it.
 */
export class Span {
  /** The span that a craft drives on to, through a section link too. Junctions are not included. */
  next: Span | null = null;
  previous: Span | null = null;
  /** Place in the route, which is also the index of the node that it leaves. */
  index = 0;
  /** False once an edit has replaced it. */
  alive = true;
  /** Rows laid out by MODIFIER, one a ring, or null where no other route touches this span. */
  modifiers: Float64Array | null = null;
  openings: readonly Opening[] = NO_OPENINGS;
  /** The cache behind `ringsOf`. */
  rings: Float64Array | null = null;
  /** @internal The cache behind `baseRingsOf`. */
  baseRings: Float64Array | null = null;
  /** Its handle in the track's index. */
  leaf = -1;
  /** For the one mesher that draws the track, to find the span's pages without a table. */
  meshHandle = -1;
  /** @internal It twists by half a turn, and its own nodes do not say which way. */
  undecided = false;

  constructor(
    readonly route: RouteId,
    /** The node whose flags govern the span. */
    readonly from: TrackNode,
    readonly to: TrackNode,
    /** The values laid out by PLAN start at `plan[at]`. */
    readonly plan: Float64Array,
    readonly at: number,
    /** 0 for a gap: a jump or a teleporter. Between coincident nodes there is one, of no length. */
    readonly sections: number,
  ) {}

  get isGap(): boolean {
    return this.sections === 0;
  }

  /** Along the centre line. A jump counts as its chord, a teleporter as 0. */
  get length(): number {
    return this.plan[this.at + PLAN.LENGTHS + 3];
  }
}

export const isJump = (span: Span): boolean => span.isGap && !span.from.teleporter;
