// Where a player reckons their craft is now: a late glance, carried on by what their hands have done since.
import { approach, clamp } from '../../../math/scalar.ts';
import type { Handling } from '../../craft/handling.ts';
import type { RoadAhead } from './road-ahead.ts';
import { GLANCE, type Glance } from './senses.ts';

export class Foresight {
  /** As in a glance, and the distance flown since it. */
  offset = 0;
  course = 0;
  slide = 0;
  steer = 0;
  airbrake = 0;
  grip = 1;
  flown = 0;
  /** The steering and the airbrake of each glance that has yet to show, as rings. */
  private readonly steers: Float64Array;
  private readonly airbrakes: Float64Array;
  private given = 0;

  constructor(lag: number) {
    this.steers = new Float64Array(lag);
    this.airbrakes = new Float64Array(lag);
  }

  remember(steer: number, airbrake: number): void {
    const slot = this.given++ % this.steers.length;
    this.steers[slot] = steer;
    this.airbrakes[slot] = airbrake;
  }

  /** A flat sketch of the flight model, which knows nothing of walls, crests or a floor that rolls. */
  reckon(glance: Readonly<Glance>, road: RoadAhead, handling: Handling): void {
    const { speed } = glance;
    const { steers, airbrakes } = this;
    let { offset, course, slide, steer, airbrake } = glance;
    let flown = 0;
    for (let i = 0; i < steers.length; i++) {
      const slot = (this.given + i) % steers.length;
      const steered = approach(steer, steers[slot], 1.15 * handling.steerGain * GLANCE);
      const braked = approach(airbrake, airbrakes[slot], 1.15 * handling.airbrakeGain * GLANCE);
      const yaw =
        ((steer + steered) * handling.steerSpeed + (airbrake + braked) * handling.airbrakeTurn * speed) / 2;
      [steer, airbrake] = [steered, braked];
      const loosened = handling.steerSlide * Math.abs(steer) + handling.airbrakeSlide * Math.abs(airbrake);
      this.grip = clamp((handling.groundGrip * glance.grip) / (1 + loosened), 0.01, 1 / GLANCE);
      const turned = (this.grip * (slide + (yaw * GLANCE) / 2) * GLANCE) / (1 + (this.grip * GLANCE) / 2);
      const pulled = (glance.sidePull / (speed + 6)) * GLANCE;
      const step = speed * GLANCE;
      const veered = turned + pulled - step * road.curvatureAt(flown + step / 2);
      offset += step * clamp(course + veered / 2, -1, 1);
      course += veered;
      slide += yaw * GLANCE - turned - pulled;
      flown += step;
    }
    this.offset = offset;
    this.course = course;
    this.slide = slide;
    this.steer = steer;
    this.airbrake = airbrake;
    this.flown = flown;
  }
}
