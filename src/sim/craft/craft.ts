import { Vec3 } from 'cannon-es';

/** The hull is two spheres, one ahead of the centre and one behind: 0.4 wide and 1 long. */
export const HULL_RADIUS = 0.2;
export const HULL_OFFSET = 0.3;
export const HULL_REACH = HULL_RADIUS + HULL_OFFSET;

/** Where the craft is, with regard to the section that follows it. */
export const STANCE = { OVER: 1, LOOSE: 0, BENEATH: -1 } as const;

/** Where the craft is and how it lies: all that a frame needs to draw it. */
export class Attitude {
  readonly position = new Vec3();
  /** The frame in which it flies, before pitch, tilt lock and lean. */
  readonly nose = new Vec3(0, 0, 1);
  readonly up = new Vec3(0, 1, 0);
  /** Radians, positive raising the nose. */
  pitch = 0;
  /** How far tilt lock holds the body level, from 0 to 1. */
  tiltLock = 0;
  /** Radians of cosmetic roll, positive raising the right side. */
  lean = 0;

  copyAttitude(other: Attitude): void {
    this.position.copy(other.position);
    this.nose.copy(other.nose);
    this.up.copy(other.up);
    this.pitch = other.pitch;
    this.tiltLock = other.tiltLock;
    this.lean = other.lean;
  }
}

/** The craft's whole state. Snapshots take every field, so each must be a number, a boolean or a Vec3. */
export class Craft extends Attitude {
  readonly velocity = new Vec3();
  /** Where the last step began. */
  readonly cameFrom = new Vec3();
  /** The controls, as far as the craft has answered them. */
  throttle = 0;
  steer = 0;
  leftBrake = 0;
  rightBrake = 0;
  /** Both airbrakes together. It is kept apart, or a change from one to the other would brake in passing. */
  braking = 0;
  /** The engine's force, which trails the throttle. */
  thrust = 0;
  /** How far an airbrake has loosened the grip, from 0 to 1. */
  drift = 0;
  /** How far gravity has risen from its grounded value to its airborne one, from 0 to 1. */
  weight = 0;
  /** How firmly maglock holds, from 0 to 1. */
  maglock = 0;
  /** The vertical force that pitch gives in zero-g. */
  pitchForce = 0;
  /** The part of gravity that pulls to the right, which a driver feels and steers against. */
  sidePull = 0;
  stance: number = STANCE.OVER;
  airborne = false;
  /** Whether the last floor that it was over allows out of bounds. */
  roaming = false;
  /** −1 or 1 while the hull hangs over an opening in the left or right wall. */
  overhang = 0;
  /** Seconds since a wall was touched. */
  clearTime = 1;
  /** Seconds spent with no floor to come down on. */
  adriftTime = 0;
  /**
   * The speed tiles that are adding to the engine, from 0 to 3.
   * @internal
   */
  boosts = 0;
  /**
   * Seconds for which they last.
   * @internal
   */
  boostTime = 0;
  /**
   * Seconds left of a 3D pad's push.
   * @internal
   */
  kickTime = 0;
}
