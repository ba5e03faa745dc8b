// Craft against craft. Before each tick, cannon-es's solver takes from the field's velocities whatever would carry one
// hull into another. It moves nothing: each craft then flies its own tick, so no shove can put one through a wall.
import type { Body, World } from 'cannon-es';
import type { Edge } from '../collision/floor.ts';
import { bodyWith, Contact, ContactSolver, TRACK_BODY, worldOf } from '../craft/contact.ts';
import { type Craft, HULL_REACH, STANCE } from '../craft/craft.ts';
import { hullReach } from '../craft/rigid-body.ts';
import { TICK } from '../tick.ts';
import { Nearness } from './hulls.ts';
import type { Racer } from './racer.ts';

/** The share of a closing speed with which two craft part. */
const BOUNCE = 0.3;
/** Slower than this they only press, or a queue would rattle. */
const SLOWEST_BOUNCE = 2;
/** Hulls and walls this near go to the solver too, since a shove may be passed on to them. */
const NEAR = 0.3;
/** The solver stops once a pass changes speeds by less than this in all. What is left closes a gap by 0.0004 a tick. */
const SETTLED = 0.05;

const contactOf = (first: Body, second: Body) => Object.assign(new Contact(first, second), { dt: TICK });

class Meeting {
  readonly nearness = new Nearness();
  readonly contact: Contact;
  readonly a: Readonly<Craft>;
  readonly b: Readonly<Craft>;
  /** A bit for each of the two. */
  readonly pair: number;
  closing = 0;

  constructor(
    readonly first: Racer,
    readonly second: Racer,
    bodies: readonly Body[],
  ) {
    this.a = first.sim.craft;
    this.b = second.sim.craft;
    this.pair = (1 << first.index) | (1 << second.index);
    this.contact = contactOf(bodies[first.index], bodies[second.index]);
  }

  /** Says whether the hulls are near, or may be after this tick. */
  measure(): boolean {
    const { a, b, nearness } = this;
    nearness.measure(a, b);
    this.closing = a.velocity.dot(nearness.normal) - b.velocity.dot(nearness.normal);
    return nearness.gap - Math.max(0, this.closing) * TICK < NEAR;
  }

  get hits(): boolean {
    return this.closing * TICK > this.nearness.gap;
  }

  pose(): Contact {
    const { contact, closing, nearness } = this;
    const bounces = this.hits && closing > SLOWEST_BOUNCE;
    contact.gap = bounces ? Math.min(nearness.gap, -BOUNCE * closing * TICK) : nearness.gap;
    return contact.pose(nearness.normal);
  }
}

export class Contacts {
  private readonly bodies: readonly Body[];
  /** By a bit for each craft that is in one. The solver works on every body that it is given. */
  private readonly worlds: (World | undefined)[];
  private readonly solver = new ContactSolver(SETTLED);
  private readonly meetings: Meeting[];
  /** For each craft, with its left wall and its right. */
  private readonly walls: Contact[][];
  private readonly near: Meeting[] = [];
  /** Two craft whose centres are further apart than this cannot be near after this tick. */
  private reach = 0;

  constructor(private readonly racers: readonly Racer[]) {
    const bodies = racers.map(({ sim }) => bodyWith(sim.craft.velocity));
    this.bodies = bodies;
    this.worlds = Array.from({ length: 2 ** bodies.length });
    this.meetings = racers.flatMap((first, i) =>
      racers.slice(i + 1).map((second) => new Meeting(first, second, bodies)),
    );
    this.walls = bodies.map((body) => [0, 1].map(() => contactOf(TRACK_BODY, body)));
  }

  solve(tick: number): void {
    const { racers, near, solver } = this;
    let solid = 0;
    let fastest = 0;
    for (let i = 0; i < racers.length; i++) {
      racers[i].touching = false;
      if (racers[i].card.phasing && tick >= racers[i].card.phasingUntil)
        racers[i].card.phasing = this.isOverlapped(racers[i]);
      if (racers[i].solid) solid |= 1 << i;
      fastest = Math.max(fastest, racers[i].sim.craft.velocity.lengthSquared());
    }
    this.reach = 2 * (HULL_REACH + Math.sqrt(fastest) * TICK) + NEAR;
    const count = this.keepShoved(this.findNear(solid));
    if (count === 0) return;
    let pressed = 0;
    for (let i = 0; i < count; i++) {
      solver.add(near[i].pose());
      pressed |= near[i].pair;
    }
    for (let i = 0; i < racers.length; i++) {
      if (!(pressed & (1 << i))) continue;
      const { floor } = racers[i].sim.flight;
      this.poseWall(racers[i], floor.left, this.walls[i][0]);
      this.poseWall(racers[i], floor.right, this.walls[i][1]);
    }
    solver.solve(this.worldWith(pressed));
    for (let i = 0; i < count; i++) {
      const { first, second, nearness, closing, contact } = near[i];
      if (contact.multiplier <= 0) continue;
      first.meet(second, nearness.point, Math.max(0, closing), tick);
      second.meet(first, nearness.point, Math.max(0, closing), tick);
    }
  }

  /** Puts the solid pairs that are near at the head of `near`, and returns their number. */
  private findNear(solid: number): number {
    const { meetings, near, reach } = this;
    let count = 0;
    for (let i = 0; i < meetings.length; i++) {
      const meeting = meetings[i];
      if (
        (solid & meeting.pair) !== meeting.pair ||
        meeting.a.position.distanceSquared(meeting.b.position) > reach * reach
      )
        continue;
      if (meeting.measure()) near[count++] = meeting;
    }
    return count;
  }

  /** Of the first `count` in `near`, moves to its head those that hit or that a shove may reach, and returns their number. */
  private keepShoved(count: number): number {
    const { near } = this;
    let shoved = 0;
    for (let i = 0; i < count; i++) if (near[i].hits) shoved |= near[i].pair;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const meeting = near[i];
      if (!(shoved & meeting.pair)) continue;
      shoved |= meeting.pair;
      near[i] = near[kept];
      near[kept] = meeting;
      // One that was passed over may be next to this one.
      i = kept++;
    }
    return kept;
  }

  private worldWith(crafts: number): World {
    this.worlds[crafts] ??= worldOf(this.bodies.filter((_, i) => crafts & (1 << i)));
    return this.worlds[crafts];
  }

  private isOverlapped(racer: Racer): boolean {
    const { meetings } = this;
    for (let i = 0; i < meetings.length; i++) {
      const meeting = meetings[i];
      const other =
        meeting.first === racer ? meeting.second : meeting.second === racer ? meeting.first : null;
      if (other?.solid && meeting.measure() && meeting.nearness.gap < 0) return true;
    }
    return false;
  }

  /** A craft on a wall cannot give way to it. What it was about to do to the wall itself is left to its own tick. */
  private poseWall({ sim }: Racer, edge: Edge, contact: Contact): void {
    const { craft, floor, walls } = sim.flight;
    const gap = edge.clearance - hullReach(craft, edge.inward);
    if (craft.stance !== STANCE.OVER || gap > NEAR || floor.openingAt(edge) || !walls.isSolid(edge)) return;
    contact.gap = Math.max(0, gap, -craft.velocity.dot(edge.inward) * TICK);
    this.solver.add(contact.pose(edge.inward));
  }
}
