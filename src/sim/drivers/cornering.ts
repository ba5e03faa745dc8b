// How fast a craft can follow its line past one point. Turning and braking share the airbrakes: what both give
// to hold the speed down, the inner one cannot add to the steering.
import type { ZoneSettings } from '../../layout/zone.ts';
import { GREATEST_SPEED } from '../craft/forces.ts';
import { BRAKING, dragRate, type Handling } from '../craft/handling.ts';
import type { Turns } from './line.ts';

export const SLOWEST = 4;
/** In top speeds: more than a zone or a drop can give against the governor. */
const FASTEST = 3;
const HALVINGS = 11;
/** The share of the free airbrake that the plan uses; the rest is kept for corrections. */
const AIRBRAKE_SHARE = 0.95;
/** The plan slows by this share of what its braking would give, since the brakes take time to bite. */
const BRAKING_SHARE = 0.25;
/** The share of a push that the plan allows for. The brakes have that much in hand, and more makes the craft crawl. */
const PUSH_SHARE = 0.5;
/** How far the inner airbrake is out through a corner, which costs grip. */
const USUAL_DRIFT = 0.7;
/** The share of an apex's turn that the nose must make there. The slide that it has built up gives the rest. */
const APEX_SHARE = 0.95;
/** In a long corner no error can wait for the exit, so the yaw must be there this many times over. */
const LONG_CORNER_RESERVE = 1.1;
/** A corner is as long as that if it holds its curvature for this many points each way. */
const LONG_CORNER = 3;
/** The share of its first haste that the steering keeps up, as it swings from lock to lock in a slalom. */
const SWING_SHARE = 0.75;
/** The tangent of the widest slide, between nose and velocity. */
const WIDEST_SLIDE = 0.7;
/** A turn is measured over this many points each way, about as far as the craft answers in. */
const SMOOTHING = 2;

/** What pads and jump zones add along the way: to the engine's force, and as a push that the brakes do not cut. */
export interface Aid {
  readonly thrust: number;
  readonly push: number;
}
export const NO_AID: Aid = { thrust: 0, push: 0 };

/**
 * How far both airbrakes must be out for the speed to change by `gain` a second, where all else takes it away at
 * the rate `drag`. They cut the thrust too. Below 0, they are not needed; above 1, they are not enough.
 */
export function brakingFor(gain: number, speed: number, thrust: number, drag: number): number {
  return (thrust - drag * speed - gain) / (thrust + BRAKING * speed + 1e-9);
}

/** The line's mean curvature about a point, and its first and second derivatives by distance. */
function turnAt(line: Turns, point: number): { mean: number; change: number; kink: number } {
  const { curvatures, lengths } = line;
  const angleAfter = (i: number) => (lengths[i] * (curvatures[i] + curvatures[line.after(i)])) / 2;
  let [early, late, length, angle] = [point, point, 0, 0];
  for (let i = 0; i < SMOOTHING; i++) {
    early = line.before(early);
    length += lengths[early] + lengths[late];
    angle += angleAfter(early) + angleAfter(late);
    late = line.after(late);
  }
  return {
    mean: angle / length,
    change: (curvatures[late] - curvatures[early]) / length,
    kink: (4 * (curvatures[late] - 2 * curvatures[point] + curvatures[early])) / (length * length),
  };
}

/** The curvature that the line keeps up, the same way, for a long corner's length about a point. */
function heldCurvature(line: Turns, point: number): number {
  const { curvatures } = line;
  const side = Math.sign(curvatures[point]);
  let held = side * curvatures[point];
  for (let i = 0, early = point, late = point; i < LONG_CORNER; i++) {
    early = line.before(early);
    late = line.after(late);
    held = Math.min(held, side * curvatures[early], side * curvatures[late]);
  }
  return held;
}

export function corneringGrip(handling: Handling, zone: ZoneSettings): number {
  const loosening = 1 + handling.steerSlide + USUAL_DRIFT * handling.airbrakeSlide;
  return Math.max(0.01, (Math.min(handling.groundGrip, handling.airGrip) * zone.grip) / loosening);
}

/** The rate at which speed dies in a slide of that tangent. */
export function slidingDrag(speed: number, slide: number, grip: number, zone: ZoneSettings): number {
  return Math.max(0, zone.drag) * dragRate(speed) + (grip * slide * slide) / (1 + slide * slide);
}

/** The most speed at a point from which the craft can stay on the line, and be down to `next` at the next. */
export function corneringSpeed(
  line: Turns,
  point: number,
  handling: Handling,
  zone: ZoneSettings,
  next = Infinity,
  aid = NO_AID,
): number {
  const { mean, change, kink } = turnAt(line, point);
  const curvature = Math.abs(line.curvatures[point]);
  const steady = Math.max(APEX_SHARE * curvature, LONG_CORNER_RESERVE * heldCurvature(line, point));
  const grip = corneringGrip(handling, zone);
  const thrust = handling.engineForce + aid.thrust;
  const holds = (speed: number) => {
    const slide = (speed * curvature) / grip;
    const drag = slidingDrag(speed, slide, grip, zone);
    const slowing = Math.max(0, speed * speed - next * next) / (2 * line.lengths[point]);
    const both = Math.max(
      0,
      brakingFor(-slowing / BRAKING_SHARE - PUSH_SHARE * aid.push, speed, thrust, drag),
    );
    // The nose leads the path: it turns faster while it builds a slide, and slower while that unwinds.
    const yaw = speed * Math.max(Math.abs(mean + (speed * change) / grip), steady);
    const swing = speed * speed * Math.abs(change + (speed * kink) / grip);
    const most = handling.steerSpeed + AIRBRAKE_SHARE * (1 - both) * handling.airbrakeTurn * speed;
    return (
      slide <= WIDEST_SLIDE && both <= 1 && yaw <= most && swing <= SWING_SHARE * handling.steerGain * most
    );
  };
  let low = SLOWEST;
  let high = Math.max(SLOWEST, Math.min(GREATEST_SPEED, FASTEST * handling.topSpeed));
  if (holds(high)) return high;
  for (let i = 0; i < HALVINGS; i++) {
    const middle = (low + high) / 2;
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return low;
}
