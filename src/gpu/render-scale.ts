import { meanOf } from '../math/statistics.ts';

/** Each step has about half the pixels of the one before. */
const STEPS = [1, 0.7, 0.5, 0.35];
/** Frames are judged over this many milliseconds. */
const WINDOW = 1000;
/** Frames that are this many times as far apart as they could be are sagging. */
const SAGGING = 1.3;
/** Two periods within this ratio are one display's. */
const ALIKE = 1.15;
/** A GPU that needs less than this share of a frame holds nothing back, and has room for twice the pixels. */
const ROOMY = 0.45;
/** A laden GPU can hide a display that has got faster, so that is timed again after this many windows. */
const RECHECK = 30;
/** Windows with room before a step up. */
const ROOMY_WINDOWS = 2;
/** A browser may be slow to say that the GPU has finished, so one is also tried without room, ever more rarely. */
const PATIENCE = { first: 60, growth: 8 };
/** A step up that lasts this many windows has not failed. */
const TRIAL = 5;

/** The mean of the middle half, so that one hitch changes nothing. It empties the list. */
function takeTypical(samples: number[]): number {
  const quarter = Math.floor((samples.length + 1) / 4);
  const sorted = samples.splice(0).sort((a, b) => a - b);
  return meanOf(sorted.slice(quarter, sorted.length - quarter));
}

const alike = (a: number, b: number): boolean => a < ALIKE * b && b < ALIKE * a;

/**
 * The fraction of the display's resolution to draw at. Size the canvas by it, and the browser scales it up.
 *
 * No browser tells the display's rate, and a slow GPU slows the animation frames just as a slow display does. So when
 * the GPU is laden and the rate is in doubt, a few frames are left undrawn and timed. A GPU with room is never held.
 */
export class RenderScale {
  /** The user's choice, or null to follow the frame rate. */
  fixed: number | null = null;
  /** Milliseconds between animation frames in which nothing is drawn. */
  private period = 1000 / 60;
  private step = 0;
  private elapsed = 0;
  private readonly intervals: number[] = [];
  private readonly gpuTimes: number[] = [];
  private readonly threadTimes: number[] = [];
  /** Of the last window. */
  private interval = 0;
  private thread = 0;
  /** The gaps between undrawn frames, while the display is being timed. */
  private gaps: number[] | null = null;
  private lastUndrawn: number | null = null;
  private untimedWindows = RECHECK;
  private windowsSinceRise = TRIAL;
  private ease = 0;
  private patience = PATIENCE.first;
  /** The GPU's share of a frame at the last step up, and the share below which it has room for the next. */
  private loadAtRise = 0;
  private room = ROOMY;

  get value(): number {
    return this.fixed ?? STEPS[this.step];
  }

  /** Whether to leave the animation frame of this time undrawn, and ask for the next. */
  skips(time: number, gpuBusy: boolean): boolean {
    const { gaps, lastUndrawn } = this;
    if (!gaps || this.fixed !== null) return false;
    if (lastUndrawn !== null) gaps.push(time - lastUndrawn);
    this.lastUndrawn = gpuBusy ? null : time;
    // One gap confirms the period, and it takes three to change it.
    if (gaps.length === 3) this.conclude(takeTypical(gaps));
    else if (alike(gaps[0], this.period)) this.conclude(this.period);
    return this.gaps !== null;
  }

  /**
   * Takes a frame of continuous drawing, never the wait for a change: the milliseconds since the last one, from its
   * submit until the GPU had finished it (NaN if that is unknown), and of the main thread's work.
   */
  observe(milliseconds: number, gpu = Number.NaN, thread = 0): void {
    if (this.fixed !== null) return;
    if (this.gaps) this.conclude(this.period);
    this.intervals.push(milliseconds);
    this.gpuTimes.push(gpu);
    this.threadTimes.push(thread);
    this.elapsed += Math.min(milliseconds, WINDOW / 4);
    if (this.elapsed >= WINDOW) this.judge();
  }

  /** Fewer pixels cannot bring frames closer than the display or the main thread allows. */
  private get sagging(): boolean {
    return this.interval > SAGGING * Math.max(this.period, this.thread);
  }

  private get shouldDrop(): boolean {
    return this.sagging && this.step < STEPS.length - 1;
  }

  private judge(): void {
    this.elapsed = 0;
    this.interval = takeTypical(this.intervals);
    this.thread = takeTypical(this.threadTimes);
    const load = takeTypical(this.gpuTimes) / this.interval;
    const roomy = load < ROOMY;
    const doubt = ++this.untimedWindows > RECHECK || ALIKE * this.interval < this.period;
    if (++this.windowsSinceRise === TRIAL) this.forgetFailures();
    if (!roomy && (doubt || this.shouldDrop)) this.gaps = [];
    else if (!roomy && this.sagging) this.ease = 0;
    else this.ease += load >= this.room ? 1 : this.patience / ROOMY_WINDOWS;
    if (this.ease < this.patience || this.step === 0) return;
    this.step--;
    this.loadAtRise = load;
    this.ease = this.windowsSinceRise = 0;
  }

  private conclude(period: number): void {
    if (!alike(period, this.period)) this.forgetFailures();
    this.period = period;
    this.gaps = this.lastUndrawn = null;
    this.untimedWindows = 0;
    if (!this.shouldDrop) return;
    if (this.windowsSinceRise < TRIAL) {
      this.patience *= PATIENCE.growth;
      this.room = Math.min(this.room, this.loadAtRise / SAGGING);
    }
    this.windowsSinceRise = TRIAL;
    this.ease = 0;
    this.step++;
  }

  private forgetFailures(): void {
    this.patience = PATIENCE.first;
    this.room = ROOMY;
    this.ease = 0;
  }
}
