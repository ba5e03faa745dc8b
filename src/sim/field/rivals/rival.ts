import type { Controls } from '../../controls.ts';
import type { Driver } from '../../drivers/driver.ts';
import { Player } from '../../drivers/players/player.ts';
import type { Identity } from '../../drivers/players/skills.ts';
import type { Field } from '../field.ts';
import type { Racer } from '../racer.ts';

/** One of the crowd's players in a race. */
export class Rival implements Driver {
  private readonly player: Player;

  constructor(_field: Field, racer: Racer, identity: Identity) {
    this.player = new Player(racer.sim, identity);
  }

  drive(): Readonly<Controls> {
    return this.player.drive();
  }

  /** Lets someone else fly this tick. */
  handOver(controls: Readonly<Controls>): Readonly<Controls> {
    return controls;
  }
}
