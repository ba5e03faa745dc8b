import type { Track } from '../../track/track.ts';
import { type Controls, HANDS_OFF } from '../controls.ts';
import type { Conditions } from '../simulation.ts';
import { LONGEST_RUN } from '../tick.ts';
import { entrantsOf, type RaceOrder } from './entrants.ts';
import { Field, type FieldSnapshot } from './field.ts';
import { RaceRecorder, type RaceReplay } from './race-replay.ts';
import type { Racer } from './racer.ts';
import { Rival } from './rivals/rival.ts';

/** A field with its drivers, recorded as it goes. */
export class Race {
  readonly field: Field;
  /** The person's craft, if there is one. */
  readonly person: Racer | undefined;
  private readonly recorder: RaceRecorder;
  /** Each is made when it is first asked, from where its craft then is. */
  private readonly drivers: (Rival | null)[];
  private readonly controls: Readonly<Controls>[];

  constructor(
    track: Track,
    conditions: Conditions,
    readonly order: RaceOrder,
  ) {
    this.field = new Field(track, conditions, entrantsOf(order), order.laps);
    this.person = this.field.racers.find(({ entrant }) => entrant === 'person');
    this.recorder = new RaceRecorder(this.field);
    this.drivers = this.field.racers.map(() => null);
    this.controls = this.field.racers.map(() => HANDS_OFF);
  }

  /** Whether nobody is still racing, or it has lasted as long as a replay may. */
  get done(): boolean {
    return this.field.over || this.field.time >= LONGEST_RUN;
  }

  /** An expert flies the person's craft when it is given no controls, and once it has finished. */
  step(own?: Readonly<Controls> | null): void {
    const { field, drivers, controls, person } = this;
    for (let i = 0; i < drivers.length; i++) {
      const racer = field.racers[i];
      if (own && racer === person && racer.racing) {
        controls[i] = own;
        drivers[i] = null;
      } else controls[i] = racer.moving ? this.driverOf(racer).drive() : HANDS_OFF;
    }
    this.recorder.step(controls);
  }

  /** Goes back to one of the field's own snapshots. The drivers look afresh, so they will not do quite as they did. */
  rewind(snapshot: FieldSnapshot): void {
    this.recorder.rewind(snapshot);
    this.drivers.fill(null);
  }

  replay(): RaceReplay {
    return this.recorder.replay();
  }

  private driverOf(racer: Racer): Rival {
    const { entrant, index } = racer;
    const skill = entrant === 'person' ? 'expert' : entrant;
    this.drivers[index] ??= new Rival(this.field, racer, { skill, seed: this.order.seed, number: index });
    return this.drivers[index];
  }
}
