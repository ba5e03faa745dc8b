import type { Layout } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import { addRunUp, type Trace, TraceRecorder } from '../../playtest/laps/trace.ts';
import type { Controls } from '../../sim/controls.ts';
import { EVENT } from '../../sim/events.ts';
import type { Simulation } from '../../sim/simulation.ts';

export interface PlayerLap {
  readonly trace: Trace;
  readonly speedClass: SpeedClass;
  /** As it was flown. */
  readonly layout: Layout;
  /** Of a flight across the line, how many of the trace's last samples came before it. */
  readonly runUp: number;
}

/** Traces the player's flying, lap by lap. */
export class PlayerLaps {
  /** The last whole lap of the last visit to play mode, or else as much of one as was flown. */
  latest: PlayerLap | null = null;
  private recorder: TraceRecorder | null = null;
  private sim: Simulation | null = null;
  private layout: Layout | null = null;
  private hasWholeLap = false;
  /** The part of a lap that led up to the one being traced. */
  private runUp: Trace | null = null;

  /** Call after every tick that the player flies. */
  watch(sim: Simulation, controls: Readonly<Controls>): void {
    if (sim !== this.sim || sim.tally.ticks === 1) {
      this.keep(false);
      this.sim = sim;
    }
    if (sim.ended && !this.recorder) return;
    this.layout = sim.track.layout;
    this.recorder ??= new TraceRecorder(sim);
    const { trace } = this.recorder;
    if (!this.recorder.observe(sim, controls)) return;
    this.keep((sim.events & EVENT.LAP) !== 0);
    this.runUp = trace;
  }

  /** Call on leaving play mode. */
  finish(): void {
    this.keep(false);
    this.sim = null;
    this.hasWholeLap = false;
  }

  private keep(whole: boolean): void {
    const { recorder, sim, layout, runUp } = this;
    this.recorder = this.runUp = null;
    if (!recorder || !sim || !layout || (this.hasWholeLap && !whole)) return;
    if (recorder.trace.channels.time.filter(Number.isFinite).length < 2) return;
    const { trace } = recorder;
    const { speedClass } = sim.conditions.play;
    this.latest = { trace, speedClass, layout, runUp: runUp && !whole ? addRunUp(trace, runUp) : 0 };
    this.hasWholeLap = whole;
  }
}
