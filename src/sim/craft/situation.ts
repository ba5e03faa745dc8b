// How the craft answers its controls and turns to meet the track. Attitude is state of its own: nothing
// here is a torque, so no landing or wall can spin the craft.
import { Vec3 } from 'cannon-es';
import type { ZoneSettings } from '../../layout/zone.ts';
import { clamp, DEGREE, smoothStep } from '../../math/scalar.ts';
import type { Floor } from '../collision/floor.ts';
import type { Controls } from '../controls.ts';
import { addScaled, flatten, normalizeOr } from '../vectors.ts';
import { type Craft, STANCE } from './craft.ts';
import type { Handling } from './handling.ts';

/** Maglock takes hold of a craft within this height. */
const MAGLOCK_REACH = 4;
const MAGLOCK_TAKE_RATE = 8;
const MAGLOCK_RELEASE_RATE = 4;
const TILT_LOCK_RATE = 5;
/** Cosines: tilt lock is whole on banks to 60° and climbs to 45°, and gone by 80° of either. */
const LOCKED_BANK = 0.5;
const LOCKED_CLIMB = 0.7;
const LOCK_ENDS = 0.17;
/** The load, as on a bank of 75°, below which a craft on steep floor begins to slip. */
const LEAST_LOAD = 0.26;
/** The rate at which gravity's ramp is undone after a landing. */
const WEIGHT_RECOVERY = 8;
/** Rates of turning to the floor: each is the first number, plus the second for each unit a second. */
const GROUND_ALIGNMENT = 10;
const GROUND_ALIGNMENT_BY_SPEED = 0.5;
const MAGLOCK_ALIGNMENT = 20;
const MAGLOCK_ALIGNMENT_BY_SPEED = 1.5;
const AIR_ALIGNMENT = 3;
/** Braking builds at this share of the rate at which one airbrake does, which gives the craft weight. */
const BRAKING_ONSET = 0.4;
/** The share of its pitch angle that a hovering craft has room for. */
const GROUNDED_PITCH = 0.25;
const STEEPEST_PITCH = 80 * DEGREE;
const STEEPEST_LEAN = 75 * DEGREE;
/** Radians a step: keeps absurd steering stats finite. */
const SHARPEST_YAW = 0.5;

const WORLD_UP = new Vec3(0, 1, 0);
const right = new Vec3();
const oldUp = new Vec3();

/** What one step of flight works on. */
export interface Situation {
  readonly craft: Craft;
  readonly floor: Floor;
  readonly controls: Controls;
  handling: Handling;
  zone: ZoneSettings;
  /** The step's length in seconds. */
  dt: number;
  /** How much of the floor's cushion the craft feels: 1 within hover reach, 0 from twice as high. */
  support: number;
  /** 1 unless the floor is too steep, and the craft too slow, to be pressed on to it. */
  traction: number;
  /** How far a zone's spring is stretched, from 0 to 1. */
  stretch: number;
}

/** Moves exponentially towards `target`; stable at any rate. */
function approach(value: number, target: number, rateByStep: number): number {
  const next = value + ((target - value) * rateByStep) / (1 + rateByStep);
  return Math.abs(target - next) < 1e-9 ? target : next;
}

/** How far tilt lock can level a craft that lies so. On a wall, or at the vertical, level has no meaning. */
export function levelling(nose: Vec3, up: Vec3): number {
  const level = Math.sqrt(Math.max(0, 1 - nose.y * nose.y));
  const bank = Math.abs(up.y) / (level + 1e-9);
  return (
    smoothStep((level - LOCK_ENDS) / (LOCKED_CLIMB - LOCK_ENDS)) *
    smoothStep((bank - LOCK_ENDS) / (LOCKED_BANK - LOCK_ENDS))
  );
}

/** Whether maglock, or Floorhugger, governs the section. */
export function isMagnetic({ floor, handling }: Situation): boolean {
  return handling.hugsFloor || floor.span.from.maglock;
}

export function wantsTiltLock({ floor, handling }: Situation): boolean {
  const { maglock, noTiltLock } = floor.span.from;
  return handling.tiltLock && !maglock && !noTiltLock;
}

/** What presses the craft on to the floor, in multiples of its weight at rest; negative lifts it off. */
export function loadOn({ craft, floor, handling }: Situation): number {
  const along = craft.velocity.dot(floor.forward);
  return floor.normal.y + (floor.curvature * along * along) / (handling.groundGravity || 1);
}

function tractionOf(situation: Situation): number {
  const { craft, floor, zone } = situation;
  if (floor.normal.y >= LEAST_LOAD || craft.stance !== STANCE.OVER || zone.zeroG || zone.gravity <= 0)
    return 1;
  return Math.max(craft.maglock, smoothStep(Math.max(floor.normal.y, loadOn(situation)) / LEAST_LOAD));
}

/** Sets `support`, `traction` and `stretch`, and moves the states that depend on what is under the craft. */
export function senseFloor(situation: Situation): void {
  const { craft, floor, handling, zone, dt } = situation;
  const over = craft.stance === STANCE.OVER;
  situation.support = over ? clamp(2 - floor.height / handling.hoverReach, 0, 1) : 0;
  situation.stretch = 0;
  if (zone.spring && (over || floor.span.isGap)) {
    const beyond = Math.abs(floor.height) - zone.springMinThreshold;
    situation.stretch = clamp(
      beyond / Math.max(1e-6, zone.springMaxThreshold - zone.springMinThreshold),
      0,
      1,
    );
  }
  const held = over && floor.height < MAGLOCK_REACH && isMagnetic(situation);
  craft.maglock = clamp(craft.maglock + (held ? MAGLOCK_TAKE_RATE : -MAGLOCK_RELEASE_RATE) * dt, 0, 1);
  if (over || floor.span.isGap) {
    craft.tiltLock = approach(craft.tiltLock, wantsTiltLock(situation) ? 1 : 0, TILT_LOCK_RATE * dt);
  }
  situation.traction = tractionOf(situation);
  const hovering = held || (over && floor.height < handling.hoverReach && situation.traction > 0.5);
  craft.weight = approach(
    craft.weight,
    hovering ? 0 : 1,
    (hovering ? WEIGHT_RECOVERY : handling.gravityRamp) * dt,
  );
}

export function answerControls({ craft, controls, handling, zone, dt, support }: Situation): void {
  craft.throttle += clamp(
    controls.thrust - craft.throttle,
    -handling.throttleFalloff * dt,
    handling.throttleGain * dt,
  );
  craft.thrust = approach(craft.thrust, craft.throttle * handling.engineForce, handling.engineResponse * dt);

  const releasing = Math.abs(controls.steer) < Math.abs(craft.steer) && controls.steer * craft.steer >= 0;
  craft.steer = approach(
    craft.steer,
    controls.steer,
    (releasing ? handling.steerFalloff : handling.steerGain) * dt,
  );

  const { airbrakeGain, airbrakeFalloff } = handling;
  const leftRate = controls.leftBrake > craft.leftBrake ? airbrakeGain : airbrakeFalloff;
  const rightRate = controls.rightBrake > craft.rightBrake ? airbrakeGain : airbrakeFalloff;
  craft.leftBrake = approach(craft.leftBrake, controls.leftBrake, leftRate * dt);
  craft.rightBrake = approach(craft.rightBrake, controls.rightBrake, rightRate * dt);
  const both = Math.min(controls.leftBrake, controls.rightBrake);
  craft.braking = approach(
    craft.braking,
    both,
    (both > craft.braking ? BRAKING_ONSET * airbrakeGain : airbrakeFalloff) * dt,
  );
  const airbrake = craft.rightBrake - craft.leftBrake;
  const drift = Math.abs(airbrake);
  craft.drift = approach(
    craft.drift,
    drift,
    (drift > craft.drift ? handling.driftGain : handling.driftFalloff) * dt,
  );

  const room = zone.zeroG ? zone.zeroGPitchRotation : 1 - (1 - GROUNDED_PITCH) * support;
  const pitch = clamp(controls.pitch * handling.pitchAngle * room, -STEEPEST_PITCH, STEEPEST_PITCH);
  craft.pitch = approach(craft.pitch, pitch, handling.pitchRate * dt);
  // The game's pitch axis is positive for nose down, so its zones give a negative force for "up".
  const force = zone.zeroG ? -controls.pitch * zone.zeroGPitchForce : 0;
  const most = zone.zeroG ? Math.abs(zone.zeroGPitchSpeed) * dt : Infinity;
  craft.pitchForce += clamp(force - craft.pitchForce, -most, most);

  const lean = -craft.steer * handling.steerLean - airbrake * handling.airbrakeLean;
  craft.lean = approach(craft.lean, clamp(lean, -STEEPEST_LEAN, STEEPEST_LEAN), handling.leanRate * dt);
}

/** Radians a second, positive to the right. */
function yawRate(craft: Craft, handling: Handling): number {
  const airbrake = craft.rightBrake - craft.leftBrake;
  return craft.steer * handling.steerSpeed + airbrake * handling.airbrakeTurn * craft.velocity.length();
}

function alignmentRate({ craft, zone, support, stretch }: Situation): number {
  const speed = craft.velocity.length();
  const grounded = GROUND_ALIGNMENT + GROUND_ALIGNMENT_BY_SPEED * speed;
  const usual = AIR_ALIGNMENT + (grounded - AIR_ALIGNMENT) * support;
  const boost = (zone.zeroG ? zone.zeroGAlignment : 0) + stretch * zone.springAlignment;
  const magnetic = craft.maglock * (MAGLOCK_ALIGNMENT + MAGLOCK_ALIGNMENT_BY_SPEED * speed);
  return Math.max(0, usual * zone.alignment + grounded * boost) + magnetic;
}

/** Yaws the craft, and turns its up towards the floor's, or with no floor to follow, the world's. */
export function turn(situation: Situation): void {
  const { craft, floor, handling, dt } = situation;
  const { nose, up } = craft;
  up.cross(nose, right);
  addScaled(nose, right, clamp(yawRate(craft, handling) * dt, -SHARPEST_YAW, SHARPEST_YAW));
  let target = WORLD_UP;
  if (craft.stance === STANCE.OVER) target = floor.normal;
  else if (floor.span.isGap) target = floor.up;
  const rate = alignmentRate(situation) * dt;
  oldUp.copy(up);
  up.lerp(target, rate / (1 + rate), up);
  if (up.normalize() < 1e-6) up.copy(oldUp);
  flatten(nose, up);
  normalizeOr(nose, oldUp);
}
