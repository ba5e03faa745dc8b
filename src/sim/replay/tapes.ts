// What a replay holds of each tick, for one craft or a whole field: the controls, and the conditions in force.
import { areSame, type Conditions, conditionsOf } from '../conditions.ts';
import { CONTROL_NAMES, CONTROL_STEPS, type Controls, createControls } from '../controls.ts';

export const ROW_SIZE = 1 + CONTROL_NAMES.length;

/** The conditions from a tick on. Ticks count from the replay's start. */
export interface Retuning extends Conditions {
  readonly tick: number;
}

/** @internal */
export class InputTape {
  /** Of ROW_SIZE whole numbers: a count of ticks, then the controls held for them, in thousandths. */
  readonly rows: number[] = [];
  ticks = 0;

  /** Adds a tick of settled controls. */
  add(controls: Readonly<Controls>): void {
    const { rows } = this;
    this.ticks++;
    // By name, in the order of CONTROL_NAMES: a loop over the names would put each number on the heap.
    const thrust = stepsOf(controls.thrust);
    const steer = stepsOf(controls.steer);
    const pitch = stepsOf(controls.pitch);
    const leftBrake = stepsOf(controls.leftBrake);
    const rightBrake = stepsOf(controls.rightBrake);
    const last = rows.length - ROW_SIZE;
    const same =
      last >= 0 &&
      rows[last + 1] === thrust &&
      rows[last + 2] === steer &&
      rows[last + 3] === pitch &&
      rows[last + 4] === leftBrake &&
      rows[last + 5] === rightBrake;
    if (same) rows[last]++;
    else rows.push(1, thrust, steer, pitch, leftBrake, rightBrake);
  }

  cutTo(ticks: number): void {
    const { rows } = this;
    while (this.ticks > ticks) {
      const last = rows.length - ROW_SIZE;
      const dropped = Math.min(rows[last], this.ticks - ticks);
      this.ticks -= dropped;
      rows[last] -= dropped;
      if (rows[last] === 0) rows.length = last;
    }
  }
}

const stepsOf = (control: number) => Math.round(control * CONTROL_STEPS);

/** @internal */
export class InputReader {
  /** Those last read. */
  readonly controls = createControls();
  private row = 0;
  private ticksInRow = 0;

  constructor(private readonly rows: readonly number[]) {}

  get done(): boolean {
    return this.row >= this.rows.length;
  }

  next(): void {
    const { rows, row, controls } = this;
    controls.thrust = rows[row + 1] / CONTROL_STEPS;
    controls.steer = rows[row + 2] / CONTROL_STEPS;
    controls.pitch = rows[row + 3] / CONTROL_STEPS;
    controls.leftBrake = rows[row + 4] / CONTROL_STEPS;
    controls.rightBrake = rows[row + 5] / CONTROL_STEPS;
    if (++this.ticksInRow < rows[this.row]) return;
    this.row += ROW_SIZE;
    this.ticksInRow = 0;
  }
}

/** @internal */
export class RetuningTape {
  /** The first is at tick 0. */
  retunings: Retuning[];

  constructor(first: Conditions) {
    this.retunings = [{ ...first, tick: 0 }];
  }

  note(conditions: Conditions, tick: number): void {
    const { retunings } = this;
    const last = retunings[retunings.length - 1];
    if (areSame(conditions, last)) return;
    if (last.tick === tick) retunings.pop();
    retunings.push({ ...conditions, tick });
  }

  cutTo(ticks: number): void {
    this.retunings = this.retunings.filter(({ tick }) => tick <= ticks);
  }
}

/** @internal */
export class RetuningReader {
  private taken = 0;

  constructor(private readonly retunings: readonly Retuning[]) {}

  /** A replay that names no jump zones was flown with none, whatever the track has now. */
  next(): Conditions {
    return conditionsOf(this.retunings[this.taken++]);
  }

  isDue(tick: number): boolean {
    return this.retunings[this.taken]?.tick <= tick;
  }
}
