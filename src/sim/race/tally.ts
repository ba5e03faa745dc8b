import type { Flight } from '../craft/flight.ts';
import { EVENT } from '../events.ts';
import { TICK } from '../tick.ts';

/** Seconds clear of the walls after which a touch is a new hit. */
const CLEAR_TIME = 0.25;

/** Counts since the start. Snapshots take every field. */
export class Tally {
  ticks = 0;
  topSpeed = 0;
  wallHits = 0;
  respawns = 0;
  teleports = 0;
  /** Seconds. */
  airTime = 0;
}

/** Notes the last step's touch of a wall, or lack of one, and returns its events. */
export function countWalls({ craft, walls, dt }: Flight, tally: Tally): number {
  if (!walls.touched) {
    craft.clearTime = Math.min(1, craft.clearTime + dt);
    return 0;
  }
  const fresh = craft.clearTime >= CLEAR_TIME;
  walls.touched = false;
  craft.clearTime = 0;
  if (fresh) tally.wallHits++;
  return fresh ? EVENT.SCRAPE | EVENT.WALL_HIT : EVENT.SCRAPE;
}

/** Notes whether the last tick ended in the air, and returns its events. */
export function countAir({ craft, aloft }: Flight, tally: Tally): number {
  if (aloft) tally.airTime += TICK;
  if (aloft === craft.airborne) return 0;
  craft.airborne = aloft;
  return aloft ? EVENT.TAKE_OFF : EVENT.LANDING;
}
