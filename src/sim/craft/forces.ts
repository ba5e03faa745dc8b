// The forces of flight, in the floor's frame while there is one to feel and in the craft's own otherwise.
// The craft's mass is 1. docs/physics.md has the equations.
import type { Vec3 } from 'cannon-es';
import { hypot, sin } from '../../math/repeatable.ts';
import { clamp, lerp, smoothStep } from '../../math/scalar.ts';
import { addScaled, normalize, unitScale } from '../vectors.ts';
import { type Craft, STANCE } from './craft.ts';
import { BRAKING, dragRate, type Handling } from './handling.ts';
import { padForce } from './pads.ts';
import { isNearlyLevel, levelling, type Situation } from './situation.ts';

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

/** The rate at which sideways speed dies, before zones, with the grip loosened by `drift`. */
export function gripOf(craft: Craft, handling: Handling, drift: number): number {
  const slide = handling.steerSlide * Math.abs(craft.steer) + handling.airbrakeSlide * drift;
  return (craft.airborne ? handling.airGrip : handling.groundGrip) / (1 + slide);
}

/** How firmly maglock holds the craft now. */
export function holdOf(craft: Craft): number {
  return craft.maglock > 0 && craft.stance === STANCE.OVER ? smoothStep(craft.maglock) : 0;
}

/** Sets the scratch's `forward` and `right` square to `up`, and starts the force with what drives the craft on. */
function setThrust({ craft, floor, jumpZones, scratch }: Situation, up: Vec3, force: Vec3): void {
  const { nose } = craft;
  const { x: upX, y: upY, z: upZ } = up;
  const rise = nose.x * upX + nose.y * upY + nose.z * upZ;
  let x = nose.x - upX * rise;
  let y = nose.y - upY * rise;
  let z = nose.z - upZ * rise;
  // A nose that lags behind the floor wastes some of its thrust.
  const aim = hypot(x, y, z);
  const scale = unitScale(aim);
  x = aim < 1e-6 ? floor.forward.x : x * scale;
  y = aim < 1e-6 ? floor.forward.y : y * scale;
  z = aim < 1e-6 ? floor.forward.z : z * scale;
  const thrust = (craft.thrust * jumpZones.engine + padForce(craft)) * aim * (1 - craft.braking);
  scratch.forward.set(x, y, z);
  scratch.right.set(upY * z - upZ * y, upZ * x - upX * z, upX * y - upY * x);
  force.set(thrust * x, thrust * y, thrust * z);
  if (jumpZones.felt.length > 0) force.vadd(jumpZones.push, force);
}

function addGravity({ craft, handling, zone, support, scratch }: Situation, up: Vec3, force: Vec3): void {
  const { forward, right } = scratch;
  const strength = zone.zeroG
    ? 0
    : zone.gravity * lerp(handling.groundGravity, handling.airGravity, craft.weight);
  const hold = holdOf(craft);
  // A level craft hovers straight up, so it does not slip down a bank.
  const levelled = craft.tiltLock * support * (isNearlyLevel(forward, up) ? 1 : levelling(forward, up));
  const parked = hold > 0 ? hold * (1 - smoothStep(craft.velocity.length() / MAGLOCK_PARKING_SPEED)) : 0;
  const aside = -strength * right.y * (1 - hold) * (1 - levelled);
  const ahead = -strength * forward.y * (1 - parked);
  const above = -strength * up.y * (1 - hold);
  craft.sidePull = aside;
  force.set(
    force.x + (aside * right.x + ahead * forward.x + above * up.x),
    force.y + (aside * right.y + ahead * forward.y + above * up.y),
    force.z + (aside * right.z + ahead * forward.z + above * up.z),
  );
}

function addHover({ craft, floor, handling, dt, support }: Situation, force: Vec3): void {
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
  addScaled(force, floor.normal, lerp(lift, pull, holdOf(craft)));
}

function addPitch({ craft, handling, zone, support, scratch }: Situation, up: Vec3, force: Vec3): void {
  const freedom = (zone.zeroG ? 1 : 1 - support) * (1 - holdOf(craft));
  if (freedom === 0) return;
  const wing = PITCH_LIFT * Math.max(0, craft.velocity.dot(scratch.forward)) * sin(craft.pitch);
  const diving = handling.pitchAngle > 0 ? Math.min(0, craft.pitch / handling.pitchAngle) : 0;
  // Upside down, a dive would hold the craft up against a ceiling.
  const lift = zone.zeroG
    ? freedom * (wing + craft.pitchForce - ZERO_G_VERTICAL_GRIP * craft.velocity.dot(up))
    : freedom * (wing + handling.dive * diving) * Math.max(0, up.y);
  addScaled(force, up, lift);
}

function addSpring({ craft, floor, zone, dt, stretch }: Situation, force: Vec3): void {
  const growth = Math.max(0, 1 + SPRING_GROWTH * zone.springSpeed * craft.velocity.length());
  const pull = Math.abs(zone.springForce) * growth * stretch * Math.sign(floor.height);
  const damping = clamp(zone.springDamping, 0, 1 / dt) * craft.velocity.dot(floor.normal);
  addScaled(force, floor.normal, -pull - damping);
}

function limit(force: Vec3): void {
  force.scale(Math.min(1, GREATEST_FORCE / force.length()), force);
}

/** What takes speed away, forwards and sideways. A rate of 1 / dt takes it all in one step; more would reverse it. */
function addDrag({ craft, handling, zone, dt, traction, scratch }: Situation, force: Vec3): void {
  const { forward, right } = scratch;
  const ahead = craft.velocity.dot(forward);
  const speed = Math.abs(ahead);
  const governed = GOVERNED_SPEED * handling.topSpeed;
  const excess = speed + 1e-9 > governed ? 1 - governed / (speed + 1e-9) : 0;
  const slowing =
    Math.max(0, zone.drag) * dragRate(speed) +
    BRAKING * craft.braking +
    handling.airbrakeDrag * Math.abs(craft.rightBrake - craft.leftBrake) +
    GOVERNOR * excess;
  const grip = gripOf(craft, handling, craft.drift) * zone.grip * lerp(SLIPPING_GRIP, 1, traction);
  const back = Math.min(slowing, 1 / dt) * ahead;
  const aside = clamp(grip, 0, 1 / dt) * craft.velocity.dot(right);
  force.set(
    force.x - back * forward.x - aside * right.x,
    force.y - back * forward.y - aside * right.y,
    force.z - back * forward.z - aside * right.z,
  );
}

/** Writes the step's force. */
export function sumForces(situation: Situation, force: Vec3): void {
  const { craft, floor, zone } = situation;
  const onFloor = situation.support > 0 || holdOf(craft) > 0;
  const up = onFloor ? floor.normal : craft.up;
  setThrust(situation, up, force);
  addGravity(situation, up, force);
  addPitch(situation, up, force);
  if (onFloor) addHover(situation, force);
  if (zone.spring && (craft.stance === STANCE.OVER || floor.span.isGap)) addSpring(situation, force);
  if (force.lengthSquared() > GREATEST_FORCE * GREATEST_FORCE) limit(force);
  addDrag(situation, force);
}

/** Maglock bends the velocity with the floor, which was `oldNormal` a step ago, and keeps its size. */
export function bendWithFloor({ craft, floor }: Situation, oldNormal: Vec3): void {
  const hold = holdOf(craft);
  if (hold === 0) return;
  const { velocity } = craft;
  const speed = velocity.length();
  addScaled(velocity, floor.normal, hold * (velocity.dot(oldNormal) - velocity.dot(floor.normal)));
  normalize(velocity);
  velocity.scale(speed, velocity);
}
