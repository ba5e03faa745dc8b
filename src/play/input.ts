// From keys and gamepads to the craft's controls. The craft eases its own steering, so a key is simply on or off.
import { clamp } from '../math/scalar.ts';
import type { Controls } from '../sim/controls.ts';

export interface Input extends Controls {
  lookBack: boolean;
}

/** As much of the browser's Gamepad as is used. Buttons and axes are numbered by its standard mapping. */
interface Pad {
  readonly axes: readonly number[];
  readonly buttons: readonly { readonly value: number }[];
}

const BUTTON = {
  A: 0,
  B: 1,
  X: 2,
  Y: 3,
  LEFT_BUMPER: 4,
  RIGHT_BUMPER: 5,
  LEFT_TRIGGER: 6,
  RIGHT_TRIGGER: 7,
  BACK: 8,
  START: 9,
  UP: 12,
  DOWN: 13,
  LEFT: 14,
  RIGHT: 15,
} as const;
const AXIS = { LEFT_X: 0, LEFT_Y: 1, RIGHT_Y: 3 } as const;

const PAD_COMMANDS = [
  { button: BUTTON.B, id: 'play.rewind' },
  { button: BUTTON.Y, id: 'play.camera' },
  { button: BUTTON.BACK, id: 'play.retry' },
  { button: BUTTON.START, id: 'play.pause' },
  { button: BUTTON.LEFT_BUMPER, id: 'race.previous' },
  { button: BUTTON.RIGHT_BUMPER, id: 'race.next' },
] as const;

const STEER_DEAD_ZONE = 0.1;
/** Wider, since a thumb that steers hard also strays up and down. */
const PITCH_DEAD_ZONE = 0.3;
const TRIGGER_DEAD_ZONE = 0.04;
/** The share of a stick's answer that is cubic, for fine corrections near the centre. */
const STICK_CURVE = 0.4;

export function createInput(): Input {
  return { thrust: 0, steer: 0, pitch: 0, leftBrake: 0, rightBrake: 0, lookBack: false };
}

/** `isHeld` is asked about the ids of the held commands. */
export function readKeys(keys: { isHeld(id: string): boolean }, out: Input): void {
  out.thrust = Number(keys.isHeld('play.thrust'));
  out.steer = Number(keys.isHeld('play.right')) - Number(keys.isHeld('play.left'));
  out.pitch = Number(keys.isHeld('play.nose-up')) - Number(keys.isHeld('play.nose-down'));
  out.leftBrake = Number(keys.isHeld('play.left-brake'));
  out.rightBrake = Number(keys.isHeld('play.right-brake'));
  out.lookBack = keys.isHeld('play.look-back');
}

export function isTouched({ thrust, steer, pitch, leftBrake, rightBrake }: Controls): boolean {
  return thrust > 0 || steer !== 0 || pitch !== 0 || leftBrake > 0 || rightBrake > 0;
}

/** Rises from 0 at the dead zone's edge, so that there is no step there. */
function beyond(deadZone: number, value: number): number {
  return Math.abs(value) > deadZone ? (value - Math.sign(value) * deadZone) / (1 - deadZone) : 0;
}

function stick(pad: Pad, axis: number, deadZone: number): number {
  const travel = beyond(deadZone, pad.axes[axis] ?? 0);
  return travel * (1 - STICK_CURVE + STICK_CURVE * travel * travel);
}

const pressure = (pad: Pad, button: number) => beyond(TRIGGER_DEAD_ZONE, pad.buttons[button]?.value ?? 0);

/** Adds gamepads to the input, and runs a command when its button goes down. */
export class PadReader {
  /** A bit for each button that was down at the last reading. */
  private down = 0;

  constructor(private readonly run: (command: string) => void) {}

  read(pads: readonly (Pad | null)[], input: Input): void {
    const before = this.down;
    this.down = 0;
    for (const pad of pads) if (pad) this.add(pad, input);
    const pressed = this.down & ~before;
    if (pressed) for (const { button, id } of PAD_COMMANDS) if (pressed & (1 << button)) this.run(id);
  }

  private add(pad: Pad, input: Input): void {
    const across = pressure(pad, BUTTON.RIGHT) - pressure(pad, BUTTON.LEFT);
    const back = pressure(pad, BUTTON.DOWN) - pressure(pad, BUTTON.UP);
    const left = Math.max(pressure(pad, BUTTON.LEFT_TRIGGER), pressure(pad, BUTTON.LEFT_BUMPER));
    const right = Math.max(pressure(pad, BUTTON.RIGHT_TRIGGER), pressure(pad, BUTTON.RIGHT_BUMPER));
    input.steer = clamp(input.steer + across + stick(pad, AXIS.LEFT_X, STEER_DEAD_ZONE), -1, 1);
    input.pitch = clamp(input.pitch + back + stick(pad, AXIS.LEFT_Y, PITCH_DEAD_ZONE), -1, 1);
    input.thrust = Math.max(
      input.thrust,
      pressure(pad, BUTTON.A),
      -stick(pad, AXIS.RIGHT_Y, STEER_DEAD_ZONE),
    );
    input.leftBrake = Math.max(input.leftBrake, left);
    input.rightBrake = Math.max(input.rightBrake, right);
    input.lookBack ||= pressure(pad, BUTTON.X) > 0;
    for (const { button } of PAD_COMMANDS) if (pressure(pad, button) > 0) this.down |= 1 << button;
  }
}
