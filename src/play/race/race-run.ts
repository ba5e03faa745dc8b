import type { Controls } from '../../sim/controls.ts';
import type { RaceOrder } from '../../sim/field/entrants.ts';
import type { Field, FieldSnapshot } from '../../sim/field/field.ts';
import { Race } from '../../sim/field/race.ts';
import { RacePlayback, type RaceReplay } from '../../sim/field/race-replay.ts';
import type { Conditions } from '../../sim/simulation.ts';
import type { Track } from '../../track/track.ts';
import { Checkpoints } from '../checkpoints.ts';
import type { Run } from '../run.ts';

export interface RaceRun extends Run {
  readonly field: Field;
  /** With no controls, a model flies the person's craft. */
  step(own: Readonly<Controls> | null): void;
  /** Goes back that many ticks, or a little more. */
  rewind(ticks: number): void;
  replay(): RaceReplay;
}

/** A race that is recorded as it goes. */
export class LiveRace implements RaceRun {
  readonly field: Field;
  private readonly race: Race;
  private readonly checkpoints: Checkpoints<FieldSnapshot>;

  constructor(track: Track, conditions: Conditions, order: RaceOrder) {
    this.race = new Race(track, conditions, order);
    this.field = this.race.field;
    this.checkpoints = new Checkpoints(this.field);
  }

  get ticks(): number {
    return this.field.tick;
  }

  get done(): boolean {
    return this.race.done;
  }

  step(own: Readonly<Controls> | null): void {
    const { race } = this;
    race.step(own);
    if (race.person?.racing !== false) this.checkpoints.note(this.ticks);
  }

  /** From the end of the person's own race, however long the others have flown since. */
  rewind(ticks: number): void {
    const { race } = this;
    race.rewind(this.checkpoints.backTo((race.person?.card.ticks ?? this.ticks) - ticks));
  }

  replay(): RaceReplay {
    return this.race.replay();
  }
}

/** A race's replay that is being watched. */
export class WatchedRace implements RaceRun {
  readonly field: Field;
  private readonly playback: RacePlayback;
  private readonly start: FieldSnapshot;
  private checkpoints: Checkpoints<FieldSnapshot>;

  constructor(
    track: Track,
    private readonly recording: RaceReplay,
  ) {
    this.playback = new RacePlayback(track, recording);
    this.field = this.playback.field;
    this.start = this.field.snapshot();
    this.checkpoints = new Checkpoints(this.field);
  }

  get ticks(): number {
    return this.field.tick;
  }

  get done(): boolean {
    return this.playback.done;
  }

  step(): void {
    this.playback.step();
    this.checkpoints.note(this.ticks);
  }

  /** Where the checkpoints do not reach, it is flown again from the start. */
  rewind(ticks: number): void {
    const tick = Math.max(0, this.ticks - ticks);
    const checkpoint = this.checkpoints.backTo(tick);
    if (checkpoint.tick <= tick) {
      this.playback.rewind(checkpoint);
      return;
    }
    this.playback.rewind(this.start);
    this.checkpoints = new Checkpoints(this.field);
    while (this.ticks < tick) this.step();
  }

  replay(): RaceReplay {
    return this.recording;
  }
}
