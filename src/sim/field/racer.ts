// One craft in a race: its flight, and what the rules of the race have made of it.
import { Vec3 } from 'cannon-es';
import type { Slot } from '../../track/fittings/grid.ts';
import type { Track } from '../../track/track.ts';
import { type Controls, HANDS_OFF } from '../controls.ts';
import type { Pose } from '../craft/pose.ts';
import { EVENT } from '../events.ts';
import { contactDamage, FULL_ENERGY } from '../race/energy.ts';
import type { Snapshot } from '../replay/snapshot.ts';
import { type Conditions, Simulation } from '../simulation.ts';
import { TICK, TICK_RATE } from '../tick.ts';
import type { Entrant } from './entrants.ts';

/** `out` of energy; `stuck` is a modelled driver who has stopped getting anywhere. */
export type Status = 'racing' | 'finished' | 'out' | 'stuck';

/** A modelled driver who has not gained this distance in this many ticks is put back, and the third time is retired. */
const [LEAST_GAIN, PATIENCE, MOST_TRIES] = [5, 5 * TICK_RATE, 3];
/** Ticks for which a craft that is out or retired slows, before it is taken off the track. */
export const COASTING = 1.5 * TICK_RATE;
/** Ticks for which others pass through a craft that has been put back on the track, at rest in their way. */
const GRACE = 1.5 * TICK_RATE;
/** Ticks clear of other craft after which a touch is a new contact, and off recharging floor after which a new stop. */
const [CLEAR_TICKS, BETWEEN_STOPS] = [TICK_RATE / 4, TICK_RATE];

const BRAKES: Readonly<Controls> = { ...HANDS_OFF, leftBrake: 1, rightBrake: 1 };

/** Plain data, which snapshots take whole. Every moment is a tick of the race. */
export class Scorecard {
  status: Status = 'racing';
  /** Times over the line. The grid of a circuit is behind it. */
  lines = 0;
  contacts = 0;
  pitStops = 0;
  /** These stand still once the craft's race is over, though it may fly on. */
  ticks = 0;
  time = 0;
  distance = 0;
  energy = FULL_ENERGY;
  wallHits = 0;
  respawns = 0;
  pads = 0;
  lapsTimed = 0;
  /** Others pass through it until then, and after that until it is clear of them. */
  phasingUntil = 0;
  phasing = false;
  touchedAt = -CLEAR_TICKS;
  rechargedAt = -BETWEEN_STOPS;
  furthest = -Number.MAX_VALUE;
  gainedAt = 0;
}

export interface RacerSnapshot {
  readonly flight: Snapshot;
  readonly card: Readonly<Scorecard>;
}

/** The last touch of another craft. */
export class Touch {
  readonly position = new Vec3();
  /** At which the two closed. */
  speed = 0;
  /** The other's index in the field. */
  other = -1;
  /** Whether it came after a quarter of a second clear, and so was counted. */
  fresh = false;
}

export class Racer {
  readonly sim: Simulation;
  readonly card = new Scorecard();
  readonly touch = new Touch();
  /** Whether the last tick touched another craft, and whether it flew this one at all. */
  touching = false;
  moving = true;
  /** The flight's progress at the line. On a circuit it counts the grid as the end of a lap. */
  private readonly line: number;

  constructor(
    track: Track,
    conditions: Conditions,
    readonly entrant: Entrant,
    /** In the field, which is in the order of the grid. */
    readonly index: number,
    { place, offset }: Slot,
    private readonly laps: number,
  ) {
    this.sim = new Simulation(track, conditions);
    this.sim.start({ place, offset });
    this.line = track.lap.closed ? track.lap.length : 0;
    this.card.distance = this.distance;
  }

  get racing(): boolean {
    return this.card.status === 'racing';
  }

  /** Whether other craft meet it. */
  get solid(): boolean {
    return this.racing && !this.card.phasing;
  }

  /** Of the last tick, as bits of EVENT. */
  get events(): number {
    return this.moving ? this.sim.events : 0;
  }

  /** The lap that it is on, from 1. */
  get lap(): number {
    return Math.min(this.laps, Math.max(1, this.card.lines));
  }

  /** From the line, so below 0 on a circuit's grid. */
  private get distance(): number {
    return this.sim.progress - this.line;
  }

  pose(fraction: number, out: Pose): Pose {
    return this.sim.pose(this.moving ? fraction : 1, out);
  }

  /** Flies the race's tick of that number. One that has finished a circuit flies on, and meets nobody. */
  step(controls: Readonly<Controls>, tick: number): void {
    const { sim, card } = this;
    const driven = this.racing || card.status === 'finished';
    this.moving = !sim.ended && (driven || tick < card.ticks + COASTING);
    if (!this.moving) return;
    const { energy } = sim.tally;
    sim.step(driven ? controls : BRAKES);
    if (!this.racing) return;
    if (this.stalled(tick) > 0 && this.stalled(tick) % PATIENCE === 0) sim.putBack();
    this.score(tick, energy);
  }

  /** Call it before the step of a tick in which it meets another craft. */
  meet(other: Racer, position: Vec3, speed: number, tick: number): void {
    const { card, touch } = this;
    const fresh = tick - card.touchedAt >= CLEAR_TICKS;
    if (fresh) card.contacts++;
    card.touchedAt = tick;
    this.sim.tally.countEnergy(-contactDamage(speed));
    touch.fresh = fresh || (this.touching && touch.fresh);
    if (this.touching && speed <= touch.speed) return;
    this.touching = true;
    touch.position.copy(position);
    touch.speed = speed;
    touch.other = other.index;
  }

  snapshot(): RacerSnapshot {
    return { flight: this.sim.snapshot(), card: { ...this.card } };
  }

  restore({ flight, card }: RacerSnapshot): void {
    this.sim.restore(flight);
    Object.assign(this.card, card);
    this.touching = false;
    this.moving = !this.sim.ended && (this.racing || card.status === 'finished');
  }

  /** Ticks since a modelled driver last got further. A person may stand still for as long as they like. */
  private stalled(tick: number): number {
    return this.entrant === 'person' ? 0 : tick - this.card.gainedAt;
  }

  private score(tick: number, energyBefore: number): void {
    const { sim, card } = this;
    const { events, tally } = sim;
    card.ticks = tick + 1;
    card.time = card.ticks * TICK;
    card.distance = this.distance;
    card.energy = tally.energy;
    card.wallHits = tally.wallHits;
    card.respawns = tally.respawns;
    card.pads = tally.pads;
    card.lapsTimed = sim.lapTimes.length;
    if (events & (EVENT.RESPAWN | EVENT.TELEPORT)) {
      card.phasing = true;
      if (events & EVENT.RESPAWN) card.phasingUntil = tick + GRACE;
    }
    if (events & EVENT.RECHARGE) this.countStop(tick, tally.energy > energyBefore);
    if (card.distance > card.furthest + LEAST_GAIN) {
      card.furthest = card.distance;
      card.gainedAt = tick;
    }
    if (events & EVENT.LINE) card.lines++;
    if (sim.ended || card.lines > this.laps) {
      card.status = 'finished';
      card.time = sim.time - (sim.lapTime ?? 0);
    } else if (tally.energy === 0) card.status = 'out';
    else if (this.stalled(tick) >= MOST_TRIES * PATIENCE) card.status = 'stuck';
  }

  /** A pass that restores nothing is no stop. */
  private countStop(tick: number, restored: boolean): void {
    const { card } = this;
    const goingOn = tick - card.rechargedAt < BETWEEN_STOPS;
    if (restored && !goingOn) card.pitStops++;
    if (restored || goingOn) card.rechargedAt = tick;
  }
}
