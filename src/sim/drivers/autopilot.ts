import type { RouteId } from '../../layout/layout.ts';
import { clamp } from '../../math/scalar.ts';
import { type Controls, createControls } from '../controls.ts';
import { gripOf } from '../craft/forces.ts';
import { dragRate } from '../craft/handling.ts';
import type { Simulation } from '../simulation.ts';
import { pitchInAir } from './air-pitch.ts';
import { brakingFor } from './cornering.ts';
import { addedPush, addedThrust, aidsAlong } from './pads/aids.ts';
import { padsWithinReach } from './pads/reach.ts';
import { autopilotLine } from './pads/seeking.ts';
import { Pathfinder } from './pathfinder.ts';
import { planSpeeds } from './speed-plan.ts';

/** The line pulls like a spring of this frequency, in radians a second, and this damping ratio. */
const LINE_FREQUENCY = 4.7;
const LINE_DAMPING = 0.8;
/** At low speed a brisk return would need more steering than there is. */
const LINE_FREQUENCY_BY_SPEED = 0.3;
/** The sine of the steepest angle at which to head back to the line. */
const STEEPEST_RETURN = 0.5;
/** A floor that rolls is followed up to this height. From higher, the craft would chase its swing off the track. */
const ROLL_REACH = 1;
/** The rate at which the slide is brought to the one that the turn needs. */
const SLIDE_RESPONSE = 22;
const WIDEST_SLIDE = 0.8;
/** Seconds by which steering runs ahead of the line, on top of the time that the slide takes to build. */
const STEERING_LEAD = 0.01;
/** At the planned speed there is no yaw to spare for catching up, so the driver turns in this much sooner. */
const EARLY_TURN = 0.028;
/** Below this share of the planned speed it does not, since that cuts inside the line. */
const UNHURRIED = 0.7;
/** With no yaw to spare it also corrects less, by this share, or it would swing from wall to wall. */
const PATIENCE = 0.22;
/** Extra input for each part of it that the craft has yet to answer. */
const URGENCY = 2;
/** Seconds by which braking runs ahead of the plan, and the rate at which speed is brought to it. */
const BRAKING_LEAD = 0.1;
const SPEED_RESPONSE = 10;
/** The share of a slide's drag to count on, since the slide may soon unwind. */
const SLIDE_DRAG = 0.6;
/** Below this speed, steering is by heading alone. */
const CRAWL = 6;

/** A driver that has a player's controls and nothing else: `sim.step(autopilot.drive())`. */
export class Autopilot {
  private readonly controls = createControls();
  private readonly pathfinder: Pathfinder;
  private speeds: Float64Array = new Float64Array(0);
  /** What a tick works out, in turn: the craft's speed, the plan's, how far to put out both airbrakes, and the yaw. */
  private speed = 0;
  private planned = 0;
  private both = 0;
  private yaw = 0;

  /** With `via`, it takes that route, such as a pit lane, on every lap. */
  constructor(
    private readonly sim: Simulation,
    via?: RouteId,
  ) {
    this.pathfinder = new Pathfinder(sim, via, (_, route) => autopilotLine(sim, route));
  }

  /** The controls for the coming tick. The object is reused. */
  drive(): Readonly<Controls> {
    const { sim, controls, pathfinder } = this;
    const due = pathfinder.keepUp();
    const { line } = pathfinder.follower;
    if (line.count === 0) return controls;
    if (due) {
      const aids = aidsAlong(line, sim, padsWithinReach(line, sim.handling.solidPads));
      this.speeds = planSpeeds(line, sim.handling, sim.conditions.zones, aids);
    }
    this.speed = sim.craft.velocity.length();
    this.readPlan();
    this.chooseBraking();
    this.chooseYaw();
    // The brakes cut the thrust at once, while an engine that was let go takes seconds to come back.
    controls.thrust = this.both < 1 ? 1 : 0;
    controls.pitch = sim.airborne ? pitchInAir(sim.flight) : 0;
    this.turn();
    return controls;
  }

  /** Takes the lower of the plan's speeds here and a moment ahead. */
  private readPlan(): void {
    const { follower } = this.pathfinder;
    follower.lookAhead(0);
    const here = follower.valueAhead(this.speeds);
    follower.lookAhead(BRAKING_LEAD * this.speed);
    this.planned = Math.min(here, follower.valueAhead(this.speeds));
  }

  private chooseBraking(): void {
    const { speed, planned } = this;
    const { flight } = this.sim;
    const { craft, floor, handling, zone } = flight;
    const { follower } = this.pathfinder;
    if (floor.span.isGap || craft.nose.dot(follower.forward) < 0) {
      this.both = !floor.span.isGap && speed > CRAWL / 2 ? 1 : 0;
      return;
    }
    const gain = SPEED_RESPONSE * (planned - speed) - addedPush(flight);
    const thrust = craft.thrust + addedThrust(flight);
    // On a straight the plan asks for more than the engine gives, and no drag need be reckoned.
    if (gain > thrust + 1 && thrust >= 0 && zone.grip >= 0) {
      this.both = 0;
      return;
    }
    // A slide and one airbrake slow the craft too, and often enough.
    const aim = craft.velocity.dot(craft.nose) / (speed + 1e-9);
    const drag =
      Math.max(0, zone.drag) * dragRate(speed) +
      SLIDE_DRAG * gripOf(craft, handling, craft.drift) * zone.grip * (1 - aim * aim) +
      handling.airbrakeDrag * Math.abs(craft.rightBrake - craft.leftBrake);
    this.both = clamp(brakingFor(gain, speed, thrust, drag), 0, 1);
  }

  /** The path turns at grip × the slide's tangent, so the driver steers for the slide that the line needs. */
  private chooseYaw(): void {
    const { craft, floor, handling, zone } = this.sim.flight;
    const { follower } = this.pathfinder;
    const pointing = craft.nose.dot(follower.right);
    if (craft.nose.dot(follower.forward) < 0.2) {
      this.yaw = pointing > 0 ? -Infinity : Infinity;
      return;
    }
    const speed = Math.max(CRAWL, craft.velocity.dot(follower.forward));
    const drifting = craft.velocity.dot(follower.right);
    const grip = Math.max(0.01, gripOf(craft, handling, craft.drift) * zone.grip);
    const hurry = clamp((speed / this.planned - UNHURRIED) / (1 - UNHURRIED), 0, 1);
    const lead = STEERING_LEAD + hurry * EARLY_TURN + 1 / (grip + SLIDE_RESPONSE);
    follower.lookAhead(lead * speed);
    const lineRate = speed * follower.valueAhead(follower.line.curvatures);
    const steepest = STEEPEST_RETURN * speed;
    const frequency = Math.min(LINE_FREQUENCY, LINE_FREQUENCY_BY_SPEED * speed);
    const returning = clamp((-follower.offset * frequency) / (2 * LINE_DAMPING), -steepest, steepest);
    // A rolling floor moves sideways under the craft, and flings one that hovers off the line further out.
    const rolling = follower.valueAhead(follower.line.twists) * speed;
    const straying = drifting + rolling * Math.min(floor.height, ROLL_REACH);
    const outward = craft.sidePull + (craft.airborne ? 0 : rolling * rolling * follower.offset);
    const firmness = 2 * LINE_DAMPING * frequency * (1 - hurry * PATIENCE);
    const correction = firmness * (returning - straying) - outward;
    const rate = lineRate + correction / speed;
    const tangent = rate / Math.max(0.01, gripOf(craft, handling, this.driftFor(lineRate)) * zone.grip);
    const wantedSlide = clamp(tangent / Math.sqrt(1 + tangent * tangent), -WIDEST_SLIDE, WIDEST_SLIDE);
    const course = clamp(drifting / Math.max(CRAWL, this.speed), -1, 1);
    const slide =
      pointing * Math.sqrt(1 - course * course) - course * Math.sqrt(Math.max(0, 1 - pointing * pointing));
    this.yaw = clamp(rate, -2 * grip, 2 * grip) + SLIDE_RESPONSE * (wantedSlide - slide);
  }

  /** An airbrake costs grip, which asks for more airbrake. Going by the present drift alone, the driver would pump it. */
  private driftFor(yaw: number): number {
    return (this.sim.craft.drift + Math.min(1, Math.abs(this.airbrakeFor(yaw)))) / 2;
  }

  /** How much of the right airbrake, or below 0 the left, gives the yaw that full lock does not. */
  private airbrakeFor(yaw: number): number {
    const { steerSpeed, airbrakeTurn } = this.sim.handling;
    const missing = yaw - clamp(yaw, -steerSpeed, steerSpeed);
    return missing === 0 ? 0 : missing / (airbrakeTurn * this.speed + 1e-9);
  }

  /** Steers first, and uses an airbrake for whatever yaw is still missing. */
  private turn(): void {
    const { craft, handling } = this.sim.flight;
    const { controls, yaw, both } = this;
    const steer = clamp(yaw / (handling.steerSpeed + 1e-9), -1, 1);
    const airbrake = clamp(this.airbrakeFor(yaw), both - 1, 1 - both);
    controls.steer = clamp(steer + URGENCY * (steer - craft.steer), -1, 1);
    controls.leftBrake = both + Math.max(0, -airbrake);
    controls.rightBrake = both + Math.max(0, airbrake);
  }
}
