import { Body, ContactEquation, GSSolver, type Vec3, type World } from 'cannon-es';
import { type Craft, HULL_OFFSET, HULL_RADIUS } from './craft.ts';

/** The floor, two walls and a barrier. */
const MOST_CONTACTS = 4;
/** A hull that overlaps a surface leaves it no faster than this. */
const EMERGING_SPEED = 4;

/** How far the hull reaches from the craft's centre against a surface with this normal. */
export function hullReach(craft: Craft, normal: Vec3): number {
  return HULL_RADIUS + HULL_OFFSET * Math.abs(craft.nose.dot(normal));
}

/**
 * Sets a contact between two bodies that stand at one point, as if `gap` lay between them along `normal`.
 * @internal
 */
export function poseContact(contact: ContactEquation, normal: Vec3, gap: number, dt: number): void {
  contact.ni.copy(normal);
  normal.scale(Math.min(-gap, EMERGING_SPEED * dt), contact.ri);
  // Rigid, slippery and dead, closing the whole gap in one step: the scrape loss and the bounce are ours.
  contact.a = 1 / dt;
  contact.b = 1;
  contact.eps = 0;
}

/**
 * All that the solver reads of a world. A real one would bring the library's whole collision search into the page.
 * @internal
 */
export const worldOf = (bodies: Body[]) => ({ bodies }) as World;

/**
 * The craft as a cannon-es body, among a few planes that are posed afresh each step, so that an edit rebuilds
 * no collider. The planes go to the solver as contacts that may still have a gap to close. The library's own
 * collision search would find them only once the hull was through, and at four times the cost of a whole tick.
 */
export class RigidBody {
  private readonly solver = new GSSolver();
  private readonly body = new Body({ mass: 1, fixedRotation: true });
  private readonly world = worldOf([this.body]);
  /** The first `count` contacts, for each count, so that no list is built in a step. */
  private readonly lists: ContactEquation[][];
  private count = 0;
  /** The step's force, to be written before `block` and `step`. */
  readonly force: Vec3 = this.body.force;

  constructor(craft: Craft) {
    const track = new Body({ type: Body.STATIC });
    // Contacts are measured from the craft.
    track.position = this.body.position = craft.position;
    this.body.velocity = craft.velocity;
    const contacts = Array.from(
      { length: MOST_CONTACTS },
      () => new ContactEquation(track, this.body, Infinity),
    );
    this.lists = Array.from({ length: MOST_CONTACTS + 1 }, (_, count) => contacts.slice(0, count));
  }

  /** How fast the craft would close on a surface in this step. */
  closingSpeed(normal: Vec3, dt: number): number {
    return -this.body.velocity.dot(normal) - this.force.dot(normal) * dt;
  }

  /** Stops the step at a surface that is `gap` from the hull, and says whether it gets that far. */
  block(normal: Vec3, gap: number, dt: number): boolean {
    if (this.closingSpeed(normal, dt) * dt <= gap) return false;
    poseContact(this.lists[MOST_CONTACTS][this.count++], normal, gap, dt);
    return true;
  }

  step(dt: number): void {
    if (this.count > 0) {
      this.solver.equations = this.lists[this.count];
      this.solver.solve(dt, this.world);
      this.count = 0;
    }
    this.body.integrate(dt, false, false);
  }
}
