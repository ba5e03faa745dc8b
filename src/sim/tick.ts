export const TICK_RATE = 120;
export const TICK = 1 / TICK_RATE;
/** Seconds: the most that a replay or a file of inputs may last. */
export const LONGEST_RUN = 36_000;
/** The most that a command or a playtest can be asked for. */
export const MOST_LAPS = 1000;

/** A tenth of a second. Time lost to a longer stall is dropped, so that one slow frame cannot breed more. */
const MOST_TICKS_A_FRAME = 12;
/** Keeps a frame of exactly two ticks from running one, then three, through rounding. */
const ROUNDING = 1e-6;

/** Turns the uneven time between frames into whole ticks. */
export class FixedStep {
  /** How far the present lies past the last tick, from 0 to 1: the blend for `Simulation.pose`. */
  fraction = 0;

  /** The number of ticks to run now. */
  advance(elapsedSeconds: number): number {
    const owed = this.fraction + (elapsedSeconds > 0 ? elapsedSeconds * TICK_RATE : 0);
    const ticks = Math.floor(owed + ROUNDING);
    if (ticks > MOST_TICKS_A_FRAME) return MOST_TICKS_A_FRAME;
    this.fraction = Math.max(0, owed - ticks);
    return ticks;
  }
}
