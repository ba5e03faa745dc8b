/**
 * Where each value lies in a span's plan. Plans are rows of one Float64Array, because planning decides the
 * time of a rebuild and objects of vectors cost ten times as much.
 *
 * The centre line is the Bézier START, START + START_HANDLE, END − END_HANDLE, END. Along it, the unrolled
 * right is normalize(AXIS × forward), and the frame is rolled from there by a cubic in the distance run.
 */
export enum PLAN {
  START = 0,
  END = 3,
  START_HANDLE = 6,
  END_HANDLE = 9,
  /** The nodes' frames, to which the end rings are pinned; up is forward × right. */
  START_FORWARD = 12,
  START_RIGHT = 15,
  END_FORWARD = 18,
  END_RIGHT = 21,
  /** +Y, so that untilted track is level, unless the span comes near the vertical. */
  AXIS = 24,
  /** Arc length at t = ¼, ½, ¾ and 1. */
  LENGTHS = 27,
  /** Radians of roll at fraction s of the length: ROLL[0] + s·(ROLL[1] + s·(ROLL[2] + s·ROLL[3])). */
  ROLL = 31,
  /** Newton steps that turn a distance into t: one, unless the handles make the curve's speed uneven. */
  REFINEMENTS = 35,
  /** A box that holds the floor and walls before any weld: lowest x, y, z, then highest. */
  BOUNDS = 36,
  SIZE = 42,
}

/** With this many REFINEMENTS, a distance is measured from both ends of its quarter, and so alike in either direction. */
export const FROM_BOTH_ENDS = 6;

/** The two Gauss–Legendre points of the interval from 0 to 1. */
export const GAUSS_EARLY = 0.21132486540518713;
export const GAUSS_LATE = 1 - GAUSS_EARLY;

/**
 * Where each value lies in a row of a span's modifiers. Row i moves ring i and describes section i.
 * A wall's top moves with its floor edge, and then by its own shift.
 */
export enum MODIFIER {
  SHIFT_LEFT = 0,
  SHIFT_CENTRE = 3,
  SHIFT_RIGHT = 6,
  /** The part of the wall that stands, as two fractions of the section: (0, 1) is all of it, (0, 0) none. */
  LEFT_WALL = 9,
  RIGHT_WALL = 11,
  /** 1 where the floor is drawn, 0 where another route's replaces it. */
  FLOOR = 13,
  SHIFT_LEFT_TOP = 14,
  SHIFT_RIGHT_TOP = 17,
}

export const MODIFIER_SIZE = 20;
