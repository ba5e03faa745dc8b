import type { RouteId } from '../layout/layout.ts';
import type { Controls } from '../sim/controls.ts';
import { Autopilot } from '../sim/drivers/autopilot.ts';
import type { RaceReplay } from '../sim/field/race-replay.ts';
import { arrivalAt } from '../sim/race/race.ts';
import { Playback, Recorder, type Replay } from '../sim/replay/replay.ts';
import type { Snapshot } from '../sim/replay/snapshot.ts';
import { type Conditions, Simulation } from '../sim/simulation.ts';
import { LONGEST_RUN } from '../sim/tick.ts';
import type { Place } from '../track/span.ts';
import type { Track } from '../track/track.ts';
import { Checkpoints } from './checkpoints.ts';

export type Recording = Replay | RaceReplay;

/** A time trial or a race, live or replayed. */
export interface Run {
  readonly ticks: number;
  readonly done: boolean;
  replay(): Recording;
}

/** A flight by the player or the autopilot, recorded as it goes. */
export class LiveRun implements Run {
  readonly sim: Simulation;
  private readonly recorder: Recorder;
  private readonly checkpoints: Checkpoints<Snapshot>;
  private pilot: Autopilot | null = null;

  /** From the line, or from a place at the speed with which the class would arrive there. `via` is for the autopilot. */
  constructor(
    track: Track,
    from: Place | null,
    private readonly via?: RouteId,
    conditions: Conditions = track.layout,
  ) {
    this.sim = new Simulation(track, conditions);
    if (from) this.sim.start(arrivalAt(track, conditions, from));
    this.recorder = new Recorder(this.sim);
    this.checkpoints = new Checkpoints(this.sim);
  }

  get ticks(): number {
    return this.sim.tally.ticks;
  }

  /** A longer run could not be read back as a replay. */
  get done(): boolean {
    return this.sim.ended || this.sim.time >= LONGEST_RUN;
  }

  /** With no controls, the autopilot flies. */
  step(controls: Readonly<Controls> | null): void {
    if (controls) this.pilot = null;
    this.recorder.step(controls ?? this.askPilot());
    this.checkpoints.note(this.ticks);
  }

  /** Goes back to `tick` or a little before it, as far as the checkpoints reach. */
  rewind(tick: number): void {
    this.recorder.rewind(this.checkpoints.backTo(tick));
    this.pilot = null;
  }

  replay(): Replay {
    return { ...this.recorder.replay(), layout: this.recorder.layout };
  }

  private askPilot(): Readonly<Controls> {
    this.pilot ??= new Autopilot(this.sim, this.via);
    return this.pilot.drive();
  }
}

/** A replay that is being watched. */
export class WatchedRun implements Run {
  private playback: Playback;

  constructor(
    private readonly track: Track,
    private readonly recording: Replay,
  ) {
    this.playback = new Playback(track, recording);
  }

  get sim(): Simulation {
    return this.playback.sim;
  }

  get ticks(): number {
    return this.sim.tally.ticks;
  }

  get done(): boolean {
    return this.playback.done;
  }

  step(): void {
    this.playback.step();
  }

  /** Runs are repeatable and quick, so it is simply flown again as far as `tick`. */
  rewind(tick: number): void {
    this.playback = new Playback(this.track, this.recording);
    while (this.ticks < tick && !this.done) this.step();
  }

  replay(): Replay {
    return this.recording;
  }
}
