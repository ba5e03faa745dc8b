// How a player's wishes become controls: by keys that are on or off, or by a stick and triggers.
import type { Chance } from '../../../math/chance.ts';
import { clamp, lerp } from '../../../math/scalar.ts';
import { type Controls, createControls } from '../../controls.ts';
import { GLANCE } from './senses.ts';
import type { Traits } from './traits.ts';

/** Each from −1 to 1. An airbrake is positive on the right, and a pace below 0 is both airbrakes. */
export interface Wish {
  steer: number;
  airbrake: number;
  pace: number;
  pitch: number;
}

/** The share of what taps have failed to give that is still owed a glance later. */
const DEBT_KEPT = 0.8;
/** The share of a thumb's error that lasts from one glance to the next. */
const TREMOR_KEPT = 0.8;
const TREMOR_RENEWED = Math.sqrt(1 - TREMOR_KEPT * TREMOR_KEPT);
/** A thumb at rest is as unsteady as one that pushes the stick this far. */
const RESTING_TREMOR = 0.15;

/** A pair of opposed keys, tapped so as to give a wish on average. */
class Keys {
  private pressed = 0;
  private held = 0;
  private owed = 0;

  /** `tap` is the least time for which the keys stay as they are, if they change now. */
  press(wish: number, tap: number): number {
    this.held -= GLANCE;
    const best = clamp(Math.round(wish + this.owed), -1, 1);
    if (best !== this.pressed && this.held < GLANCE / 2) [this.pressed, this.held] = [best, tap];
    this.owed = DEBT_KEPT * this.owed + ((wish - this.pressed) * GLANCE) / tap;
    return this.pressed;
  }
}

export class Hands {
  readonly controls: Controls = createControls();
  /** What the player thinks that they have given. */
  steer = 0;
  airbrake = 0;
  private readonly keys = { steer: new Keys(), airbrake: new Keys(), pace: new Keys(), pitch: new Keys() };
  private tremor = 0;

  constructor(
    private readonly traits: Traits,
    private readonly chance: Chance,
  ) {}

  move(wish: Readonly<Wish>): void {
    const { controls, traits, keys } = this;
    this.tremor = TREMOR_KEPT * this.tremor + TREMOR_RENEWED * this.chance.deviate();
    const error = traits.handError * this.tremor;
    const { keyboard } = traits;
    const tap = traits.tap * (1 + error);
    const pace = keyboard ? keys.pace.press(wish.pace, 2 * tap) : wish.pace;
    const both = Math.max(0, -pace);
    this.steer = keyboard ? keys.steer.press(wish.steer, tap) : wish.steer;
    this.airbrake = (1 - both) * (keyboard ? keys.airbrake.press(wish.airbrake, tap) : wish.airbrake);
    controls.steer = this.steer + (keyboard ? 0 : error * lerp(RESTING_TREMOR, 1, Math.abs(wish.steer)));
    controls.pitch = keyboard ? keys.pitch.press(wish.pitch, tap) : wish.pitch;
    controls.thrust = Math.max(0, pace);
    controls.leftBrake = both + Math.max(0, -this.airbrake);
    controls.rightBrake = both + Math.max(0, this.airbrake);
  }
}
