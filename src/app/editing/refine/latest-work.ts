import { report } from '../../widgets/notices.ts';

/** Most of a frame. */
const SLICE_MS = 12;
/** Work that ends sooner than this is let finish, so that something is shown while a slider keeps moving. */
const PATIENCE_MS = 250;

/** Does work a slice at a time between the page's events. Of what is asked meanwhile, only the latest is ever begun. */
export class LatestWork<Result> {
  private running: { readonly work: Generator<void, Result>; readonly since: number } | null = null;
  private waiting: Generator<void, Result> | null = null;
  /** Unlike a timer, a message is not put off by 4 ms. */
  private readonly channel = new MessageChannel();

  constructor(
    private readonly done: (result: Result) => void,
    private readonly failed: () => void,
  ) {
    this.channel.port1.onmessage = () => {
      try {
        this.slice();
      } catch (error) {
        this.failed();
        report(error);
      }
    };
  }

  get busy(): boolean {
    return this.running !== null || this.waiting !== null;
  }

  ask(work: Generator<void, Result>): void {
    if (!this.busy) this.channel.port2.postMessage(null);
    this.waiting = work;
  }

  /** For good. */
  stop(): void {
    this.running = this.waiting = null;
    this.channel.port1.close();
  }

  private slice(): void {
    const now = performance.now();
    if (this.waiting && (!this.running || now - this.running.since > PATIENCE_MS))
      [this.running, this.waiting] = [{ work: this.waiting, since: now }, null];
    let step = this.running?.work.next();
    while (step && !step.done && performance.now() - now < SLICE_MS) step = this.running?.work.next();
    if (step?.done) this.running = null;
    if (this.busy) this.channel.port2.postMessage(null);
    if (step?.done) this.done(step.value);
  }
}
