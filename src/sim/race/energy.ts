// What costs energy. The game's are FULL_ENERGY and RECHARGE_RATE; its damage is unknown, so the rest are ours.

export const FULL_ENERGY = 100;
/** A second. */
export const RECHARGE_RATE = 20;

/** For each unit a second at which a wall is struck, and at which another craft is. */
const [WALL_COST, CONTACT_COST] = [0.5, 0.3];
/** Slower than this, a touch only presses: an engine gains as much in a tick. */
const SOFTEST_HIT = 1;
/** A second of rubbing on a wall. */
const SCRAPE_COST = 4;

/** Of a step of `dt` that touched a wall, at a speed into it. */
export function wallDamage(speed: number, dt: number): number {
  return WALL_COST * Math.max(0, speed - SOFTEST_HIT) + SCRAPE_COST * dt;
}

/** To each of two craft that close at a speed. */
export function contactDamage(speed: number): number {
  return CONTACT_COST * Math.max(0, speed - SOFTEST_HIT);
}
