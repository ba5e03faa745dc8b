// What a player makes of the picture: where the craft is against their line, late and with error.
import { branchSeed, Chance } from '../../../math/chance.ts';
import { atan2 } from '../../../math/repeatable.ts';
import { routeIndexOf } from '../../../track/checks/places.ts';
import type { Span } from '../../../track/span.ts';
import type { Simulation } from '../../simulation.ts';
import { TICK } from '../../tick.ts';
import { pitchInAir } from '../air-pitch.ts';
import type { LineFollower } from '../line-follower.ts';
import type { Traits } from './traits.ts';

/** A player looks and decides once in this many ticks. */
export const GLANCE_TICKS = 4;
export const GLANCE = GLANCE_TICKS * TICK;

/** Seconds for which a misjudgement lasts. */
const ERROR_MEMORY = 0.6;
const ERROR_KEPT = 1 - GLANCE / ERROR_MEMORY;
const ERROR_RENEWED = Math.sqrt(1 - ERROR_KEPT * ERROR_KEPT);
/** Slower than this, a craft seems to go where it points. */
const CREEP = 2;

/** One look at the screen. Across the floor, right is positive. */
export class Glance {
  /** The line's point behind the craft, and the distance past it. */
  point = 0;
  past = 0;
  offset = 0;
  /** Radians from the line to the flight, and from the flight to the nose. */
  course = 0;
  slide = 0;
  speed = 0;
  /** How far the craft has answered the controls, which its lean and its engine show. */
  steer = 0;
  airbrake = 0;
  brake = 0;
  thrust = 0;
  sidePull = 0;
  /** The multiples of its usual grip and drag that the craft has. */
  grip = 1;
  drag = 1;
  /** The multiple of their true sharpness that bends seem to have. */
  bends = 1;
  /** The pitch that the flight calls for. */
  pitch = 0;
  overGap = false;

  copy(other: Readonly<Glance>): void {
    this.point = other.point;
    this.past = other.past;
    this.offset = other.offset;
    this.course = other.course;
    this.slide = other.slide;
    this.speed = other.speed;
    this.steer = other.steer;
    this.airbrake = other.airbrake;
    this.brake = other.brake;
    this.thrust = other.thrust;
    this.sidePull = other.sidePull;
    this.grip = other.grip;
    this.drag = other.drag;
    this.bends = other.bends;
    this.pitch = other.pitch;
    this.overGap = other.overGap;
  }
}

export class Senses {
  /** Glances taken since the one that is acted on. */
  readonly lag: number;
  /** For the hands' errors too. */
  readonly chance: Chance;
  private readonly glances: Glance[];
  private taken = 0;
  private readonly errors = new Float64Array(5);
  private span: Span | null = null;
  private visits = new Map<Span, number>();

  constructor(
    private readonly sim: Simulation,
    private readonly traits: Traits,
  ) {
    this.lag = Math.round(traits.delay / GLANCE);
    this.chance = new Chance(traits.seed);
    this.glances = Array.from({ length: this.lag + 1 }, () => new Glance());
  }

  /** Takes a glance, and returns the one that has had time to sink in. After a `cut` there is no other.
   * Errors to the side are multiplied by the line's `hand`, so that a mirrored layout has the same luck. */
  look(follower: LineFollower, hand: number, cut: boolean): Readonly<Glance> {
    const { glances } = this;
    this.misjudge();
    const latest = glances[this.taken++ % glances.length];
    this.read(follower, hand, latest);
    if (cut) for (const glance of glances) glance.copy(latest);
    return glances[this.taken % glances.length];
  }

  /** Each span has its own run of luck, so an edit of one leaves the errors that are made on the others alone. */
  private misjudge(): void {
    const { sim, chance, errors } = this;
    const { span } = sim.flight.floor;
    if (span !== this.span) {
      const visit = this.visits.get(span) ?? 0;
      this.visits.set(span, visit + 1);
      this.span = span;
      chance.seed = [routeIndexOf(sim.track, span), span.index, visit].reduce(branchSeed, this.traits.seed);
    }
    for (let i = 0; i < errors.length; i++)
      errors[i] = ERROR_KEPT * errors[i] + ERROR_RENEWED * chance.deviate();
  }

  private read(
    { line, index, fraction, offset, right, forward }: LineFollower,
    hand: number,
    glance: Glance,
  ): void {
    const { traits, errors } = this;
    const { flight } = this.sim;
    const { craft, floor, zone } = flight;
    const { nose, velocity } = craft;
    const speed = velocity.length();
    const pointing = atan2(nose.dot(right), nose.dot(forward));
    const ahead = velocity.dot(forward);
    const course = ahead > CREEP ? atan2(velocity.dot(right), ahead) : pointing;
    glance.point = index;
    glance.past = fraction * line.lengths[index] + traits.timingError * speed * errors[4];
    glance.offset = offset + hand * traits.placeError * errors[0];
    glance.course = course + hand * traits.courseError * errors[1];
    glance.slide = pointing - course;
    glance.speed = speed * (1 + traits.speedError * errors[2]);
    glance.steer = craft.steer;
    glance.airbrake = craft.rightBrake - craft.leftBrake;
    glance.brake = craft.braking;
    glance.thrust = craft.thrust;
    glance.sidePull = craft.sidePull;
    glance.grip = zone.grip;
    glance.drag = Math.max(0, zone.drag);
    glance.bends = 1 + traits.bendError * errors[3];
    glance.pitch = pitchInAir(flight);
    glance.overGap = floor.span.isGap;
  }
}
