// A flight, told by where on the lap things happened. Any stretch can then be read off it.
import { clamp, lerp, modulo } from '../../math/scalar.ts';
import type { Controls } from '../../sim/controls.ts';
import { courseOf } from '../../sim/course.ts';
import { EVENT } from '../../sim/events.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { TICK } from '../../sim/tick.ts';
import type { Lap } from '../../track/lap.ts';

/** Seconds at top speed. A craft that starts from rest is up to speed within that distance. */
const LAUNCH_TIME = 3;
/** A longer lap gets longer cells. */
const MOST_CELLS = 100_000;

const launchOf = ({ handling }: Simulation): number => LAUNCH_TIME * handling.topSpeed;

/** The lap in equal cells of about a unit. A cell's number runs on over the line, as a lap distance does. */
export class Cells {
  readonly count: number;
  readonly length: number;
  private readonly closed: boolean;

  constructor({ length, closed }: Lap) {
    this.count = Math.min(Math.ceil(length), MOST_CELLS);
    this.length = length / this.count;
    this.closed = closed;
  }

  at(distance: number): number {
    return Math.floor(distance / this.length);
  }

  /** Where a cell lies in an array of one lap. */
  indexOf(cell: number): number {
    return this.closed ? modulo(cell, this.count) : clamp(cell, 0, this.count - 1);
  }

  between(from: number, to: number): number[] {
    const [first, end] = [from, to]
      .map((distance) => Math.round(distance / this.length))
      .map((cell) => (this.closed ? cell : clamp(cell, 0, this.count)));
    return Array.from({ length: Math.max(0, end - first) }, (_, i) => this.indexOf(first + i));
  }
}

const isBraking = ({ thrust, leftBrake, rightBrake }: Readonly<Controls>) =>
  thrust < 0.5 || Math.min(leftBrake, rightBrake) > 0.25;

/**
 * Sums for each cell of the lap. A circuit is timed from the end of the launch, so its last lap must run on by as
 * much. What a fall costs, until the craft is up to speed again, is charged to where it fell.
 */
export class Splits {
  readonly cells: Cells;
  /** Of the passes that no start or respawn spoilt: how many, their time, least speed, and length spent braking. */
  readonly passes: Float64Array;
  readonly seconds: Float64Array;
  readonly speeds: Float64Array;
  readonly braking: Float64Array;
  /** Seconds, against `pace`. */
  readonly lost: Float64Array;
  readonly wallHits: Float64Array;
  readonly respawns: Float64Array;
  private readonly first: number;
  private readonly end: number;
  /** The furthest cell, when it was entered, and the least speed since. */
  private cell = 0;
  private enteredAt = 0;
  private leastSpeed = 0;
  private progress = 0;
  private fall = { cell: 0, feltUntil: 0 };

  /** `pace` has the seconds that each cell should take. */
  constructor(
    private readonly sim: Simulation,
    laps: number,
    private readonly pace?: Float64Array,
  ) {
    const { lap } = sim.track;
    this.cells = new Cells(lap);
    const create = (count: number) => Array.from({ length: count }, () => new Float64Array(this.cells.count));
    [this.passes, this.seconds, this.speeds, this.braking] = create(4);
    [this.lost, this.wallHits, this.respawns] = create(3);
    this.first = lap.closed ? this.cells.at(launchOf(sim)) : 0;
    this.end = this.first + laps * this.cells.count;
  }

  get complete(): boolean {
    return this.cell >= this.end;
  }

  /** The distance that the craft has reached, over all laps. */
  get furthest(): number {
    return this.cell * this.cells.length;
  }

  /** Whether some of a stretch, on whichever lap, lies in the launch. */
  awaits(from: number, to: number): boolean {
    return this.cells.between(from, to).some((cell) => cell < this.first);
  }

  /** Call it before `observe`, on each tick of the laps that count. What happens on another route is in no cell. */
  countMishaps(): void {
    const { sim, cells } = this;
    if (sim.events & EVENT.WALL_HIT && !this.isAstray())
      this.wallHits[cells.indexOf(cells.at(this.progress))]++;
    if (sim.events & EVENT.RESPAWN) this.respawns[cells.indexOf(this.cell)]++;
  }

  observe(controls: Readonly<Controls>): void {
    const { sim, cells } = this;
    const { progress, time } = sim;
    if (sim.events & EVENT.RESPAWN) this.resume();
    this.leastSpeed = Math.min(this.leastSpeed, sim.speed);
    const reached = sim.ended ? this.end : cells.at(progress);
    for (; this.cell < reached; this.cell++) {
      const share = ((this.cell + 1) * cells.length - this.progress) / (progress - this.progress);
      const leftAt = share < 1 ? lerp(time - TICK, time, share) : time;
      if (this.isTimed()) this.pass(leftAt - this.enteredAt, controls);
      this.enteredAt = leftAt;
      this.leastSpeed = sim.speed;
    }
    this.progress = progress;
  }

  /** Charges the time that a driver spent stuck before giving up. */
  chargeStall(): void {
    this.lost[this.cells.indexOf(this.cell)] += this.sim.time - this.enteredAt;
  }

  private isAstray(): boolean {
    return courseOf(this.sim.track).laneOf(this.sim.flight.floor.span) !== undefined;
  }

  private isTimed(): boolean {
    return this.cell >= this.first && this.cell < this.end;
  }

  private pass(seconds: number, controls: Readonly<Controls>): void {
    const { sim, cells } = this;
    // On another route, a unit of the lap is not a unit of floor.
    if (this.isAstray()) return;
    const index = cells.indexOf(this.cell);
    this.charge(seconds - (this.pace?.[index] ?? 0));
    if (this.cell < this.fall.feltUntil) return;
    this.passes[index]++;
    this.seconds[index] += seconds;
    this.speeds[index] += this.leastSpeed;
    if (!sim.airborne && isBraking(controls)) this.braking[index] += cells.length;
  }

  private charge(seconds: number): void {
    const { cell, fall } = this;
    if (this.isTimed()) this.lost[this.cells.indexOf(cell < fall.feltUntil ? fall.cell : cell)] += seconds;
  }

  /** What a respawn carries the craft over is neither gained nor lost. */
  private resume(): void {
    const { sim, cells } = this;
    this.fall = { cell: this.cell, feltUntil: cells.at(sim.progress + launchOf(sim)) };
    this.charge(sim.time - this.enteredAt);
    this.cell = Math.max(this.cell, cells.at(sim.progress));
    this.enteredAt = sim.time;
    this.progress = sim.progress;
  }
}
