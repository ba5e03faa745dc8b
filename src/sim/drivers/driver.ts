import type { Controls } from '../controls.ts';

/** Whoever flies a craft: `sim.step(driver.drive())`. */
export interface Driver {
  /** The controls for the coming tick. The object is reused. */
  drive(): Readonly<Controls>;
}
