import type { Controls } from '../../sim/controls.ts';
import { EVENT } from '../../sim/events.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Track } from '../../track/track.ts';
import { type Loss, LossLog } from '../causes/loss-log.ts';
import { JumpLog } from '../jumps/jump-log.ts';
import type { Failure, Mark } from '../reports.ts';
import { type Trace, TraceRecorder } from './trace.ts';

const MOST_MARKS = 100;

/** A failure at a jump comes explained. */
export type Mishap = { readonly atJump: Failure } | { readonly loss: Loss };

/** Notes, tick by tick, where a run goes wrong. */
export class RunLog {
  readonly marks: Mark[] = [];
  /** In the order in which they came. */
  readonly mishaps: Mishap[] = [];
  readonly jumps: JumpLog;
  private readonly losses: LossLog;
  private recorder: TraceRecorder | null = null;
  private recording: boolean;

  constructor(
    track: Track,
    private readonly detailed: boolean,
  ) {
    this.jumps = new JumpLog(track, detailed);
    this.losses = new LossLog(track.lap.legs[0].span);
    this.recording = detailed;
  }

  get trace(): Trace | null {
    return this.recorder?.trace ?? null;
  }

  observe(sim: Simulation, controls: Readonly<Controls>): void {
    const atJump = this.jumps.observe(sim);
    const loss = this.losses.observe(sim);
    if (sim.events & EVENT.WALL_HIT) {
      this.mark({ kind: 'wall-hit', position: sim.contact.position.toArray(), distance: sim.distance });
    }
    if (loss)
      this.mark({ kind: 'respawn', position: ringValue(loss.place, RING.CENTRE), distance: loss.distance });
    if (atJump) this.mishaps.push({ atJump });
    else if (loss) this.mishaps.push({ loss });
    if (!this.recording) return;
    this.recorder ??= new TraceRecorder(sim);
    this.recording = !this.recorder.observe(sim, controls);
  }

  /** Forgets the marks and the trace of a lap that was only a run-up. */
  beginAgain(): void {
    this.marks.length = 0;
    this.recorder = null;
    this.recording = this.detailed;
  }

  /** `stalled` says that the run was given up. */
  end(stalled: boolean): void {
    const atJump = this.jumps.finish();
    if (atJump) this.mishaps.push({ atJump });
    else if (stalled) this.mishaps.push({ loss: this.losses.stall() });
  }

  private mark(mark: Mark): void {
    if (this.marks.length < MOST_MARKS) this.marks.push(mark);
  }
}
