import type { RouteId } from '../../layout/layout.ts';
import { clamp } from '../../math/scalar.ts';
import type { Span } from '../../track/span.ts';
import { type Controls, createControls } from '../controls.ts';
import { gripOf } from '../craft/forces.ts';
import { BRAKING, dragRate } from '../craft/handling.ts';
import type { Conditions, Simulation } from '../simulation.ts';
import { pitchInAir } from './air-pitch.ts';
import { LineFollower } from './line-follower.ts';
import { racingLine } from './racing-line.ts';
import { planSpeeds } from './speed-plan.ts';

/** The line pulls like a spring of this frequency, in radians a second, and this damping ratio. */
const LINE_FREQUENCY = 4;
const LINE_DAMPING = 0.95;
/** At low speed a brisk return would need more steering than there is. */
const LINE_FREQUENCY_BY_SPEED = 0.2;
/** The sine of the steepest angle at which to head back to the line. */
const STEEPEST_RETURN = 0.5;
/** The rate at which the slide is brought to the one that the turn needs. */
const SLIDE_RESPONSE = 9;
const WIDEST_SLIDE = 0.8;
/** Seconds by which steering runs ahead of the line, on top of the time that the slide takes to build. */
const STEERING_LEAD = 0.04;
/** Extra input for each part of it that the craft has yet to answer. */
const URGENCY = 1.5;
const BRAKING_LEAD = 0.2;
const SPEED_RESPONSE = 7;
/** Braking harder than this, the driver lifts off too. */
const LIFT_OFF = 0.55;
/** Below this speed, steering is by heading alone. */
const CRAWL = 6;
/** Further than this from the line, on a route that it does not take, the craft has gone another way. */
const ASTRAY = 2.5;

/** A driver that has a player's controls and nothing else: `sim.step(autopilot.drive())`. */
export class Autopilot {
  private readonly controls = createControls();
  private follower: LineFollower;
  private speeds: Float64Array = new Float64Array(0);
  /** What the plan was made for. */
  private revision = -1;
  private conditions: Conditions | null = null;
  private relocations = -1;
  private span: Span | null = null;
  /** The route that the line goes by now: `via`, unless the craft has been put on another. */
  private route: RouteId | undefined;

  /** With `via`, it takes that route, such as a pit lane, on every lap. */
  constructor(
    private readonly sim: Simulation,
    private readonly via?: RouteId,
  ) {
    this.route = via;
    this.follower = new LineFollower(racingLine(sim.track, via));
  }

  /** The controls for the coming tick. The object is reused. */
  drive(): Readonly<Controls> {
    const { sim, controls } = this;
    this.keepPlan();
    if (this.follower.line.count === 0) return controls;
    this.follower.follow(sim.flight.craft.position);
    const both = this.braking();
    controls.thrust = both > LIFT_OFF ? 0 : 1;
    controls.pitch = pitchInAir(sim.flight);
    this.turnAt(this.wantedYaw(), both);
    return controls;
  }

  private keepPlan(): void {
    const { sim } = this;
    sim.followEdits();
    const { craft, floor } = sim.flight;
    const { span } = floor;
    if (this.revision !== sim.track.revision || this.conditions !== sim.conditions) this.plan(this.route);
    if (span !== this.span && this.route !== this.via && this.isBackOnVia()) this.plan(this.via);
    // An open lap that runs back into itself ends at its own merge, so a craft may touch that end on its way in.
    const followsOn = span === this.span?.next && !this.follower.atEnd;
    const turnedOff = span !== this.span && !followsOn && this.follower.line.pointsOn.has(span);
    const moved = this.relocations !== sim.relocations;
    this.span = span;
    this.relocations = sim.relocations;
    if (moved || (turnedOff && !this.follower.isComingTo(span))) this.follower.seek(craft.position, span);
    const elsewhere = span.route !== this.follower.route && span.route !== this.route;
    if (elsewhere && (moved || Math.abs(this.follower.offset) > ASTRAY)) this.plan(span.route);
  }

  private isBackOnVia(): boolean {
    const { craft, floor } = this.sim.flight;
    const follower = new LineFollower(racingLine(this.sim.track, this.via));
    if (!follower.line.pointsOn.has(floor.span)) return false;
    follower.seek(craft.position, floor.span);
    return follower.route === floor.span.route;
  }

  private plan(route: RouteId | undefined): void {
    const { track, conditions, handling, flight } = this.sim;
    this.route = route;
    this.revision = track.revision;
    this.conditions = conditions;
    this.follower = new LineFollower(racingLine(track, route));
    this.follower.seek(flight.craft.position, flight.floor.span);
    this.speeds = planSpeeds(this.follower.line, handling, conditions.zones);
  }

  /** How far to put out both airbrakes. */
  private braking(): number {
    const { craft, floor, zone } = this.sim.flight;
    const { follower } = this;
    if (floor.span.isGap) return 0;
    if (craft.nose.dot(follower.forward) < 0) return craft.velocity.length() > CRAWL / 2 ? 1 : 0;
    const speed = craft.velocity.length();
    const wanted = SPEED_RESPONSE * (follower.valueAhead(this.speeds, BRAKING_LEAD * speed) - speed);
    const free = craft.thrust - Math.max(0, zone.drag) * dragRate(speed) * speed;
    return clamp((free - wanted) / (craft.thrust + BRAKING * speed + 1e-9), 0, 1);
  }

  /** The path turns at grip × the slide's tangent, so the driver steers for the slide that the line needs. */
  private wantedYaw(): number {
    const { craft, floor, handling, zone } = this.sim.flight;
    const { follower } = this;
    const pointing = craft.nose.dot(follower.right);
    if (craft.nose.dot(follower.forward) < 0.2) return pointing > 0 ? -Infinity : Infinity;
    const speed = Math.max(CRAWL, craft.velocity.dot(follower.forward));
    const drifting = craft.velocity.dot(follower.right);
    const grip = Math.max(0.01, gripOf(craft, handling) * zone.grip);
    const lead = STEERING_LEAD + 1 / (grip + SLIDE_RESPONSE);
    const curvature = follower.valueAhead(follower.line.curvatures, lead * speed);
    const steepest = STEEPEST_RETURN * speed;
    const frequency = Math.min(LINE_FREQUENCY, LINE_FREQUENCY_BY_SPEED * speed);
    const returning = clamp((-follower.offset * frequency) / (2 * LINE_DAMPING), -steepest, steepest);
    // A rolling floor moves sideways under a hovering craft, and flings one that is off the line further out.
    const rolling = craft.airborne ? 0 : follower.line.twists[follower.index] * speed;
    const straying = drifting + rolling * floor.height;
    const outward = craft.sidePull + rolling * rolling * follower.offset;
    const correction = 2 * LINE_DAMPING * frequency * (returning - straying) - outward;
    const rate = speed * curvature + correction / speed;
    const tangent = rate / grip;
    const wantedSlide = clamp(tangent / Math.sqrt(1 + tangent * tangent), -WIDEST_SLIDE, WIDEST_SLIDE);
    const course = clamp(drifting / Math.max(CRAWL, craft.velocity.length()), -1, 1);
    const slide =
      pointing * Math.sqrt(1 - course * course) - course * Math.sqrt(Math.max(0, 1 - pointing * pointing));
    return clamp(rate, -2 * grip, 2 * grip) + SLIDE_RESPONSE * (wantedSlide - slide);
  }

  /** Steers first, and uses an airbrake for whatever yaw is still missing. */
  private turnAt(yaw: number, both: number): void {
    const { craft, handling } = this.sim.flight;
    const { controls } = this;
    const steer = clamp(yaw / (handling.steerSpeed + 1e-9), -1, 1);
    const missing = yaw - steer * handling.steerSpeed;
    const airbrake = clamp(
      missing / (handling.airbrakeTurn * craft.velocity.length() + 1e-9),
      both - 1,
      1 - both,
    );
    controls.steer = clamp(steer + URGENCY * (steer - craft.steer), -1, 1);
    controls.leftBrake = both + Math.max(0, -airbrake);
    controls.rightBrake = both + Math.max(0, airbrake);
  }
}
