// What a player means the craft to do: how fast to turn, and how fast to go.
import { clamp, lerp } from '../../../math/scalar.ts';
import { BRAKING, dragRate, type Handling } from '../../craft/handling.ts';
import type { Foresight } from './foresight.ts';
import type { RoadAhead } from './road-ahead.ts';
import type { Glance } from './senses.ts';
import type { Traits } from './traits.ts';

/** Half the width of a craft that slides a little. */
export const HULL_ROOM = 0.35;

const CRAWL = 6;
/** Radians: the steepest way back to the line, and the widest slide. */
const STEEPEST_RETURN = 0.45;
const WIDEST_SLIDE = 0.7;
/** Pointing further off the line than this, a player only turns round. */
const TURNED_ROUND = 1.3;
/** The rate at which the slide is brought to the one wanted, as a multiple of briskness. */
const SLIDE_BRISKNESS = 2.2;
/** The share of the craft's braking on which a player counts. */
const BRAKING_SHARE = 0.45;
/** How far a racer gives in to the speed at which a narrow floor would feel safe. */
const PRUDENCE = 0.2;
/** Seconds before a jump in which nobody lifts off. */
const RUN_UP = 1.2;
const SLOWEST = 7;

export const isTurnedRound = ({ course, slide }: Readonly<Glance>) => Math.abs(course + slide) > TURNED_ROUND;

/** Radians a second: for the bend a moment ahead, and to get back to the line. */
export function wantedYaw(glance: Readonly<Glance>, now: Foresight, road: RoadAhead, traits: Traits): number {
  if (isTurnedRound(glance)) return glance.course + glance.slide > 0 ? -Infinity : Infinity;
  const speed = Math.max(CRAWL, glance.speed);
  const briskness = Math.min(traits.briskness, 0.2 * speed);
  const response = SLIDE_BRISKNESS * traits.briskness;
  const lead = 0.08 + 1 / (now.grip + response);
  const returning = clamp((-now.offset * briskness) / (2 * speed), -STEEPEST_RETURN, STEEPEST_RETURN);
  const rate =
    speed * road.curvatureAt(now.flown + lead * speed) +
    2 * briskness * (returning - now.course) -
    glance.sidePull / speed;
  const slide = clamp(rate / now.grip, -WIDEST_SLIDE, WIDEST_SLIDE);
  return clamp(rate, -2 * now.grip, 2 * now.grip) + response * (slide - now.slide);
}

/** The fastest from which the player believes that they can slow in time for all the road in mind. */
export function wantedSpeed(
  glance: Readonly<Glance>,
  now: Foresight,
  road: RoadAhead,
  traits: Traits,
  handling: Handling,
): number {
  if (glance.overGap) return Infinity;
  if (isTurnedRound(glance)) return CRAWL / 2;
  const { speed } = glance;
  if (road.toJump < now.flown + RUN_UP * speed) return Infinity;
  const steering = traits.nerve * handling.steerSpeed;
  const airbrake = traits.nerve * traits.airbrake * handling.airbrakeTurn;
  const holding = traits.nerve * WIDEST_SLIDE * now.grip;
  const slowing = BRAKING_SHARE * speed * (BRAKING + dragRate(speed));
  // The brakes take about as long to bite as the player does to notice.
  const acting = now.flown + 0.2 * speed;
  let wanted = Infinity;
  for (let i = 0; i < road.count - 1; i++) {
    if (road.distances[i + 1] < now.flown) continue;
    const curvature = Math.abs(road.curvatures[i]);
    const turning = Math.min(steering / Math.max(1e-9, curvature - airbrake), holding / (curvature + 1e-9));
    const safe = Math.max(HULL_ROOM, road.widths[i] / 2 - HULL_ROOM) / (traits.caution * traits.scatter);
    const usual = Math.min(turning, handling.topSpeed);
    const there = Math.max(SLOWEST, safe < usual ? 1 / lerp(1 / usual, 1 / safe, PRUDENCE) : turning);
    wanted = Math.min(wanted, there * there + 2 * slowing * Math.max(0, road.distances[i] - acting));
  }
  return Math.sqrt(wanted);
}
