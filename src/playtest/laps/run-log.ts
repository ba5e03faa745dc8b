import type { RouteId } from '../../layout/layout.ts';
import type { Controls } from '../../sim/controls.ts';
import { EVENT } from '../../sim/events.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { nodesApart } from '../../track/checks/places.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Track } from '../../track/track.ts';
import { doubledLanding } from '../causes/blame.ts';
import { type Loss, LossLog } from '../causes/loss-log.ts';
import { JumpLog } from '../jumps/jump-log.ts';
import type { JumpReport } from '../jumps/jump-report.ts';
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
  private readonly jumps: JumpLog;
  private readonly excused: Failure[] = [];
  private readonly losses: LossLog;
  private recorder: TraceRecorder | null = null;
  private recording: boolean;

  constructor(
    private readonly track: Track,
    private readonly detailed: boolean,
    via?: RouteId,
  ) {
    this.jumps = new JumpLog(track, detailed, via);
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
    this.note(atJump, loss);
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
    this.note(this.jumps.finish(), stalled ? this.losses.stall() : null);
  }

  /** Each jump's flights. One that is excused stays in the report, but is not what lost the craft. */
  jumpReports(): JumpReport[] {
    return this.jumps.reports().map(({ site, flight }) => {
      const excused = this.excused.some((failure) => nodesApart(this.track.layout, failure, site) === 0);
      return { site, flight: flight && excused ? { ...flight, blamed: false } : flight };
    });
  }

  private note(atJump: Failure | null, loss: Loss | null): void {
    const landing = atJump && loss && doubledLanding(this.track, atJump);
    if (landing) {
      this.excused.push(atJump);
      this.mishaps.push({ loss: { ...loss, place: landing } });
    } else if (atJump) this.mishaps.push({ atJump });
    else if (loss) this.mishaps.push({ loss });
  }

  private mark(mark: Mark): void {
    if (this.marks.length < MOST_MARKS) this.marks.push(mark);
  }
}
