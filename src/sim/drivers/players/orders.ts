/** The left or the right of the floor, with room for another craft on the other, or 0 for a player's own line. */
export type Lane = -1 | 0 | 1;

/** What a race asks of a player. Alone on the track it asks nothing. */
export class Orders {
  lane: Lane = 0;
  /** The fastest to go. */
  speed = Infinity;
  /** Whether to come off the thrust. */
  lifting = false;
}
