// Where a player reckons their craft is now: a late glance, carried on by what their hands have done since.
import { clamp } from '../../../math/scalar.ts';
import { BRAKING, dragRate, type Handling } from '../../craft/handling.ts';
import { TICK } from '../../tick.ts';
import { GLANCE, Glance } from './glance.ts';
import type { RoadAhead } from './road-ahead.ts';

/** What the hands do for one glance. The airbrake is positive on the right, and `brake` is both together. */
export class Action {
  steer = 0;
  airbrake = 0;
  brake = 0;
}

/** A craft is slower than this only when it starts or has crashed, and is then steered as if it were not. */
export const CRAWL = 6;
/** Braking builds at this share of the rate at which one airbrake does. */
const BRAKING_ONSET = 0.4;

/** The share of the way to its goal that a value goes in a glance, at a rate a second. */
const shareAt = (rate: number) => Math.min(1, (rate * GLANCE) / (1 + (rate * GLANCE) / 2));

/** The rate at which a slide's angle turns into a change of course. */
export function gripIn({ steer, airbrake, slide, grip }: Readonly<Glance>, handling: Handling): number {
  const loosened = handling.steerSlide * Math.abs(steer) + handling.airbrakeSlide * Math.abs(airbrake);
  const rate = Math.max(0.01, (handling.groundGrip * grip) / (1 + loosened));
  // A slide is seen after a tick of grip has taken some of it, and it is its tangent that turns the craft.
  return rate * (1 + rate * TICK) * (1 + (slide * slide) / 3);
}

/** The pull to the right that a bank and a rolling floor give a craft, in units a second squared. */
export function pullOn({ sidePull, offset, speed }: Readonly<Glance>, twist: number): number {
  return sidePull + twist * twist * speed * speed * offset;
}

export class Foresight {
  /** What a glance would show now. Its `past` counts from the point of the one that was seen. */
  readonly now = new Glance();
  /** A ring of those that have yet to show. */
  private readonly actions: Action[];
  private given = 0;

  constructor(lag: number) {
    this.actions = Array.from({ length: lag }, () => new Action());
  }

  remember({ steer, airbrake, brake }: Readonly<Action>): void {
    const action = this.actions[this.given++ % this.actions.length];
    action.steer = steer;
    action.airbrake = airbrake;
    action.brake = brake;
  }

  reckon(seen: Readonly<Glance>, road: RoadAhead, handling: Handling): void {
    const { actions } = this;
    this.now.copy(seen);
    for (let i = 0; i < actions.length; i++)
      this.carryOn(actions[(this.given + i) % actions.length], road, handling);
  }

  /** A flat sketch of the flight model, which knows nothing of walls, slopes or the air. */
  private carryOn(action: Action, road: RoadAhead, handling: Handling): void {
    const { now } = this;
    const { steer, airbrake, speed } = now;
    const { steerGain, steerSpeed, airbrakeGain, airbrakeFalloff, airbrakeTurn } = handling;
    now.steer += (action.steer - steer) * shareAt(steerGain);
    now.airbrake += (action.airbrake - airbrake) * shareAt(airbrakeGain);
    now.brake +=
      (action.brake - now.brake) *
      shareAt(action.brake > now.brake ? BRAKING_ONSET * airbrakeGain : airbrakeFalloff);

    const slowing =
      now.drag * dragRate(speed) + BRAKING * now.brake + handling.airbrakeDrag * Math.abs(airbrake);
    const grip = gripIn(now, handling);
    const force = (now.thrust + now.boost) * (1 - now.brake) + now.push;
    now.speed += force * GLANCE - speed * shareAt(slowing + grip * now.slide * now.slide);

    const yaw =
      (((steer + now.steer) * steerSpeed + (airbrake + now.airbrake) * airbrakeTurn * speed) * GLANCE) / 2;
    const step = speed * GLANCE;
    road.moveTo(now.past + step / 2);
    const turned =
      (now.slide + yaw / 2) * shareAt(grip) + (pullOn(now, road.twist) * GLANCE) / Math.max(CRAWL, speed);
    // On the inside of a bend the line goes by faster.
    const along = step / clamp(1 - road.curvature * now.offset, 0.5, 2);
    const veered = turned - along * road.curvature;
    now.offset += step * (clamp(now.course + veered / 2, -1, 1) + road.twist * handling.restHeight);
    now.course += veered;
    now.slide = clamp(now.slide + yaw - turned, -1, 1);
    now.past += along;
  }
}
