/** All that a player, the autopilot or a replay can do. */
export interface Controls {
  /** 0 to 1. */
  thrust: number;
  /** −1 to 1, positive to the right. */
  steer: number;
  /** −1 to 1, positive raising the nose. */
  pitch: number;
  /** 0 to 1. One airbrake turns and slides the craft; both together slow it. */
  leftBrake: number;
  rightBrake: number;
}

export const CONTROL_NAMES = ['thrust', 'steer', 'pitch', 'leftBrake', 'rightBrake'] as const;

/** Controls count in thousandths, so that a replay holds them exactly as whole numbers. */
export const CONTROL_STEPS = 1000;

export function createControls(): Controls {
  return { thrust: 0, steer: 0, pitch: 0, leftBrake: 0, rightBrake: 0 };
}

/** @internal */
export const HANDS_OFF: Readonly<Controls> = createControls();

function toStep(value: number, low: number): number {
  if (!value) return 0;
  return value >= 1 ? 1 : Math.floor(Math.max(value, low) * CONTROL_STEPS + 0.5) / CONTROL_STEPS;
}

/** Writes the controls as the simulation takes them: in range, in whole steps, and never NaN. */
export function settleControls(controls: Readonly<Controls>, out: Controls): void {
  out.thrust = toStep(controls.thrust, 0);
  out.steer = toStep(controls.steer, -1);
  out.pitch = toStep(controls.pitch, -1);
  out.leftBrake = toStep(controls.leftBrake, 0);
  out.rightBrake = toStep(controls.rightBrake, 0);
}
