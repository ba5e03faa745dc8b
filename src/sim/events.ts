/** What can happen in a tick, as the bits of `Simulation.events`. */
export const EVENT = {
  /** A wall was touched after a quarter of a second clear of all walls. */
  WALL_HIT: 1,
  /** A wall was touched, whether or not for the first time. */
  SCRAPE: 2,
  TAKE_OFF: 4,
  LANDING: 8,
  /** The craft passed a jump's lip, going forwards. */
  JUMP: 16,
  RESPAWN: 32,
  TELEPORT: 64,
  /** The craft reached the line, or the end of an open layout, having come the whole way from its start. */
  LINE: 128,
  /** With LINE, if the lap began on the line too, and the craft went round: its time is the last of `lapTimes`. */
  LAP: 256,
  /** The craft came on to a speed pad. */
  PAD: 512,
  /** The craft is on floor that restores energy. */
  RECHARGE: 1024,
} as const;
