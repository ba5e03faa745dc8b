import { TICK_RATE } from '../sim/tick.ts';

const CHECKPOINT_TICKS = TICK_RATE;
const MOST_CHECKPOINTS = 60;

/** The states that a rewind can go to: one a second, for the last minute. */
export class Checkpoints<State extends { readonly tick: number }> {
  private states: State[];

  constructor(private readonly source: { snapshot(): State }) {
    this.states = [source.snapshot()];
  }

  /** Call it after every tick. */
  note(tick: number): void {
    if (tick % CHECKPOINT_TICKS !== 0) return;
    if (this.states.push(this.source.snapshot()) > MOST_CHECKPOINTS) this.states.shift();
  }

  /** The last at or before `tick`, or else the oldest. Those after it are forgotten. */
  backTo(tick: number): State {
    this.states = this.states.filter((state, index) => index === 0 || state.tick <= tick);
    return this.states[this.states.length - 1];
  }
}
