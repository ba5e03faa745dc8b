import type { RouteId } from '../layout/layout.ts';
import type { Controls } from '../sim/controls.ts';
import { Autopilot } from '../sim/drivers/autopilot.ts';
import { arrivalAt } from '../sim/race/race.ts';
import { Playback, Recorder, type Replay } from '../sim/replay/replay.ts';
import type { Snapshot } from '../sim/replay/snapshot.ts';
import { type Conditions, Simulation } from '../sim/simulation.ts';
import { LONGEST_RUN, TICK_RATE } from '../sim/tick.ts';
import type { Place } from '../track/span.ts';
import type { Track } from '../track/track.ts';

/** Rewinding goes to one of these states: one a second, for the last minute. */
const CHECKPOINT_TICKS = TICK_RATE;
const MOST_CHECKPOINTS = 60;

/** A flight by the player or the autopilot, recorded as it goes. */
export class LiveRun {
  readonly sim: Simulation;
  private readonly recorder: Recorder;
  private checkpoints: Snapshot[];
  private pilot: Autopilot | null = null;

  /** From the grid, or from a place at the speed with which the class would arrive there. `via` is for the autopilot. */
  constructor(
    track: Track,
    from: Place | null,
    private readonly via?: RouteId,
    conditions: Conditions = track.layout,
  ) {
    this.sim = new Simulation(track, conditions);
    if (from) this.sim.start(arrivalAt(track, conditions, from));
    this.recorder = new Recorder(this.sim);
    this.checkpoints = [this.sim.snapshot()];
  }

  /** A longer run could not be read back as a replay. */
  get done(): boolean {
    return this.sim.ended || this.sim.time >= LONGEST_RUN;
  }

  /** With no controls, the autopilot flies. */
  step(controls: Readonly<Controls> | null): void {
    const { sim, checkpoints } = this;
    if (controls) this.pilot = null;
    this.recorder.step(controls ?? this.askPilot());
    if (sim.tally.ticks % CHECKPOINT_TICKS !== 0) return;
    if (checkpoints.push(sim.snapshot()) > MOST_CHECKPOINTS) checkpoints.shift();
  }

  /** Goes back to `tick` or a little before it, as far as the checkpoints reach. */
  rewind(tick: number): void {
    this.checkpoints = this.checkpoints.filter((checkpoint, index) => index === 0 || checkpoint.tick <= tick);
    this.recorder.rewind(this.checkpoints[this.checkpoints.length - 1]);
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
export class WatchedRun {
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

  get done(): boolean {
    return this.playback.done;
  }

  step(): void {
    this.playback.step();
  }

  /** Runs are repeatable and quick, so it is simply flown again as far as `tick`. */
  rewind(tick: number): void {
    this.playback = new Playback(this.track, this.recording);
    while (this.sim.tally.ticks < tick && !this.done) this.step();
  }

  replay(): Replay {
    return this.recording;
  }
}
