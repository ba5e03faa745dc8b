import type { Layout } from '../../layout/layout.ts';
import type { Track } from '../../track/track.ts';
import { CONTROL_NAMES, CONTROL_STEPS, type Controls, createControls } from '../controls.ts';
import { type Conditions, Simulation } from '../simulation.ts';
import { CORRECTION_KINDS } from './corrections.ts';
import { layoutHash } from './hash.ts';
import type { Snapshot } from './snapshot.ts';

/** The conditions from a tick on. Ticks count from the replay's start. */
export interface Retuning extends Conditions {
  readonly tick: number;
}

/** A run, as all that is needed to fly it again. */
export interface Replay {
  /** Of the track that was flown, with the zones as they were left. */
  readonly layoutHash: string;
  readonly start: Snapshot;
  /** The first is at tick 0. */
  readonly conditions: readonly Retuning[];
  /** Rows of ROW_SIZE whole numbers: a count of ticks, then the controls held for them, in thousandths. */
  readonly inputs: readonly number[];
  /** The simulation's hash after the last tick. */
  readonly hash: string;
  /** The kinds of correction that it was flown with. The first release's replays have none. */
  readonly corrections?: readonly string[];
  /** What `layoutHash` is of, for someone who lacks it. The first release's replays have none. */
  readonly layout?: Layout;
}

export const ROW_SIZE = 1 + CONTROL_NAMES.length;

/** Steps a simulation, and keeps what it needs for a replay. A new start, or an edited track, needs a new one. */
export class Recorder {
  private readonly first: Layout;
  private readonly start: Snapshot;
  private readonly inputs: number[] = [];
  private conditions: Retuning[];
  private ticks = 0;

  constructor(private readonly sim: Simulation) {
    this.first = sim.track.layout;
    this.start = sim.snapshot();
    this.conditions = [{ ...sim.conditions, tick: 0 }];
  }

  /** The track that was flown, with the settings and zones as they were left. */
  get layout(): Layout {
    return { ...this.first, ...this.sim.conditions };
  }

  step(controls: Readonly<Controls>): void {
    const { sim, inputs } = this;
    this.noteConditions();
    sim.step(controls);
    this.ticks++;
    const last = inputs.length - ROW_SIZE;
    let same = last >= 0;
    for (let i = 0; i < CONTROL_NAMES.length; i++) same &&= inputs[last + 1 + i] === this.stepsOf(i);
    if (same) inputs[last]++;
    else {
      inputs.push(1);
      for (let i = 0; i < CONTROL_NAMES.length; i++) inputs.push(this.stepsOf(i));
    }
  }

  /** Restores a snapshot taken during this recording, and forgets what came after it. */
  rewind(snapshot: Snapshot): void {
    const { inputs } = this;
    const ticks = Math.max(0, snapshot.tick - this.start.tick);
    while (this.ticks > ticks) {
      const last = inputs.length - ROW_SIZE;
      const dropped = Math.min(inputs[last], this.ticks - ticks);
      this.ticks -= dropped;
      inputs[last] -= dropped;
      if (inputs[last] === 0) inputs.length = last;
    }
    this.conditions = this.conditions.filter(({ tick }) => tick <= ticks);
    this.sim.restore(snapshot);
  }

  /** The run so far, whatever has been edited since its last tick. */
  replay(): Replay {
    this.noteConditions();
    return {
      layoutHash: layoutHash(this.layout),
      start: this.start,
      conditions: [...this.conditions],
      inputs: [...this.inputs],
      hash: this.sim.hashAsFlown(),
      corrections: CORRECTION_KINDS,
    };
  }

  private stepsOf(control: number): number {
    return Math.round(this.sim.flight.controls[CONTROL_NAMES[control]] * CONTROL_STEPS);
  }

  private noteConditions(): void {
    const { play, zones } = this.sim.conditions;
    const last = this.conditions[this.conditions.length - 1];
    if (play === last.play && zones === last.zones) return;
    if (last.tick === this.ticks) this.conditions.pop();
    this.conditions.push({ play, zones, tick: this.ticks });
  }
}

/** Flies a replay again, a tick at a time. On a layout that has changed, the same inputs fly another run. */
export class Playback {
  readonly sim: Simulation;
  /** Those of the last tick. */
  readonly controls = createControls();
  private row = 0;
  private ticksInRow = 0;
  private nextConditions = 1;

  constructor(
    track: Track,
    private readonly replay: Replay,
  ) {
    this.sim = new Simulation(track, replay.conditions[0]);
    this.sim.restore(replay.start);
  }

  get done(): boolean {
    return this.row >= this.replay.inputs.length;
  }

  step(): void {
    if (this.done) return;
    const { sim, controls } = this;
    const { inputs, conditions, start } = this.replay;
    if (conditions[this.nextConditions]?.tick <= sim.tally.ticks - start.tick) {
      sim.retune(conditions[this.nextConditions++]);
    }
    for (let i = 0; i < CONTROL_NAMES.length; i++)
      controls[CONTROL_NAMES[i]] = inputs[this.row + 1 + i] / CONTROL_STEPS;
    sim.step(controls);
    if (++this.ticksInRow < inputs[this.row]) return;
    this.row += ROW_SIZE;
    this.ticksInRow = 0;
  }
}
