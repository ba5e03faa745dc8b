// A frame may hold many ticks or none. This keeps what they brought until it has been sounded.
import { Vec3 } from 'cannon-es';
import { EVENT } from '../../sim/events.ts';
import type { Field } from '../../sim/field/field.ts';
import type { Racer } from '../../sim/field/racer.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { TICK_RATE } from '../../sim/tick.ts';

import { LOW_ENERGY } from '../wording.ts';
import { loudnessAt } from './ears.ts';

export type Signal = 'count' | 'go' | 'pad' | 'lap' | 'finish' | 'out' | 'low' | 'warp';
export type KnockKind = 'wall' | 'craft' | 'floor';

/** The speed of a blow that is half as hard as any can be. */
const HALF_HARD = 8;
/** A craft that is already rubbing on something must strike it this fast to be heard again. */
const SECOND_BLOW = 3;
/** Ticks between warnings in a race. A time trial, which no want of energy ends, gets only the first. */
const WARNING_TICKS = 1.5 * TICK_RATE;

/** The loudest blow of one kind. */
export class Knock {
  /** From 0 to 1. The first sets its tone, and the second, which also allows for distance, its level. */
  hardness = 0;
  loudness = 0;
  /** When one was last sounded, by the context's clock. */
  soundedAt = -Infinity;
  /** From the listener. */
  readonly offset = new Vec3();

  constructor(readonly kind: KnockKind) {}

  consider(speed: number, point: Vec3, { craft }: Simulation): void {
    const hardness = Math.max(0, speed) / (Math.abs(speed) + HALF_HARD);
    const loudness = (0.2 + 0.8 * hardness) * loudnessAt(point.distanceTo(craft.position));
    if (loudness <= this.loudness) return;
    this.hardness = hardness;
    this.loudness = loudness;
    point.vsub(craft.position, this.offset);
  }
}

export class Happenings {
  /** In the order that they came. However many ticks there were, each is here once. */
  readonly signals: Signal[] = [];
  private readonly hit = new Knock('wall');
  private readonly contact = new Knock('craft');
  private readonly landing = new Knock('floor');
  readonly knocks = [this.hit, this.contact, this.landing];
  /** From the listener to the wall that it last rubbed. */
  readonly wall = new Vec3();
  /** The listener's events in the last tick, and in all those of this frame. */
  private latest = 0;
  private events = 0;
  private listener: Simulation | null = null;
  private ticks = 0;
  private wasLow = false;

  get scraping(): boolean {
    return (this.events & EVENT.SCRAPE) !== 0;
  }

  get recharging(): boolean {
    return (this.events & EVENT.RECHARGE) !== 0;
  }

  signal(signal: Signal): void {
    if (!this.signals.includes(signal)) this.signals.push(signal);
  }

  /** Call it after every tick. */
  observe(listener: Simulation, field?: Field): void {
    const own = field && racerOf(listener, field);
    const events = own ? own.events : listener.events;
    this.listener = listener;
    this.ticks = listener.tally.ticks;
    this.latest = events;
    this.events |= events;
    if (events & EVENT.SCRAPE) listener.contact.position.vsub(listener.craft.position, this.wall);
    if (events & EVENT.PAD) this.signal('pad');
    if (events & (EVENT.RESPAWN | EVENT.TELEPORT)) this.signal('warp');
    if (field && own) this.observeRace(own, field);
    else this.observeTrial(listener);
  }

  /** Call it before a frame is sounded. What a craft was doing before a rewind, or another craft was, has stopped. */
  follow(listener: Simulation): void {
    if (listener !== this.listener || listener.tally.ticks !== this.ticks) this.events = this.latest = 0;
  }

  /** Call it after a frame is sounded. A scrape goes on through frames that have no tick. */
  endFrame(): void {
    this.signals.length = 0;
    this.events = this.latest;
  }

  private observeTrial(sim: Simulation): void {
    const low = sim.tally.energy <= LOW_ENERGY;
    this.feel(sim, sim.events, sim);
    if (low && !this.wasLow) this.signal('low');
    this.wasLow = low;
    if (sim.events & EVENT.LINE && sim.ended) this.signal('finish');
    else if (sim.events & EVENT.LAP) this.signal('lap');
  }

  private observeRace({ sim, card, racing, events }: Racer, { racers, tick }: Field): void {
    for (let i = 0; i < racers.length; i++) {
      const { sim: flight, events: felt, touching, touch } = racers[i];
      this.feel(flight, felt, sim);
      if (touching && (touch.fresh || touch.speed > SECOND_BLOW))
        this.contact.consider(touch.speed, touch.position, sim);
    }
    const low = racing && card.energy <= LOW_ENERGY;
    if (low && !(events & EVENT.RECHARGE) && tick % WARNING_TICKS === 0) this.signal('low');
    if (tick === 1) this.signal('go');
    if (racing && events & EVENT.LAP) this.signal('lap');
    if (!racing && card.ticks === tick) this.signal(card.status === 'finished' ? 'finish' : 'out');
  }

  private feel({ contact, craft, flight }: Simulation, events: number, listener: Simulation): void {
    if (events & EVENT.WALL_HIT || (events & EVENT.SCRAPE && contact.speed > SECOND_BLOW))
      this.hit.consider(contact.speed, contact.position, listener);
    if (events & EVENT.LANDING)
      this.landing.consider(-craft.velocity.dot(flight.floor.normal), craft.position, listener);
  }
}

export function racerOf(sim: Simulation, { racers }: Field): Racer | undefined {
  for (let i = 0; i < racers.length; i++) if (racers[i].sim === sim) return racers[i];
  return undefined;
}
