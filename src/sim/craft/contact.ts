// What cannon-es's solver is given: contacts between craft that have a mass of 1 and that no contact can spin.
import { type Body, ContactEquation, GSSolver, Vec3, type World } from 'cannon-es';
import { addScaled } from '../vectors.ts';

/** A hull that overlaps a surface leaves it no faster than this. */
const EMERGING_SPEED = 4;

/** All that the solver uses of a body. The library's own would bring its shapes, matrices and events into the page. */
class PointMass {
  readonly force = new Vec3();
  readonly vlambda = new Vec3();
  readonly linearFactor = new Vec3(1, 1, 1);
  readonly angularVelocity = new Vec3();
  readonly wlambda = new Vec3();
  readonly angularFactor = new Vec3();

  constructor(
    readonly velocity: Vec3,
    readonly invMassSolve: number,
  ) {}

  /** Its mass never changes. */
  updateSolveMassProperties(): void {}
}

/** Never moved, so every craft and field can share it. */
export const TRACK_BODY = new PointMass(new Vec3(), 0) as Body;

/** A craft's body. The solver's pushes go straight into `velocity`. */
export const bodyWith = (velocity: Vec3) => new PointMass(velocity, 1) as Body;

/** All that the solver reads of a world. A real one would bring the library's whole collision search into the page. */
export const worldOf = (bodies: Body[]) => ({ bodies }) as World;

/**
 * Rigid, slippery and dead, closing its whole gap in one step: the scrape loss and the bounce are ours. It is the
 * library's equation without the terms for spin, which are all 0 here and most of its cost.
 */
export class Contact extends ContactEquation {
  /** To be set before `pose`: what lies between the two bodies, and the step's length in seconds. */
  gap = 0;
  dt = 0;
  /** The speed that the contact must take away. */
  private excess = 0;

  constructor(first: Body, second: Body) {
    super(first, second, Infinity);
    this.eps = 0;
  }

  /** `normal` leads from the first body to the second. Only the second's force counts. */
  pose(normal: Vec3): this {
    const { bi, bj, dt } = this;
    const { x, y, z } = this.ni.copy(normal);
    const depth = Math.min(-this.gap, EMERGING_SPEED * dt);
    const overlap = x * (depth * x) + y * (depth * y) + z * (depth * z);
    const parting = bj.velocity.dot(normal) - bi.velocity.dot(normal);
    this.excess = overlap * (1 / dt) - parting - dt * bj.force.dot(normal);
    return this;
  }

  override computeB(): number {
    return this.excess;
  }

  override computeC(): number {
    return this.bi.invMassSolve + this.bj.invMassSolve;
  }

  override computeGWlambda(): number {
    return this.bj.vlambda.dot(this.ni) - this.bi.vlambda.dot(this.ni);
  }

  override addToWlambda(push: number): void {
    if (this.bi !== TRACK_BODY) addScaled(this.bi.vlambda, this.ni, -push);
    addScaled(this.bj.vlambda, this.ni, push);
  }
}

/** Gathers a step's contacts, and solves them together. */
export class ContactSolver {
  private readonly solver = new GSSolver();
  private readonly contacts: Contact[] = [];
  private count = 0;
  /** One of each length: the solver takes a whole list, and an array that is emptied gives up its memory. */
  private readonly lists: Contact[][] = [];

  /** It stops once a pass changes speeds by less than `tolerance` in all. */
  constructor(tolerance = 1e-7) {
    this.solver.tolerance = tolerance;
  }

  add(contact: Contact): void {
    this.contacts[this.count++] = contact;
  }

  /** Changes the velocities of the world's bodies. Each contact's `multiplier` is then the speed that it gave. */
  solve(world: World): void {
    const { solver, contacts, count } = this;
    if (count === 0) return;
    while (this.lists.length <= count) this.lists.push(contacts.slice(0, this.lists.length));
    const list = this.lists[count];
    for (let i = 0; i < count; i++) list[i] = contacts[i];
    solver.equations = list;
    solver.solve(1, world);
    this.count = 0;
  }
}
