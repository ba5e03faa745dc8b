// What a player means the craft to do: how far from the walls to keep, how fast to turn, and how fast to go.
import { clamp, lerp } from '../../../math/scalar.ts';
import { GOVERNED_SPEED } from '../../craft/forces.ts';
import { type Handling, solveGrowth, topSpeedIn } from '../../craft/handling.ts';
import { slowingAt } from '../speed-plan.ts';
import { CRAWL, gripIn, pullOn } from './foresight.ts';
import type { Glance } from './glance.ts';
import type { RoadAhead } from './road-ahead.ts';
import type { Traits } from './traits.ts';

/** Half the width of a craft that slides a little. */
const HULL_ROOM = 0.35;
/** However slow the craft, a line scatters by this multiple of the error in seeing where it is. */
const LEAST_SCATTER = 1.3;

/** Radians: the steepest way back to the line, and the widest slide. */
const STEEPEST_RETURN = 0.45;
const WIDEST_SLIDE = 0.7;
/** Pointing further off the line than this, a player only turns round. */
const TURNED_ROUND = 1.4;
/** The rate at which the slide is brought to the one wanted, as a multiple of briskness. */
const SLIDE_BRISKNESS = 2.2;
/** At low speed a brisk return would need more steering than there is. */
const BRISKNESS_BY_SPEED = 0.2;
/** On ice it would need more grip than there is, and swing the craft from wall to wall. */
const BRISKNESS_BY_GRIP = 1.3;
/** Seconds by which steering runs ahead of the road, on top of the time that a slide takes to build. */
const STEERING_LEAD = 0.03;
/** Seconds that the brakes take to bite. */
const BRAKING_LEAD = 0.2;
/** A player who is being sped along brakes for a bend as if they already had this many seconds more of it. */
const BOOST_LEAD = 0.1;
/** How far a racer gives in to the speed at which a narrow floor would feel safe. */
const PRUDENCE = 0.2;
/** Seconds before a jump in which nobody slows. */
const RUN_UP = 1.2;
/** How much of the extra yaw that sets up a slide a player allows for. */
const SLIDE_FORESEEN = 0.5;

export class Intent {
  /** Radians a second. */
  yaw = 0;
  speed = Infinity;
}

const isTurnedRound = ({ course, slide }: Readonly<Glance>) => Math.abs(course + slide) > TURNED_ROUND;

/** Between the craft's centre and a wall. */
export function marginFor({ caution, scatter, placeError }: Traits, { topSpeed }: Handling): number {
  return HULL_ROOM + caution * Math.max(scatter * topSpeed, LEAST_SCATTER * placeError);
}

/** Sets the yaw: for the bend a moment ahead, and to get back to the line. */
export function chooseYaw(
  now: Readonly<Glance>,
  road: RoadAhead,
  traits: Traits,
  handling: Handling,
  intent: Intent,
): void {
  if (isTurnedRound(now)) {
    intent.yaw = now.course + now.slide > 0 ? -Infinity : Infinity;
    return;
  }
  const speed = Math.max(CRAWL, now.speed);
  const grip = gripIn(now, handling);
  const briskness = Math.min(
    traits.briskness,
    BRISKNESS_BY_SPEED * speed,
    BRISKNESS_BY_GRIP * Math.max(0, handling.groundGrip * now.grip),
  );
  const response = SLIDE_BRISKNESS * traits.briskness;
  road.moveTo(now.past + speed * (STEERING_LEAD + 1 / (grip + response)));
  const returning = clamp((-now.offset * briskness) / (2 * speed), -STEEPEST_RETURN, STEEPEST_RETURN);
  const straying = now.course + road.twist * handling.restHeight;
  const rate =
    speed * road.curvature + 2 * briskness * (returning - straying) - pullOn(now, road.twist) / speed;
  const slide = clamp(rate / grip, -WIDEST_SLIDE, WIDEST_SLIDE);
  intent.yaw = clamp(rate, -2 * grip, 2 * grip) + response * (slide - now.slide);
}

/** Whether a jump is so near that nothing would make the player slow. */
export function isCommitted({ overGap, past, speed }: Readonly<Glance>, road: RoadAhead): boolean {
  return overGap || road.toJump < past + RUN_UP * speed;
}

/** Sets the speed: the fastest from which the player believes that they can slow in time for all the road in mind. */
export function chooseSpeed(
  now: Readonly<Glance>,
  road: RoadAhead,
  traits: Traits,
  handling: Handling,
  intent: Intent,
): void {
  const turnedRound = isTurnedRound(now) && !now.overGap;
  if (turnedRound || isCommitted(now, road)) {
    intent.speed = turnedRound ? CRAWL / 2 : Infinity;
    return;
  }
  const { speed, past } = now;
  const { curvatures, distances, grips, widths } = road;
  const { nerve, airbrake, caution, scatter } = traits;
  const { groundGrip, airbrakeTurn, steerSpeed } = handling;
  const flatOut = Math.min(GOVERNED_SPEED * handling.topSpeed, topSpeedIn(handling, now.drag));
  const slowing = slowingAt(speed, now);
  let squared = Infinity;
  let forBends = Infinity;
  for (let i = 0; i < road.count - 1; i++) {
    if (distances[i + 1] < past) continue;
    const grip = Math.max(0.01, groundGrip * grips[i]);
    const curvature = Math.abs(curvatures[i]);
    const change = Math.abs(curvatures[i + 1] - curvatures[i]) / (distances[i + 1] - distances[i]);
    const byYaw = solveGrowth(
      curvature - nerve * airbrake * airbrakeTurn,
      (SLIDE_FORESEEN * change) / grip + 1e-9,
      nerve * steerSpeed,
    );
    // The fastest at which the player trusts the craft to turn as the road does here.
    const turning = Math.min(byYaw, (nerve * WIDEST_SLIDE * grip) / (curvature + 1e-9));
    // Scatter grows with speed, and at this speed the player's margins just fit the floor.
    const safe = Math.max(HULL_ROOM, widths[i] / 2 - HULL_ROOM) / (caution * scatter);
    const usual = Math.min(turning, flatOut);
    const there = Math.max(CRAWL, safe < usual ? 1 / lerp(1 / usual, 1 / safe, PRUDENCE) : turning);
    const room = Math.max(0, distances[i] - past - BRAKING_LEAD * speed);
    const inBend = Math.max(CRAWL, turning);
    squared = Math.min(squared, there * there + 2 * slowing * room);
    forBends = Math.min(forBends, inBend * inBend + 2 * slowing * room);
  }
  // Taken off a prudent pace as well, the lead would make a pad cost time on a straight.
  const lead = BOOST_LEAD * (now.boost + now.push);
  intent.speed = Math.max(CRAWL, Math.min(Math.sqrt(squared), Math.sqrt(forBends) - lead));
}
