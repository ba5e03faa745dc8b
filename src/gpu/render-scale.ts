/** Each step has about half the pixels of the one before. */
const STEPS = [1, 0.7, 0.5, 0.35];
/** Milliseconds a frame: slower than 45 a second is sagging, and faster than 57 has room to spare. */
const SAGGING = 22;
const EASY = 17.5;
/** Frames are judged over this many milliseconds, so that one hitch changes nothing. */
const WINDOW = 1000;
const FIRST_PATIENCE = 3;

/** The fraction of the display's resolution to draw at. Size the canvas by it, and the browser scales it up. */
export class RenderScale {
  /** The user's choice, or null to follow the frame rate. */
  fixed: number | null = null;
  private step = 0;
  private elapsed = 0;
  private slowFrames = 0;
  private frames = 0;
  private easyWindows = 0;
  /** Easy windows before a step up. It doubles with each step down, so that the scale does not hunt. */
  private patience = FIRST_PATIENCE / 2;

  get value(): number {
    return this.fixed ?? STEPS[this.step];
  }

  /** Takes the time between two frames of continuous drawing; never the wait for a change. */
  observe(milliseconds: number): void {
    if (this.fixed !== null) return;
    this.elapsed += Math.min(milliseconds, WINDOW / 3);
    this.frames++;
    if (milliseconds > SAGGING) this.slowFrames++;
    if (this.elapsed < WINDOW) return;
    this.easyWindows = this.elapsed / this.frames < EASY ? this.easyWindows + 1 : 0;
    if (this.slowFrames > this.frames / 2 && this.step < STEPS.length - 1) {
      this.step++;
      this.patience *= 2;
    } else if (this.easyWindows >= this.patience && this.step > 0) {
      this.step--;
      this.easyWindows = 0;
    }
    this.elapsed = this.frames = this.slowFrames = 0;
  }
}
