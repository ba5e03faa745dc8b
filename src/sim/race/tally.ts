import type { Vec3 } from 'cannon-es';
import { clamp } from '../../math/scalar.ts';
import type { Flight } from '../craft/flight.ts';
import { EVENT } from '../events.ts';
import { TICK } from '../tick.ts';
import { FULL_ENERGY, RECHARGE_RATE, wallDamage } from './energy.ts';

/** Counts since the start, which only its own methods move. Snapshots take every field. */
export class Tally {
  ticks = 0;
  topSpeed = 0;
  wallHits = 0;
  respawns = 0;
  teleports = 0;
  /** Seconds. */
  airTime = 0;
  /** Speed pads taken. */
  pads = 0;
  /** Out of 100. It steers nothing: only a race ends the run of a craft that has none. */
  energy = FULL_ENERGY;
  /**
   * How much of the lap respawns have carried the craft over since the line.
   * @internal
   */
  carried = 0;
  /**
   * The furthest that one has put it, over all laps, so that a jump that is tried again counts once.
   * @internal
   */
  carriedTo = 0;
  /**
   * How far past the line this lap's clock started, if the craft came over it in free flight.
   * @internal
   */
  headStart = 0;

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
  countPads(pads: number): void {
    this.pads += pads;
  }

  /** @internal */
  countEnergy(gain: number): void {
    this.energy = clamp(this.energy + gain, 0, FULL_ENERGY);
  }

  /** @internal */
  countRecharge({ dt }: Flight): void {
    this.countEnergy(RECHARGE_RATE * dt);
  }

  /** @internal */
  countScrape({ walls, dt }: Flight): void {
    this.countEnergy(-wallDamage(walls.contact.speed, dt));
  }

  /** @internal */
  countCarry(from: number, to: number): void {
    this.carried += Math.max(0, to - Math.max(from, this.carriedTo));
    this.carriedTo = Math.max(this.carriedTo, to);
  }

  /**
   * Begins a lap at the distance `line`, with the craft already `past` it.
   * @internal
   */
  countLine(line: number, past: number): void {
    this.carried = clamp(this.carriedTo - line, 0, this.carried);
    this.headStart = this.carried > 0 ? 0 : past;
  }

  /** @internal */
  countTick(velocity: Vec3, aloft: boolean): void {
    this.ticks++;
    this.topSpeed = Math.max(this.topSpeed, velocity.length());
    if (aloft) this.airTime += TICK;
  }
}
