// How the craft answers its controls and turns to meet the track. Attitude is state of its own: nothing
// here is a torque, so no landing or wall can spin the craft.

import { Vec3 } from 'cannon-es';
import { hypot } from '../../math/repeatable.ts';
import { approach, clamp, DEGREE, lerp } from '../../math/scalar.ts';
import { NO_DIRECTION, unitScale } from '../vectors.ts';
import { STANCE } from './craft.ts';
import type { Situation } from './situation.ts';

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

/** Yaws the craft, and turns its up towards the floor's, or with no floor to follow, the world's. */
export function turn({ craft, floor, handling, zone, dt, support, stretch }: Situation): void {
  const { nose, up } = craft;
  const speed = craft.velocity.length();
  const airbrake = craft.rightBrake - craft.leftBrake;
  const yawRate = craft.steer * handling.steerSpeed + airbrake * handling.airbrakeTurn * speed;
  const yaw = clamp(yawRate * dt, -SHARPEST_YAW, SHARPEST_YAW);
  const { x: oldX, y: oldY, z: oldZ } = up;
  // Up × nose is to the right.
  let noseX = nose.x + (oldY * nose.z - oldZ * nose.y) * yaw;
  let noseY = nose.y + (oldZ * nose.x - oldX * nose.z) * yaw;
  let noseZ = nose.z + (oldX * nose.y - oldY * nose.x) * yaw;

  const grounded = GROUND_ALIGNMENT + GROUND_ALIGNMENT_BY_SPEED * speed;
  const usual = lerp(AIR_ALIGNMENT, grounded, support);
  const boost = (zone.zeroG ? zone.zeroGAlignment : 0) + stretch * zone.springAlignment;
  const magnetic = craft.maglock * (MAGLOCK_ALIGNMENT + MAGLOCK_ALIGNMENT_BY_SPEED * speed);
  const rate = (Math.max(0, usual * zone.alignment + grounded * boost) + magnetic) * dt;
  const share = rate / (1 + rate);
  let target = Vec3.UNIT_Y;
  if (craft.stance === STANCE.OVER) target = floor.normal;
  else if (floor.span.isGap) target = floor.up;
  const x = lerp(oldX, target.x, share);
  const y = lerp(oldY, target.y, share);
  const z = lerp(oldZ, target.z, share);
  const upLength = hypot(x, y, z);
  const upScale = 1 / upLength;
  if (upLength >= 1e-6) up.set(x * upScale, y * upScale, z * upScale);

  const rise = noseX * up.x + noseY * up.y + noseZ * up.z;
  noseX -= up.x * rise;
  noseY -= up.y * rise;
  noseZ -= up.z * rise;
  const noseLength = hypot(noseX, noseY, noseZ);
  const noseScale = unitScale(noseLength);
  if (noseLength < NO_DIRECTION) nose.set(oldX, oldY, oldZ);
  else nose.set(noseX * noseScale, noseY * noseScale, noseZ * noseScale);
}
