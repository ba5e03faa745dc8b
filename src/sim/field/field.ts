import { InputError } from '../../layout/input-error.ts';
import { gridOf } from '../../track/fittings/grid.ts';
import type { Track } from '../../track/track.ts';
import { conditionsOf } from '../conditions.ts';
import type { Controls } from '../controls.ts';
import { checkFlyable } from '../race/flyable.ts';
import { hashValues } from '../replay/hash.ts';
import type { Conditions } from '../simulation.ts';
import { TICK } from '../tick.ts';
import { Contacts } from './contacts.ts';
import type { Entrant } from './entrants.ts';
import { Racer, type RacerSnapshot, type Status } from './racer.ts';

export interface FieldSnapshot {
  readonly tick: number;
  readonly racers: readonly RacerSnapshot[];
}

/** How a craft's race went, or has gone so far. */
export interface Placing {
  /** Both count from 1, and slot 1 is the front of the grid. */
  readonly place: number;
  readonly slot: number;
  readonly skill: Entrant;
  readonly status: Status;
  readonly finished: boolean;
  /** From the start to the finish; null for one that has not finished. */
  readonly time: number | null;
  /** Null if no lap was timed. An open layout's one lap is its `time`. */
  readonly bestLap: number | null;
  readonly energy: number;
  readonly pitStops: number;
  readonly contacts: number;
  readonly wallHits: number;
  readonly respawns: number;
  readonly pads: number;
}

const rankOf = (status: Status) => (status === 'racing' ? 1 : status === 'finished' ? 0 : 2);

function isAhead({ card, index }: Racer, other: Racer): boolean {
  const ranks = rankOf(other.card.status) - rankOf(card.status);
  const lead = card.status === 'finished' ? other.card.time - card.time : card.distance - other.card.distance;
  return (ranks || lead || other.index - index) > 0;
}

/** Up to eight craft that race each other from the grid, a fixed tick at a time. It does not follow edits of the track. */
export class Field {
  /** In the order of the grid. */
  readonly racers: readonly Racer[];
  /** The leader first, and those who are out last. */
  readonly order: Racer[];
  readonly laps: number;
  tick = 0;
  private readonly contacts: Contacts;

  constructor(
    readonly track: Track,
    conditions: Conditions,
    entrants: readonly Entrant[],
    laps: number,
  ) {
    checkFlyable(track);
    const { slots } = gridOf(track);
    if (slots.length < entrants.length)
      throw new InputError(
        `the lap is too short for a race of ${entrants.length}: its grid has room for ${slots.length}`,
      );
    const shared = conditionsOf(conditions, track.layout);
    this.laps = track.lap.closed ? laps : 1;
    this.racers = entrants.map((entrant, i) => new Racer(track, shared, entrant, i, slots[i], this.laps));
    this.order = [...this.racers];
    this.contacts = new Contacts(this.racers);
  }

  get conditions(): Conditions {
    return this.racers[0].sim.conditions;
  }

  get time(): number {
    return this.tick * TICK;
  }

  /** Whether nobody is still racing. It can be stepped on, for those who have finished to fly on. */
  get over(): boolean {
    for (let i = 0; i < this.racers.length; i++) if (this.racers[i].racing) return false;
    return true;
  }

  retune(conditions: Conditions): void {
    for (const { sim } of this.racers) sim.retune(conditions);
  }

  /** With each craft's controls, in the order of the grid. */
  step(controls: readonly Readonly<Controls>[]): void {
    const { racers } = this;
    this.contacts.solve(this.tick);
    for (let i = 0; i < racers.length; i++) racers[i].step(controls[i], this.tick);
    this.tick++;
    this.rank();
  }

  placings(): Placing[] {
    return this.order.map(({ index, entrant, card, sim }, i) => {
      const { status, energy, pitStops, contacts, wallHits, respawns, pads } = card;
      const finished = status === 'finished';
      const time = finished ? card.time : null;
      const timed = sim.lapTimes.slice(0, card.lapsTimed);
      const bestLap = timed.length > 0 ? Math.min(...timed) : sim.ended ? time : null;
      const counts = { energy, pitStops, contacts, wallHits, respawns, pads };
      return { place: i + 1, slot: index + 1, skill: entrant, status, finished, time, bestLap, ...counts };
    });
  }

  snapshot(): FieldSnapshot {
    return { tick: this.tick, racers: this.racers.map((racer) => racer.snapshot()) };
  }

  /** The conditions stay as they are. */
  restore({ tick, racers }: FieldSnapshot): void {
    this.tick = tick;
    for (const racer of this.racers) racer.restore(racers[racer.index]);
    this.rank();
  }

  /** Of each craft's flight and of how its race stands. Counts are left out, so that a new one leaves old hashes alone. */
  hash(): string {
    const standings = this.racers.map(({ sim, card }) => [
      sim.hashAsFlown(),
      card.status,
      card.time,
      card.energy,
    ]);
    return hashValues([this.tick, standings], undefined);
  }

  /** By insertion, since a tick seldom changes the order. */
  private rank(): void {
    const { order } = this;
    for (let i = 1; i < order.length; i++) {
      const racer = order[i];
      let at = i;
      for (; at > 0 && isAhead(racer, order[at - 1]); at--) order[at] = order[at - 1];
      order[at] = racer;
    }
  }
}
