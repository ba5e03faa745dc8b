import type { Vec3, World } from 'cannon-es';
import { addScaled } from '../vectors.ts';
import { bodyWith, Contact, ContactSolver, TRACK_BODY, worldOf } from './contact.ts';
import { type Craft, HULL_OFFSET, HULL_RADIUS } from './craft.ts';
import type { Situation } from './situation.ts';

/** The floor, two walls and a barrier. */
const MOST_CONTACTS = 4;

/** How far the hull reaches from the craft's centre against a surface with this normal. */
export function hullReach(craft: Craft, normal: Vec3): number {
  return HULL_RADIUS + HULL_OFFSET * Math.abs(craft.nose.dot(normal));
}

/**
 * The craft as a body for cannon-es's solver, among a few planes that are posed afresh each step, so that an edit rebuilds
 * no collider. The planes go to the solver as contacts that may still have a gap to close. The library's own
 * collision search would find them only once the hull was through, and at four times the cost of a whole tick.
 */
export class RigidBody {
  /** The step's force, to be written before `block` and `step`. */
  readonly force: Vec3;
  /** From the hull to the surface that `block` is next given. */
  gap = 0;
  private readonly solver = new ContactSolver();
  private readonly world: World;
  private readonly contacts: readonly Contact[];
  private count = 0;

  constructor(private readonly situation: Situation) {
    const body = bodyWith(situation.craft.velocity);
    this.force = body.force;
    this.world = worldOf([body]);
    this.contacts = Array.from({ length: MOST_CONTACTS }, () => new Contact(TRACK_BODY, body));
  }

  /** How fast the craft would close on a surface in this step. */
  closingSpeed(normal: Vec3): number {
    const { craft, dt } = this.situation;
    return -craft.velocity.dot(normal) - this.force.dot(normal) * dt;
  }

  /** Stops the step at a surface that is `gap` from the hull, and says whether it gets that far. */
  block(normal: Vec3): boolean {
    const { dt } = this.situation;
    if (this.closingSpeed(normal) * dt <= this.gap) return false;
    const contact = this.contacts[this.count++];
    contact.gap = this.gap;
    contact.dt = dt;
    this.solver.add(contact.pose(normal));
    return true;
  }

  step(): void {
    const { craft, dt } = this.situation;
    if (this.count > 0) this.solver.solve(this.world);
    this.count = 0;
    addScaled(craft.velocity, this.force, dt);
    addScaled(craft.position, craft.velocity, dt);
  }
}
