// What one step of flight works on, and what the craft feels of the floor under it.

import { Vec3 } from 'cannon-es';
import type { ZoneSettings } from '../../layout/zone.ts';
import { approach, clamp, smoothStep } from '../../math/scalar.ts';
import { LEAST_UP } from '../../track/steepness.ts';
import type { Floor } from '../collision/floor.ts';
import type { Controls } from '../controls.ts';
import { type Craft, STANCE } from './craft.ts';
import type { Handling } from './handling.ts';
import type { JumpZoneForces } from './jump-zones.ts';

/** Maglock takes hold of a craft within this height. */
const MAGLOCK_REACH = 4;
const MAGLOCK_TAKE_RATE = 8;
const MAGLOCK_RELEASE_RATE = 4;
const TILT_LOCK_RATE = 5;
/** Cosines: tilt lock is whole on banks to 60° and climbs to 45°, and gone by 80° of either. */
const LOCKED_BANK = LEAST_UP.resting;
const LOCKED_CLIMB = 0.7;
const LOCK_ENDS = 0.17;
/** A craft slips once less presses it on to the floor than does on the steepest bank that grips. */
const LEAST_LOAD = LEAST_UP.gripping;
/** The rate at which gravity's ramp is undone after a landing. */
const WEIGHT_RECOVERY = 8;
/**
 * Vectors that a step works in, so that it allocates none. Each craft has its own, and they hold nothing from one
 * function to the next.
 * @internal
 */
export class Scratch {
  readonly forward = new Vec3();
  readonly right = new Vec3();
  readonly toLanding = new Vec3();
}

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
  /** @internal */
  readonly scratch: Scratch;
  /** @internal */
  readonly jumpZones: JumpZoneForces;
}

const lockAt = (cosine: number, whole: number) => smoothStep((cosine - LOCK_ENDS) / (whole - LOCK_ENDS));
const levelOf = ({ y }: Vec3) => Math.sqrt(Math.max(0, 1 - y * y));

/** How far tilt lock can level a craft that lies so. On a wall, or at the vertical, level has no meaning. */
export function levelling(nose: Vec3, up: Vec3): number {
  const level = levelOf(nose);
  return lockAt(level, LOCKED_CLIMB) * lockAt(Math.abs(up.y) / (level + 1e-9), LOCKED_BANK);
}

/** A quick test that `levelling` is 1, as it is on most of any track. */
export const isNearlyLevel = (nose: Vec3, up: Vec3): boolean =>
  Math.abs(nose.y) < LOCKED_CLIMB && up.y > LOCKED_CLIMB;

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

/** Whether the floor is steep enough for a craft to slip on, were it not pressed on to it. */
function isSlippery({ craft, floor, zone }: Situation): boolean {
  return floor.normal.y < LEAST_LOAD && craft.stance === STANCE.OVER && !zone.zeroG && zone.gravity > 0;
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
  situation.traction = isSlippery(situation)
    ? Math.max(craft.maglock, smoothStep(Math.max(floor.normal.y, loadOn(situation)) / LEAST_LOAD))
    : 1;
  const hovering = held || (over && floor.height < handling.hoverReach && situation.traction > 0.5);
  craft.weight = approach(
    craft.weight,
    hovering ? 0 : 1,
    (hovering ? WEIGHT_RECOVERY : handling.gravityRamp) * dt,
  );
}
