import type { Track } from '../../track/track.ts';
import { type Controls, createControls } from '../controls.ts';
import type { Conditions } from '../simulation.ts';
import { LONGEST_RUN } from '../tick.ts';
import { entrantsOf, type RaceOrder } from './entrants.ts';
import { Field, type FieldSnapshot } from './field.ts';
import { RaceRecorder, type RaceReplay } from './race-replay.ts';
import type { Racer } from './racer.ts';
import { Rival } from './rivals/rival.ts';

const HANDS_OFF: Readonly<Controls> = createControls();

/** A field with its drivers, recorded as it goes. */
export class Race {
  readonly field: Field;
  /** The person's craft, if there is one. */
  readonly person: Racer | undefined;
  private readonly recorder: RaceRecorder;
  private drivers: Rival[];
  private readonly controls: Readonly<Controls>[];

  constructor(
    track: Track,
    conditions: Conditions,
    readonly order: RaceOrder,
  ) {
    this.field = new Field(track, conditions, entrantsOf(order), order.laps);
    this.person = this.field.racers.find(({ entrant }) => entrant === 'person');
    this.recorder = new RaceRecorder(this.field);
    this.drivers = this.seatDrivers();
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
      if (own && racer === person && racer.racing) controls[i] = drivers[i].handOver(own);
      else controls[i] = racer.moving ? drivers[i].drive() : HANDS_OFF;
    }
    this.recorder.step(controls);
  }

  /** Goes back to one of the field's own snapshots. The drivers look afresh, so they will not do quite as they did. */
  rewind(snapshot: FieldSnapshot): void {
    this.recorder.rewind(snapshot);
    this.drivers = this.seatDrivers();
  }

  replay(): RaceReplay {
    return this.recorder.replay();
  }

  private seatDrivers(): Rival[] {
    const { field, order } = this;
    return field.racers.map((racer) => {
      const skill = racer.entrant === 'person' ? 'expert' : racer.entrant;
      return new Rival(field, racer, { skill, seed: order.seed, number: racer.index });
    });
  }
}
