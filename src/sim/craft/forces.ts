// The forces of flight, in the floor's frame while there is one to feel and in the craft's own otherwise.
// The craft's mass is 1. docs/physics.md has the equations.
import type { Vec3 } from 'cannon-es';
import { sin } from '../../math/repeatable.ts';
import { clamp, lerp, smoothStep } from '../../math/scalar.ts';
import { addScaled, flatten } from '../vectors.ts';
import { type Craft, STANCE } from './craft.ts';
import { BRAKING, dragRate, type Handling } from './handling.ts';
import { padForce } from './pads.ts';
import { levelling, type Situation } from './situation.ts';

/** Above this multiple of top speed a governor drags, so that a zone without drag has a top speed too. */
export const GOVERNED_SPEED = 2;
const GOVERNOR = 8;
/** Maglock's spring, critically damped, and the height error beyond which it pulls no harder. */
const MAGLOCK_STIFFNESS = 400;
const MAGLOCK_DAMPING = 40;
const MAGLOCK_TRAVEL = 0.6;
/** Below this speed maglock takes up more and more of a slope's pull, and all of it at rest. */
const MAGLOCK_PARKING_SPEED = 12;
/** The cushion bears all of a valley's load once it is squeezed by this share of its reach. */
const CUSHION_SQUEEZE = 0.55;
/** The share of its grip that a craft without traction keeps. */
const SLIPPING_GRIP = 0.1;
/** Lift from a raised nose, for each unit a second. */
const PITCH_LIFT = 0.5;
/** In zero-g, vertical speed dies at this rate, so that the craft goes where it is pointed. */
const ZERO_G_VERTICAL_GRIP = 2;
/** A zone's SpeedMultiplier is the spring's growth, in per cent, for each unit a second. */
const SPRING_GROWTH = 0.01;
/** These two keep a step short whatever the stats and zones say. */
const GREATEST_FORCE = 5000;
export const GREATEST_SPEED = 1000;

/** The rate at which sideways speed dies, before zones. */
export function gripOf(craft: Craft, handling: Handling, drift = craft.drift): number {
  const slide = handling.steerSlide * Math.abs(craft.steer) + handling.airbrakeSlide * drift;
  return (craft.airborne ? handling.airGrip : handling.groundGrip) / (1 + slide);
}

/** How firmly maglock holds the craft now. */
export function holdOf(craft: Craft): number {
  return craft.stance === STANCE.OVER ? smoothStep(craft.maglock) : 0;
}

function addGravity(situation: Situation, forward: Vec3, right: Vec3, up: Vec3, force: Vec3): void {
  const { craft, handling, zone, support } = situation;
  const { gravity } = situation.scratch;
  const strength = zone.zeroG
    ? 0
    : zone.gravity * lerp(handling.groundGravity, handling.airGravity, craft.weight);
  const hold = holdOf(craft);
  // A level craft hovers straight up, so it does not slip down a bank.
  const levelled = craft.tiltLock * support * levelling(forward, up);
  const moving = smoothStep(craft.velocity.length() / MAGLOCK_PARKING_SPEED);
  craft.sidePull = -strength * right.y * (1 - hold) * (1 - levelled);
  right.scale(craft.sidePull, gravity);
  addScaled(gravity, forward, -strength * forward.y * (1 - hold * (1 - moving)));
  addScaled(gravity, up, -strength * up.y * (1 - hold));
  force.vadd(gravity, force);
}

function hoverForce({ craft, floor, handling, dt, support }: Situation): number {
  const { height, curvature } = floor;
  const rising = craft.velocity.dot(floor.normal);
  const along = craft.velocity.dot(floor.forward);
  const load = curvature * along * along;
  const depth = Math.max(0, handling.hoverReach - height);
  const damping = Math.min(1 / dt, rising > 0 ? handling.risingDamping : handling.sinkingDamping);
  const cushion = Math.max(0, load) * Math.min(1, depth / (CUSHION_SQUEEZE * handling.hoverReach));
  const lift =
    (handling.hoverLinear + handling.hoverSquare * depth) * depth + cushion - damping * rising * support;
  // Aiming half a step into the curve keeps the height while the step itself is straight.
  const error = clamp(handling.restHeight - height, -MAGLOCK_TRAVEL, MAGLOCK_TRAVEL);
  const pull = MAGLOCK_STIFFNESS * error - MAGLOCK_DAMPING * (rising - 0.5 * load * dt);
  return lerp(lift, pull, holdOf(craft));
}

function pitchForce({ craft, handling, zone, support }: Situation, forward: Vec3, up: Vec3): number {
  const freedom = (zone.zeroG ? 1 : 1 - support) * (1 - holdOf(craft));
  if (freedom === 0) return 0;
  const tilt = sin(craft.pitch);
  const wing = PITCH_LIFT * Math.max(0, craft.velocity.dot(forward)) * tilt;
  if (zone.zeroG) return freedom * (wing + craft.pitchForce - ZERO_G_VERTICAL_GRIP * craft.velocity.dot(up));
  const diving = handling.pitchAngle > 0 ? Math.min(0, craft.pitch / handling.pitchAngle) : 0;
  // Upside down, a dive would hold the craft up against a ceiling.
  return freedom * (wing + handling.dive * diving) * Math.max(0, up.y);
}

function springForce({ craft, floor, zone, dt, stretch }: Situation): number {
  const growth = Math.max(0, 1 + SPRING_GROWTH * zone.springSpeed * craft.velocity.length());
  const pull = Math.abs(zone.springForce) * growth * stretch * Math.sign(floor.height);
  return -pull - clamp(zone.springDamping, 0, 1 / dt) * craft.velocity.dot(floor.normal);
}

/** The rate at which forward speed dies. */
function slowing({ craft, handling, zone }: Situation, speed: number): number {
  const one = Math.abs(craft.rightBrake - craft.leftBrake);
  const excess = Math.max(0, 1 - (GOVERNED_SPEED * handling.topSpeed) / (speed + 1e-9));
  return (
    Math.max(0, zone.drag) * dragRate(speed) +
    BRAKING * craft.braking +
    handling.airbrakeDrag * one +
    GOVERNOR * excess
  );
}

/** Writes the step's force. */
export function sumForces(situation: Situation, force: Vec3): void {
  const { craft, floor, handling, zone, dt } = situation;
  const { forward, right } = situation.scratch;
  const onFloor = situation.support > 0 || holdOf(craft) > 0;
  const up = onFloor ? floor.normal : craft.up;
  flatten(forward.copy(craft.nose), up);
  // A nose that lags behind the floor wastes some of its thrust.
  const aim = forward.normalize();
  if (aim < 1e-6) forward.copy(floor.forward);
  up.cross(forward, right);

  const { jumpZones } = situation;
  forward.scale((craft.thrust * jumpZones.engine + padForce(craft)) * aim * (1 - craft.braking), force);
  if (jumpZones.felt.length > 0) force.vadd(jumpZones.push, force);
  addGravity(situation, forward, right, up, force);
  addScaled(force, up, pitchForce(situation, forward, up));
  if (onFloor) addScaled(force, up, hoverForce(situation));
  if (zone.spring && (craft.stance === STANCE.OVER || floor.span.isGap)) {
    addScaled(force, floor.normal, springForce(situation));
  }
  const size = force.length();
  if (size > GREATEST_FORCE) force.scale(GREATEST_FORCE / size, force);

  // A rate of 1 / dt takes the whole speed in one step; more would reverse it.
  const ahead = craft.velocity.dot(forward);
  addScaled(force, forward, -Math.min(slowing(situation, Math.abs(ahead)), 1 / dt) * ahead);
  const grip = gripOf(craft, handling) * zone.grip * lerp(SLIPPING_GRIP, 1, situation.traction);
  addScaled(force, right, -clamp(grip, 0, 1 / dt) * craft.velocity.dot(right));
}

/** Maglock bends the velocity with the floor, which was `oldNormal` a step ago, and keeps its size. */
export function bendWithFloor({ craft, floor }: Situation, oldNormal: Vec3): void {
  const hold = holdOf(craft);
  if (hold === 0) return;
  const { velocity } = craft;
  const speed = velocity.length();
  addScaled(velocity, floor.normal, hold * (velocity.dot(oldNormal) - velocity.dot(floor.normal)));
  velocity.normalize();
  velocity.scale(speed, velocity);
}
