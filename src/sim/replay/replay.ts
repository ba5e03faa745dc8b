import type { Layout } from '../../layout/layout.ts';
import type { Track } from '../../track/track.ts';
import type { Controls } from '../controls.ts';
import { Simulation } from '../simulation.ts';
import { CORRECTION_KINDS } from './corrections.ts';
import { layoutHash } from './hash.ts';
import type { Snapshot } from './snapshot.ts';
import { InputReader, InputTape, type Retuning, RetuningReader, RetuningTape, ROW_SIZE } from './tapes.ts';

export { type Retuning, ROW_SIZE };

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

/** Steps a simulation, and keeps what it needs for a replay. A new start, or an edited track, needs a new one. */
export class Recorder {
  private readonly first: Layout;
  private readonly start: Snapshot;
  private readonly inputs = new InputTape();
  private readonly retunings: RetuningTape;

  constructor(private readonly sim: Simulation) {
    this.first = sim.track.layout;
    this.start = sim.snapshot();
    this.retunings = new RetuningTape(sim.conditions);
  }

  /** The track that was flown, with the settings and zones as they were left. */
  get layout(): Layout {
    return { ...this.first, ...this.sim.conditions };
  }

  step(controls: Readonly<Controls>): void {
    const { sim, inputs } = this;
    this.retunings.note(sim.conditions, inputs.ticks);
    sim.step(controls);
    inputs.add(sim.flight.controls);
  }

  /** Restores a snapshot taken during this recording, and forgets what came after it. */
  rewind(snapshot: Snapshot): void {
    for (const tape of [this.inputs, this.retunings])
      tape.cutTo(Math.max(0, snapshot.tick - this.start.tick));
    this.sim.restore(snapshot);
  }

  /** The run so far, whatever has been edited since its last tick. */
  replay(): Replay {
    this.retunings.note(this.sim.conditions, this.inputs.ticks);
    return {
      layoutHash: layoutHash(this.layout),
      start: this.start,
      conditions: [...this.retunings.retunings],
      inputs: [...this.inputs.rows],
      hash: this.sim.hashAsFlown(),
      corrections: CORRECTION_KINDS,
    };
  }
}

/** Flies a replay again, a tick at a time. On a layout that has changed, the same inputs fly another run. */
export class Playback {
  readonly sim: Simulation;
  /** Those of the last tick. */
  readonly controls: Controls;
  private readonly inputs: InputReader;
  private readonly retunings: RetuningReader;

  constructor(
    track: Track,
    private readonly replay: Replay,
  ) {
    this.inputs = new InputReader(replay.inputs);
    this.retunings = new RetuningReader(replay.conditions);
    this.controls = this.inputs.controls;
    this.sim = new Simulation(track, this.retunings.next());
    this.sim.restore(replay.start);
  }

  get done(): boolean {
    return this.inputs.done;
  }

  step(): void {
    if (this.done) return;
    const { sim, inputs, retunings } = this;
    if (retunings.isDue(sim.tally.ticks - this.replay.start.tick)) sim.retune(retunings.next());
    inputs.next();
    sim.step(inputs.controls);
  }
}
