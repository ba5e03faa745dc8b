// How rings lie in memory. Only this folder does arithmetic with these; to all else they are names.

/** The values of a ring, which is the cross-section at the start or end of a section. Each is three numbers. */
export const RING = {
  LEFT_TOP: 0,
  LEFT: 3,
  CENTRE: 6,
  RIGHT: 9,
  RIGHT_TOP: 12,
  /** The frame of the unwelded centre line. */
  FORWARD: 15,
  ACROSS: 18,
  UP: 21,
} as const;

export const RING_SIZE = 24;
