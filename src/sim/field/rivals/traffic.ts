// What a rival does about the craft round it: which lane to take, and how fast it may go.
import { clamp } from '../../../math/scalar.ts';
import { courseOf } from '../../course.ts';
import { HULL_REACH } from '../../craft/craft.ts';
import { GLANCE } from '../../drivers/players/glance.ts';
import type { Lane, Orders } from '../../drivers/players/orders.ts';
import type { Traits } from '../../drivers/players/traits.ts';
import { TICK_RATE } from '../../tick.ts';
import { distanceAlong } from '../../vectors.ts';
import type { Field } from '../field.ts';
import type { Racer } from '../racer.ts';

/** Between two craft's centres: nose to tail, and the most at which they count as abreast. */
const [NOSE_TO_TAIL, ABREAST] = [2 * HULL_REACH, 1.5];
/** Across the floor: a craft nearer than the first is in the way, and one further than the second is no concern. */
const [IN_THE_WAY, APART] = [0.65, 2.6];
/** A driver pulls out to pass within this distance, and this many seconds of closing. */
const [PULL_OUT, PULL_OUT_TIME] = [2.4, 1.3];
/** Seconds of closing for which a driver looks ahead, and looks back for a craft that is drawing level. */
const [FORESIGHT, HINDSIGHT] = [1.6, 0.35];
/** A follower means to stop closing this far behind, and counts on braking so hard, in units a second squared. */
const [FOLLOWING_GAP, SURE_BRAKING] = [0.15, 16];
/** Behind a craft that is not moving, a driver still creeps: it cannot steer round one from rest. */
const CREEP = 4;
/** Craft on two routes see each other only this near, as at a merge. */
const MERGING = 6;
/** A lane is kept this long after it was last needed, so that nobody weaves. */
const LANE_KEPT = 0.6 * TICK_RATE;
/** A driver with a craft this near lifts off for this share of the time, for each second of scatter past the steadiest's. */
const [PACK, SHYNESS, STEADIEST] = [6, 9, 0.009];
/** Seconds in a pack from one lift to the next. A key cannot be eased, so nobody's thrust is. */
const LIFTING_PERIOD = 2;

/** Another craft, as seen from a rival's. */
class Sighting {
  /** Along the lap, and to the right. */
  ahead = 0;
  aside = 0;
  speed = 0;
}

export class Traffic {
  private readonly seen = new Sighting();
  private readonly shyness: number;
  /** Periods spent in a pack. */
  private nerves = 0;
  private neededAt = -Infinity;

  constructor(
    private readonly field: Field,
    private readonly racer: Racer,
    private readonly traits: Traits,
  ) {
    this.shyness = SHYNESS * Math.max(0, traits.scatter - STEADIEST);
  }

  /** Call it at each glance. */
  review(orders: Orders): void {
    const { field, racer, seen } = this;
    const { floor, craft } = racer.sim.flight;
    const speed = craft.velocity.dot(floor.forward);
    let squeeze = 0;
    let passing = 0;
    let nearest = Infinity;
    let abreast = false;
    let inPack = false;
    orders.speed = Infinity;
    for (let i = 0; i < field.racers.length; i++) {
      if (!this.sight(field.racers[i])) continue;
      const { ahead, aside } = seen;
      const closing = speed - seen.speed;
      inPack ||= Math.abs(ahead) < PACK;
      if (ahead > PULL_OUT + FORESIGHT * Math.max(0, closing) || Math.abs(aside) > APART) continue;
      if (ahead < -ABREAST + HINDSIGHT * Math.min(0, closing)) continue;
      if (ahead > NOSE_TO_TAIL / 2 && Math.abs(aside) < IN_THE_WAY)
        orders.speed = Math.min(orders.speed, this.followingSpeed(closing));
      if (ahead < ABREAST && (Math.abs(ahead) < NOSE_TO_TAIL || Math.abs(aside) > IN_THE_WAY)) {
        squeeze -= Math.sign(aside) / (1 + Math.abs(aside));
        abreast = true;
      } else if (ahead > 0 && ahead < Math.min(nearest, PULL_OUT + PULL_OUT_TIME * closing)) {
        nearest = ahead;
        passing = this.sideToPass(orders.lane);
      }
    }
    if (inPack) this.nerves += GLANCE / LIFTING_PERIOD;
    orders.lifting = inPack && this.nerves % 1 > 1 - this.shyness;
    const lane = Math.sign(abreast ? squeeze : passing) as Lane;
    if (lane !== 0) this.neededAt = field.tick;
    if (lane !== 0 || field.tick - this.neededAt > LANE_KEPT) orders.lane = lane;
  }

  /** Fills in `seen`, unless the other is nothing that this craft could meet. */
  private sight(other: Racer): boolean {
    const { racer, seen } = this;
    if (other === racer || !other.racing || !racer.racing) return false;
    const { floor, craft } = racer.sim.flight;
    const theirs = other.sim.flight;
    const { forward, up } = floor;
    const { position } = theirs.craft;
    const x = position.x - craft.position.x;
    const y = position.y - craft.position.y;
    const z = position.z - craft.position.z;
    const distance = Math.sqrt(x * x + y * y + z * z);
    if (distance < MERGING) {
      if (Math.abs(x * up.x + y * up.y + z * up.z) > ABREAST) return false;
      seen.ahead = x * forward.x + y * forward.y + z * forward.z;
      seen.aside =
        theirs.floor.span.route === floor.span.route
          ? theirs.floor.offset - floor.offset
          : distanceAlong(position, craft.position, floor.left.inward);
      seen.speed = theirs.craft.velocity.dot(forward);
      // The other leg of a hairpin is near too.
      return theirs.floor.forward.dot(forward) > 0;
    }
    if (theirs.floor.span.route !== floor.span.route) return false;
    seen.ahead = courseOf(this.field.track).nearestWay(other.sim.progress - racer.sim.progress);
    seen.aside = theirs.floor.offset - floor.offset;
    seen.speed = theirs.craft.velocity.dot(theirs.floor.forward);
    return Math.abs(seen.ahead) > distance / 2;
  }

  /** The fastest from which the driver could still drop in behind the craft in sight. */
  private followingSpeed(closing: number): number {
    const { ahead, speed } = this.seen;
    const room = ahead - NOSE_TO_TAIL - FOLLOWING_GAP - this.traits.delay * Math.max(0, closing);
    return Math.max(CREEP, speed + (room > 0 ? Math.sqrt(2 * SURE_BRAKING * room) : clamp(room, -1, 0)));
  }

  /** The side that the craft in sight leaves open. A driver who has chosen one keeps to it while it is. */
  private sideToPass(lane: Lane): number {
    const { floor } = this.racer.sim.flight;
    const { aside } = this.seen;
    const fromMiddle = aside + (floor.left.clearance - floor.right.clearance) / 2;
    if (lane !== 0 && lane * fromMiddle < IN_THE_WAY / 2) return lane;
    return Math.abs(aside) > IN_THE_WAY && lane === 0 ? -aside : -fromMiddle;
  }
}
