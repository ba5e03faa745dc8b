const MAX_STEPS = 500;
/** Layouts share what did not change, but each step keeps its own arrays of nodes. This many slots in all. */
const MAX_WEIGHT = 8_000_000;

interface Step<State> {
  readonly label: string;
  readonly before: State;
  readonly after: State;
  readonly weight: number;
}

export class History<State> {
  private readonly done: Step<State>[] = [];
  private readonly undone: Step<State>[] = [];

  get undoLabel(): string | undefined {
    return this.done.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.undone.at(-1)?.label;
  }

  record(label: string, before: State, after: State, weight: number): void {
    const { done } = this;
    done.push({ label, before, after, weight });
    let total = done.reduce((sum, step) => sum + step.weight, 0);
    while (done.length > MAX_STEPS || total > MAX_WEIGHT) total -= done.shift()?.weight ?? total;
    this.undone.length = 0;
  }

  undo(): State | undefined {
    const step = this.done.pop();
    if (step) this.undone.push(step);
    return step?.before;
  }

  redo(): State | undefined {
    const step = this.undone.pop();
    if (step) this.done.push(step);
    return step?.after;
  }
}
