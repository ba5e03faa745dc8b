import { TICK } from '../../tick.ts';

/** A player looks and decides once in this many ticks. */
export const GLANCE_TICKS = 4;
export const GLANCE = GLANCE_TICKS * TICK;

/** One look at the screen. Across the floor, right is positive. */
export class Glance {
  /** The line's point behind the craft, and the distance past it. */
  point = 0;
  past = 0;
  offset = 0;
  /** Radians from the line to the flight, and from the flight to the nose. */
  course = 0;
  slide = 0;
  speed = 0;
  /** How far the craft has answered the controls, which its lean and its engine show. */
  steer = 0;
  airbrake = 0;
  brake = 0;
  thrust = 0;
  /** What pads and jump zones add to the thrust, and as a push that the brakes do not cut. */
  boost = 0;
  push = 0;
  sidePull = 0;
  /** The multiples of its usual grip and drag that the craft has. */
  grip = 1;
  drag = 1;
  /** The multiple of their true sharpness that bends seem to have. */
  bends = 1;
  /** The pitch that the flight calls for. */
  pitch = 0;
  overGap = false;

  /** By name, which is several times as quick as `Object.assign`. */
  copy(other: Readonly<Glance>): void {
    this.point = other.point;
    this.past = other.past;
    this.offset = other.offset;
    this.course = other.course;
    this.slide = other.slide;
    this.speed = other.speed;
    this.steer = other.steer;
    this.airbrake = other.airbrake;
    this.brake = other.brake;
    this.thrust = other.thrust;
    this.boost = other.boost;
    this.push = other.push;
    this.sidePull = other.sidePull;
    this.grip = other.grip;
    this.drag = other.drag;
    this.bends = other.bends;
    this.pitch = other.pitch;
    this.overGap = other.overGap;
  }
}
