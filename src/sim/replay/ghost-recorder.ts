import { createDrawnPose, leanPose } from '../craft/drawn-pose.ts';
import { createPose } from '../craft/pose.ts';
import type { Simulation } from '../simulation.ts';
import { TICK_RATE } from '../tick.ts';
import { ROW, ROW_SIZE } from './ghost.ts';

/** Room for two minutes, so that an ordinary lap allocates nothing. */
const FIRST_TICKS = 120 * TICK_RATE;

/** Notes the craft's poses over a lap. */
export class GhostRecorder {
  private rows: Float32Array;
  private length = 0;
  private relocations = 0;
  private readonly pose = createPose();
  private readonly drawn = createDrawnPose();

  constructor(private readonly ticksARow = 4) {
    this.rows = new Float32Array(Math.ceil(FIRST_TICKS / ticksARow) * ROW_SIZE);
  }

  get rowCount(): number {
    return this.length / ROW_SIZE;
  }

  /** Call it as a lap begins. */
  begin(sim: Simulation): void {
    this.length = 0;
    this.relocations = sim.relocations;
    this.add(sim, sim.lapTime ?? sim.time, sim.distance);
  }

  /** Call it after every other tick of the lap. */
  observe(sim: Simulation): void {
    if (sim.tally.ticks % this.ticksARow === 0) this.add(sim, sim.lapTime ?? sim.time, sim.distance);
  }

  /** Call it on the tick that completes the lap, in which the craft may have gone a little past the line. */
  finish(sim: Simulation, lapTime: number): Float32Array {
    const { closed, length } = sim.track.lap;
    const beyond = sim.lapTime ?? 0;
    this.add(sim, lapTime + beyond, length + (closed ? sim.distance : beyond * sim.speed));
    return this.rowsSoFar();
  }

  rowsSoFar(): Float32Array {
    return this.rows.slice(0, this.length);
  }

  private add(sim: Simulation, time: number, distance: number): void {
    const at = this.length;
    if (at === this.rows.length) {
      const larger = new Float32Array(2 * at);
      larger.set(this.rows);
      this.rows = larger;
    }
    const { rows, drawn } = this;
    leanPose(sim.pose(1, this.pose), drawn);
    rows[at + ROW.TIME] = time;
    rows[at + ROW.DISTANCE] = at > 0 ? Math.max(distance, rows[at - ROW_SIZE + ROW.DISTANCE]) : distance;
    rows.set(drawn.position, at + ROW.POSITION);
    rows.set(drawn.forward, at + ROW.FORWARD);
    rows.set(drawn.up, at + ROW.UP);
    rows[at + ROW.CUT] = Number(sim.relocations !== this.relocations);
    this.relocations = sim.relocations;
    this.length += ROW_SIZE;
  }
}
