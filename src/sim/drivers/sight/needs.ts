// How far ahead a driver must see, to slow for a corner or to start an airbrake turn in time.
import type { ZoneSettings } from '../../../layout/zone.ts';
import type { Conditions } from '../../conditions.ts';
import { GOVERNED_SPEED } from '../../craft/forces.ts';
import { dragRate, type Handling, handlingOf } from '../../craft/handling.ts';
import { corneringSpeed } from '../cornering.ts';
import { type AidAt, aidOnFlight } from '../pads/aids.ts';
import type { RacingLine } from '../racing-line.ts';
import { slowingAt, zonesAlong } from '../speed-plan.ts';
import { HORIZON } from './sight.ts';

/** Seconds from the first sight of a corner to the right key: a choice, and so slower than a reflex. */
export const REACTION = 0.5;
/** The autopilot's cornering keeps a little in hand, so a corner can be met this much too fast. */
const LEEWAY = 1.1;
/** One who sees reason for this share of the braking is on the airbrakes already, and has only to stay on them. */
const MOST_OF_IT = 0.8;
/** Below this speed, time is reckoned as if at it, or the first step from rest would take for ever. */
const CRAWL = 4;

/** A point ahead that must be in view by now. */
export interface Need {
  readonly point: number;
  readonly distance: number;
  /** The speed to come down to, or null where an airbrake turn is enough. */
  readonly limit: number | null;
  /** How far from the point a driver at the present speed must first see it. */
  readonly notice: number;
}

/** The limits, with braking for them left as late as it can be. The autopilot, which knows the way, starts sooner. */
function brakedFor(line: RacingLine, limits: Float64Array, zones: ZoneSettings[]): Float64Array {
  const speeds = limits.slice();
  for (let step = (line.closed ? 2 : 1) * line.count - 1; step >= 0; step--) {
    const i = step % line.count;
    const next = speeds[line.after(i)];
    if (next < speeds[i])
      speeds[i] = Math.min(
        speeds[i],
        Math.sqrt(next * next + 2 * slowingAt(next, zones[i]) * line.lengths[i]),
      );
  }
  return speeds;
}

/** What the engine reaches of the `most` speeds: on a flying lap, or from rest on a sprint. */
function reachedSpeeds(
  line: RacingLine,
  handling: Handling,
  most: Float64Array,
  zones: ZoneSettings[],
  aidAt: AidAt,
) {
  const speeds = new Float64Array(line.count);
  let [speed, thrust] = [0, 0];
  for (let step = 0; step < (line.closed ? 2 : 1) * line.count; step++) {
    const i = step % line.count;
    const { drag, gravity, zeroG } = zones[i];
    speed = speeds[i] = Math.min(speed, most[i], GOVERNED_SPEED * handling.topSpeed);
    const seconds = line.lengths[i] / Math.max(CRAWL, speed);
    const climb = zeroG ? 0 : gravity * handling.groundGravity * line.forwards[3 * i + 1];
    thrust += (handling.engineForce - thrust) * Math.min(1, handling.engineResponse * seconds);
    const aid = aidAt(i, thrust, seconds);
    speed =
      Math.max(0, speed + (thrust + aid.thrust + aid.push - climb) * seconds) /
      (1 + Math.max(0, drag) * dragRate(speed) * seconds);
  }
  return speeds;
}

const NONE: readonly Need[] = [];

export class Needs {
  /** Of a driver who brakes only when they must. */
  readonly speeds: Float64Array;
  /** The fastest that each point can be taken: with an airbrake, where that matters, and by steering alone. */
  private readonly limits: Float64Array;
  private readonly steeringLimits: Float64Array;
  private readonly zones: ZoneSettings[];
  /** From each point, how far it is to the next that steering cannot take at the lap's greatest speed. */
  private readonly clear: Float64Array;

  constructor(
    private readonly line: RacingLine,
    conditions: Conditions,
  ) {
    const handling = handlingOf(conditions.play);
    const reached = (most: Float64Array) =>
      reachedSpeeds(line, handling, most, this.zones, aidOnFlight(line, handling, conditions));
    const { count, closed, lengths } = line;
    const steering = { ...handling, airbrakeTurn: 0, airbrakeSlide: 0 };
    this.zones = zonesAlong(line, handling, conditions.zones);
    this.steeringLimits = new Float64Array(count);
    this.limits = new Float64Array(count).fill(Infinity);
    this.clear = new Float64Array(count);
    const flatOut = reached(this.limits);
    const fastest = flatOut.reduce((a, b) => Math.max(a, b));
    for (let i = 0; i < count; i++) {
      this.steeringLimits[i] = corneringSpeed(line, i, steering, this.zones[i]);
      if (this.steeringLimits[i] < fastest) this.limits[i] = corneringSpeed(line, i, handling, this.zones[i]);
    }
    this.speeds = reached(brakedFor(line, this.limits, this.zones));
    for (let step = (closed ? 2 : 1) * count - 1, clear = Infinity; step >= 0; step--) {
      const i = step % count;
      clear = this.clear[i] = this.steeringLimits[i] < fastest ? 0 : clear + lengths[i];
    }
  }

  /** There are none where steering is all that is about to be asked of the driver. */
  at(point: number): readonly Need[] {
    const reach = Math.min(HORIZON, this.noticeFor(point, 0));
    if (this.clear[point] > reach) return NONE;
    return [this.toBrake(point, reach), this.toTurn(point)].filter((need) => need !== null);
  }

  /** The slowest point of the corner that a point is in, or leads in to. */
  apexFrom(point: number): number {
    const { line, steeringLimits } = this;
    let apex = point;
    while (steeringLimits[line.after(apex)] < steeringLimits[apex]) apex = line.after(apex);
    return apex;
  }

  /** Of the points that it will soon be too late to slow for, the first that calls for most of the braking. */
  private toBrake(point: number, reach: number): Need | null {
    const { line } = this;
    const speed = this.speeds[point];
    const pressing: (Need & { limit: number })[] = [];
    for (let at = point, distance = 0; distance < reach && line.after(at) !== at; ) {
      distance += line.lengths[at];
      at = line.after(at);
      const limit = this.limits[at];
      if (LEEWAY * limit >= speed) continue;
      const notice = this.noticeFor(point, LEEWAY * limit);
      if (distance <= notice) pressing.push({ point: at, distance, limit, notice });
    }
    const slowest = Math.min(...pressing.map(({ limit }) => limit));
    const enough = Math.max(LEEWAY * slowest, speed - MOST_OF_IT * (speed - slowest));
    return pressing.find(({ limit }) => limit <= enough) ?? null;
  }

  /** The start of an airbrake turn, within a reaction's distance. */
  private toTurn(point: number): Need | null {
    const { line } = this;
    const notice = Math.min(HORIZON, REACTION * this.speeds[point]);
    if (this.takesAirbrake(point)) return null;
    for (let at = point, distance = 0; line.after(at) !== at; ) {
      distance += line.lengths[at];
      at = line.after(at);
      if (distance > notice) break;
      if (this.takesAirbrake(at)) return { point: at, distance, limit: null, notice };
    }
    return null;
  }

  private takesAirbrake(point: number): boolean {
    return this.speeds[point] > LEEWAY * this.steeringLimits[point];
  }

  /** The distance in which a driver at a point reacts, and then brakes to a speed. */
  private noticeFor(point: number, wanted: number): number {
    const speed = this.speeds[point];
    const mean = (speed + wanted) / 2;
    return REACTION * speed + ((speed - wanted) * mean) / slowingAt(mean, this.zones[point]);
  }
}
