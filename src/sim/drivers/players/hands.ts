// How a player's wishes become controls: by keys that are on or off, or by a stick and triggers.
import { clamp, lerp } from '../../../math/scalar.ts';
import { type Controls, createControls } from '../../controls.ts';
import { Action } from './foresight.ts';
import { GLANCE } from './glance.ts';
import type { Luck } from './luck.ts';
import type { Traits } from './traits.ts';

export class Wish extends Action {
  thrust = 0;
  pitch = 0;
}

/** The share of what taps have failed to give that is still owed a glance later. */
const DEBT_KEPT = 0.8;
/** A thumb at rest is as unsteady as one that pushes the stick this far. */
const RESTING_TREMOR = 0.1;

/** A key, or a pair of opposed ones, tapped so as to give a wish on average. */
class Keys {
  private pressed = 0;
  private held = 0;
  private owed = 0;

  /** `tap` is the least time for which the keys stay as they are, if they change now. */
  press(wish: number, tap: number): number {
    this.held -= GLANCE;
    // A key is never pressed against the wish to make up for holding the other too long.
    const best = clamp(Math.round(wish + this.owed), wish < 0 ? -1 : 0, wish > 0 ? 1 : 0);
    if (best !== this.pressed && this.held < GLANCE / 2) {
      this.pressed = best;
      this.held = tap;
    }
    this.owed = DEBT_KEPT * this.owed + ((wish - this.pressed) * GLANCE) / tap;
    return this.pressed;
  }
}

export class Hands {
  readonly controls: Controls = createControls();
  /** What the player thinks that they are doing. */
  readonly action = new Action();
  private readonly keys = {
    steer: new Keys(),
    airbrake: new Keys(),
    brake: new Keys(),
    thrust: new Keys(),
    pitch: new Keys(),
  };

  constructor(
    private readonly traits: Traits,
    private readonly luck: Luck,
  ) {}

  move(wish: Readonly<Wish>): void {
    const { controls, action, traits, keys, luck } = this;
    const { keyboard, tap } = traits;
    const error = traits.handError * luck.tremor;
    const steer = keyboard ? keys.steer.press(wish.steer, tap) : wish.steer;
    // A thumb does not go quite where it is sent, and a key is not held for quite as long as it seems.
    action.steer = keyboard ? steer * (1 + error) : steer;
    controls.steer = keyboard ? steer : steer + luck.hand * error * lerp(RESTING_TREMOR, 1, Math.abs(steer));
    action.brake = keyboard ? keys.brake.press(wish.brake, tap) : wish.brake;
    action.airbrake =
      (1 - action.brake) * (keyboard ? keys.airbrake.press(wish.airbrake, tap) : wish.airbrake);
    controls.pitch = keyboard ? keys.pitch.press(wish.pitch, tap) : wish.pitch;
    controls.thrust = keyboard ? keys.thrust.press(wish.thrust, tap) : wish.thrust;
    controls.leftBrake = action.brake + Math.max(0, -action.airbrake);
    controls.rightBrake = action.brake + Math.max(0, action.airbrake);
  }
}
