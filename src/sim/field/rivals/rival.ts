import { type Controls, HANDS_OFF } from '../../controls.ts';
import type { Driver } from '../../drivers/driver.ts';
import { GLANCE_TICKS } from '../../drivers/players/glance.ts';
import { Player } from '../../drivers/players/player.ts';
import type { Identity } from '../../drivers/players/skills.ts';
import type { Field } from '../field.ts';
import type { Racer } from '../racer.ts';
import { PitStops } from './pit-stops.ts';
import { Traffic } from './traffic.ts';

/** One of the crowd's players in a race, where there are other craft to mind and energy to keep. */
export class Rival implements Driver {
  private readonly player: Player;
  private readonly traffic: Traffic;
  private readonly stops: PitStops;
  /** Seconds after the start. One who knows the track goes with the countdown, and the rest when they see it end. */
  private readonly away: number;
  private ticks = 0;

  constructor(
    private readonly field: Field,
    racer: Racer,
    identity: Identity,
  ) {
    this.player = new Player(racer.sim, identity);
    const { traits } = this.player;
    this.traffic = new Traffic(field, racer, traits);
    this.stops = new PitStops(field, racer);
    this.away = traits.delay * (1 - traits.knowledge);
  }

  drive(): Readonly<Controls> {
    if (this.field.time < this.away) return HANDS_OFF;
    if (this.ticks++ % GLANCE_TICKS === 0) this.review();
    return this.player.drive();
  }

  private review(): void {
    const { player, traffic, stops } = this;
    const { orders } = player;
    stops.review();
    traffic.review(orders);
    player.aimFor(stops.via);
    // There is one way into a pit, and its drivers queue.
    if (stops.pit) orders.lane = 0;
    orders.speed = Math.min(orders.speed, stops.speed);
  }
}
