// How steep is too steep. There are several answers, since there are several questions.

/** The least height of a floor's unit normal, which is the cosine of its angle from level, at which… */
export const LEAST_UP = {
  /** …gravity holds a slow craft on: 75°. Past it the craft slips, and the floor is reported as needing maglock. */
  gripping: 0.26,
  /** …a post under the floor would not stand on its driving side: 66°. */
  supported: 0.4,
  /** …a craft can be left at rest, and tilt lock holds it quite level: 60°. */
  resting: 0.5,
  /** …an imported coaster gets no maglock: 53°. Its usual bank of 45° holds a craft, and its steep slopes do not. */
  importedFree: 0.6,
} as const;

/** The greatest bank, in degrees, that… */
export const STEEPEST_BANK = {
  /** …Bank for Class gives. It is the angle of `LEAST_UP.resting`, so that none needs maglock. */
  suggested: 60,
  /** …a set piece has without maglock. It leaves room for the piece's own climb. */
  pieceFree: 55,
} as const;
