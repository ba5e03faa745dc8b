import type { Vec3 } from 'cannon-es';
import { EVENT } from '../events.ts';
import { TICK } from '../tick.ts';

/** Counts since the start, which only its own methods move. Snapshots take every field. */
export class Tally {
  ticks = 0;
  topSpeed = 0;
  wallHits = 0;
  respawns = 0;
  teleports = 0;
  /** Seconds. */
  airTime = 0;

  /** @internal */
  clear(): void {
    Object.assign(this, new Tally());
  }

  /**
   * A fast tick has several steps, and each may have an event of the same kind.
   * @internal
   */
  countStep(events: number): void {
    if (events & EVENT.WALL_HIT) this.wallHits++;
    if (events & EVENT.RESPAWN) this.respawns++;
    if (events & EVENT.TELEPORT) this.teleports++;
  }

  /** @internal */
  countTick(velocity: Vec3, aloft: boolean): void {
    this.ticks++;
    this.topSpeed = Math.max(this.topSpeed, velocity.length());
    if (aloft) this.airTime += TICK;
  }
}
