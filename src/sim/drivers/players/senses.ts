// What a player makes of the picture: where the craft is against their line, late and with error.
import { atan2 } from '../../../math/repeatable.ts';
import type { Simulation } from '../../simulation.ts';
import { pitchInAir } from '../air-pitch.ts';
import type { LineFollower } from '../line-follower.ts';
import { addedPush, addedThrust } from '../pads/aids.ts';
import { GLANCE, Glance } from './glance.ts';
import type { Luck } from './luck.ts';
import type { Traits } from './traits.ts';

/** Slower than this, a craft seems to go where it points. */
const CREEP = 2;
/** Glances at a creep, a second's worth, after which a player sees that the craft is not getting going. */
const STUCK_AFTER = 1 / GLANCE;

export class Senses {
  /** Glances taken since the one that is acted on. */
  readonly lag: number;
  private readonly glances: Glance[];
  private taken = 0;
  private creeping = 0;

  constructor(
    private readonly sim: Simulation,
    private readonly traits: Traits,
    private readonly luck: Luck,
  ) {
    this.lag = Math.round(traits.delay / GLANCE);
    this.glances = Array.from({ length: this.lag + 1 }, () => new Glance());
  }

  get stuck(): boolean {
    return this.creeping > STUCK_AFTER;
  }

  /** Takes a glance, and returns the one that has had time to sink in. After a `cut` there is no other. */
  look(follower: LineFollower, cut: boolean): Readonly<Glance> {
    const { glances } = this;
    const latest = glances[this.taken++ % glances.length];
    this.read(follower, latest);
    this.creeping = !cut && this.sim.craft.velocity.length() < CREEP ? this.creeping + 1 : 0;
    if (cut) for (const glance of glances) glance.copy(latest);
    return glances[this.taken % glances.length];
  }

  private read({ line, index, fraction, offset, right, forward }: LineFollower, glance: Glance): void {
    const { traits, luck } = this;
    const { flight } = this.sim;
    const { craft, floor, zone } = flight;
    const { nose, velocity } = craft;
    const speed = velocity.length();
    const pointing = atan2(nose.dot(right), nose.dot(forward));
    const ahead = velocity.dot(forward);
    const course = ahead > CREEP ? atan2(velocity.dot(right), ahead) : pointing;
    glance.point = index;
    glance.past = fraction * line.lengths[index] + traits.timingError * luck.timing * speed;
    glance.offset = offset + traits.placeError * luck.place * luck.hand;
    glance.course = course + traits.courseError * luck.course * luck.hand;
    glance.slide = pointing - course;
    glance.speed = speed * (1 + traits.speedError * luck.speed);
    glance.steer = craft.steer;
    glance.airbrake = craft.rightBrake - craft.leftBrake;
    glance.brake = craft.braking;
    glance.thrust = craft.thrust;
    glance.boost = addedThrust(flight);
    glance.push = addedPush(flight);
    glance.sidePull = craft.sidePull;
    glance.grip = zone.grip;
    glance.drag = Math.max(0, zone.drag);
    glance.bends = 1 + traits.bendError * luck.bend;
    glance.pitch = craft.airborne ? pitchInAir(flight) : 0;
    glance.overGap = floor.span.isGap;
  }
}
