// When a rival takes the pit, and how slowly it goes through.
import type { RouteId } from '../../../layout/layout.ts';
import { modulo } from '../../../math/scalar.ts';
import type { Span } from '../../../track/span.ts';
import { sectionLengthOf } from '../../../track/walk.ts';
import { courseOf } from '../../course.ts';
import { EVENT } from '../../events.ts';
import { FULL_ENERGY, RECHARGE_RATE } from '../../race/energy.ts';
import type { Field } from '../field.ts';
import { type Pit, pitsOf } from '../pits.ts';
import type { Racer } from '../racer.ts';

/** A driver means to have this much in hand, and expects to lose at least this much a lap. */
const [RESERVE, LEAST_LOSS] = [15, 15];
/** And fears losing this many times what they have been losing. */
const PESSIMISM = 1.6;
/** A stop is meant to restore this many times what the rest of the race is feared to cost. */
const TOPPING_UP = 1.25;
/** Seconds before a pit's fork between which a driver makes up their mind. Any later, they could not get across. */
const [EARLIEST_CHOICE, LATEST_CHOICE] = [3, 1.2];
/** The slowest that anyone goes to take on more. */
const SLOWEST = 9;
/** Recharging floor is measured over so many spans at most. */
const MOST_SPANS = 200;

export class PitStops {
  /** The pit that the driver is making for, or is in. */
  pit: Pit | null = null;
  /** The race distance at which that returns to the lap. */
  private returnsAt = 0;
  private readonly pits: readonly Pit[];
  private readonly from: number;
  private energy: number;
  private lost = 0;

  constructor(
    private readonly field: Field,
    private readonly racer: Racer,
  ) {
    this.pits = pitsOf(field.track);
    this.from = racer.card.distance;
    this.energy = racer.card.energy;
  }

  get via(): RouteId | undefined {
    return this.pit?.route;
  }

  review(): void {
    const { card, sim } = this.racer;
    this.lost += Math.max(0, this.energy - card.energy);
    this.energy = card.energy;
    if (this.pit && (card.distance > this.returnsAt || !this.racer.racing)) {
      if (courseOf(sim.track).laneOf(sim.flight.floor.span) === undefined) this.pit = null;
    }
    if (this.racer.racing)
      for (let i = 0; i < this.pits.length && !this.pit; i++) this.consider(this.pits[i]);
  }

  /** On recharging floor, the speed at which what is left of it would restore enough. */
  get speed(): number {
    const { racer } = this;
    if (!racer.racing || !(racer.events & EVENT.RECHARGE)) return Infinity;
    const { energy, distance } = racer.card;
    const left = this.rechargeLeft();
    const toGo = this.raceLength - distance - left;
    const wanted = Math.min(FULL_ENERGY, TOPPING_UP * this.neededFor(toGo));
    return toGo > 0 && energy < wanted
      ? Math.max(SLOWEST, (left * RECHARGE_RATE) / (wanted - energy))
      : Infinity;
  }

  private get raceLength(): number {
    return this.field.laps * this.field.track.lap.length;
  }

  private consider(pit: Pit): void {
    const { card, sim } = this.racer;
    const { closed, length } = sim.track.lap;
    const toFork = closed ? modulo(pit.leaves - card.distance, length) : pit.leaves - card.distance;
    const { topSpeed } = sim.handling;
    if (toFork > EARLIEST_CHOICE * topSpeed || toFork < LATEST_CHOICE * sim.speed) return;
    const toGo = this.raceLength - card.distance - toFork;
    if (toGo <= 0 || card.energy >= Math.min(FULL_ENERGY - RESERVE, this.neededFor(Math.min(toGo, length))))
      return;
    this.pit = pit;
    this.returnsAt = card.distance + toFork + pit.gain;
  }

  /** The energy with which the driver would trust themselves to fly so far. */
  private neededFor(distance: number): number {
    const { length } = this.field.track.lap;
    const flown = Math.max(length / 2, this.racer.card.distance - this.from);
    return RESERVE + distance * Math.max(LEAST_LOSS / length, (PESSIMISM * this.lost) / flown);
  }

  private rechargeLeft(): number {
    const { span, section, fraction } = this.racer.sim.flight.floor;
    let left = -(section + fraction) * sectionLengthOf(span);
    let next: Span | null = span;
    for (let spans = 0; next?.from.recharge && spans < MOST_SPANS; spans++) {
      left += next.length;
      next = next.next === span ? null : next.next;
    }
    return left;
  }
}
