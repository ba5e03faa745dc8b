import { Vec3 } from 'cannon-es';
import { clamp, lerp, smoothStep } from '../../math/scalar.ts';
import type { Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { HULL_RADIUS, HULL_REACH } from '../craft/craft.ts';
import { hullReach, type RigidBody } from '../craft/rigid-body.ts';
import type { Situation } from '../craft/situation.ts';
import { EVENT } from '../events.ts';
import { addScaled, flatten, normalizeOr } from '../vectors.ts';
import { type Barrier, barriersOn, distanceFrom, hasBarriers } from './barriers.ts';
import { type Edge, hasWall } from './floor.ts';
import { Surroundings } from './surroundings.ts';
import { WallFace } from './wall-face.ts';

/** Speed along the wall that is lost for each unit of speed into it. */
const FRICTION = 0.3;
/** The rate at which speed dies while the hull rubs. */
const SCRAPE_DRAG = 0.35;
/** The sines of the angles at which a hit begins to be hard, and at which it stops the craft. */
const GLANCING = 0.2;
const HEAD_ON = 0.85;
/** Slower into the wall than this, a hit is soft at any angle. */
const HARD_SPEED = 8;
/** What a hard hit leaves of throttle and thrust. */
const POWER_KEPT = 0.2;
const BOUNCE = 0.2;
const SLOWEST_BOUNCE = 3;
/** The wall turns the nose along itself at this rate for each unit a second of speed. */
const DEFLECTION = 0.3;
/** Seconds clear of the walls after which a touch is a new hit. */
const CLEAR_TIME = 0.25;

/** The last touch of a wall. */
export class WallContact {
  readonly position = new Vec3();
  readonly normal = new Vec3();
  /** Into the wall. */
  speed = 0;
  /**
   * The span whose wall, edge or underside it was, which need not be the one that the craft is flying.
   * @internal
   */
  span: Span | null = null;
}

/** The walls beside the craft: where they stop it, and what touching them costs. */
export class Walls {
  readonly contact = new WallContact();
  /** Whether a wall has been touched since this was last cleared. */
  touched = false;
  /** How squarely the hull met the end of a wall in this step, from 0 to 1. */
  private butted = 0;
  private blocked = false;
  /** The barriers of the span last flown, at that revision of the track. */
  private barriers: readonly Barrier[] = [];
  private span: Span | null = null;
  private revision = -1;
  private anyBarriers = false;
  private readonly surroundings: Surroundings;
  private readonly face = new WallFace();
  private readonly away = new Vec3();
  private readonly nearestAway = new Vec3();

  constructor(
    private readonly track: Track,
    private readonly situation: Situation,
    private readonly body: RigidBody,
  ) {
    this.surroundings = new Surroundings(situation.craft, situation.floor.span);
  }

  /** Poses the walls that the coming step would reach. */
  block(): void {
    const { craft, floor } = this.situation;
    const { overhang } = craft;
    craft.overhang = 0;
    if (this.mayReach(floor.left)) this.blockEdge(floor.left, overhang);
    if (this.mayReach(floor.right)) this.blockEdge(floor.right, overhang);
    if (this.revision !== this.track.revision) {
      this.revision = this.track.revision;
      this.anyBarriers = hasBarriers(this.track);
      this.span = null;
    }
    if (this.anyBarriers) this.blockBarrier();
  }

  /** Takes the toll of the wall that `block` posed, once the body has moved. */
  settle(): void {
    if (!this.blocked) return;
    this.blocked = false;
    this.takeToll();
  }

  /** A wall that was found only after the move. */
  strike(normal: Vec3, span: Span = this.situation.floor.span): void {
    this.contact.span = span;
    this.contact.normal.copy(normal);
    this.contact.speed = Math.max(0, -this.situation.craft.velocity.dot(normal));
    this.butted = 0;
    this.takeToll();
  }

  /**
   * Notes the last step's touch of a wall, or lack of one, and returns its events.
   * @internal
   */
  noteTouch(): number {
    const { craft, dt } = this.situation;
    if (!this.touched) {
      craft.clearTime = Math.min(1, craft.clearTime + dt);
      return 0;
    }
    const fresh = craft.clearTime >= CLEAR_TIME;
    this.touched = false;
    craft.clearTime = 0;
    return fresh ? EVENT.SCRAPE | EVENT.WALL_HIT : EVENT.SCRAPE;
  }

  /**
   * In bounds an edge is a wall of any height; out of bounds, only what is drawn. Openings are not considered.
   * @internal
   */
  isSolid(edge: Edge): boolean {
    const { craft, floor } = this.situation;
    const { face } = this;
    if (!floor.span.from.allowOob) return true;
    if (!hasWall(floor.span, edge)) return false;
    face.measure(floor, edge, craft.position);
    // Higher up a wall that leans far out, the craft leaves the floor and meets the face itself.
    return face.belowTop && !face.leantAway;
  }

  private mayReach({ clearance, inward }: Edge): boolean {
    return clearance <= HULL_REACH + this.body.closingSpeed(inward) * this.situation.dt;
  }

  private blockEdge(edge: Edge, overhang: number): void {
    const { craft, floor, dt } = this.situation;
    const closing = this.body.closingSpeed(edge.inward);
    // On a floor narrower than the hull the two walls would fight.
    const room = 0.45 * (floor.left.clearance + floor.right.clearance);
    const gap = edge.clearance - Math.min(hullReach(craft, edge.inward), room);
    if (floor.openingAt(edge)) {
      if (gap < 0) craft.overhang = edge.sign;
    } else if (closing * dt > gap && this.isSolid(edge) && this.surroundings.backs(floor, edge, true)) {
      this.body.gap = gap;
      if (this.blockWall(floor.span, edge.inward) && overhang === edge.sign)
        this.butted = clamp(1 - edge.clearance / HULL_RADIUS, 0, 1);
    }
  }

  /** Of the other routes' walls across this floor, poses the one that the step would go furthest into. */
  private blockBarrier(): void {
    const { craft, floor, dt } = this.situation;
    if (this.span !== floor.span) {
      this.span = floor.span;
      this.barriers = barriersOn(this.track, floor.span);
    }
    const { away, nearestAway } = this;
    let deepest = 0;
    let nearestSpan = floor.span;
    for (const barrier of this.barriers) {
      const gap = distanceFrom(barrier, craft.position, floor.up, away) - hullReach(craft, away);
      const depth = this.body.closingSpeed(away) * dt - gap;
      if (depth <= deepest) continue;
      deepest = depth;
      this.body.gap = gap;
      nearestSpan = barrier.span;
      nearestAway.copy(away);
    }
    if (deepest > 0) this.blockWall(nearestSpan, nearestAway);
  }

  /** Poses a wall at the body's `gap`, and says whether that is now the one that takes the toll. */
  private blockWall(span: Span, normal: Vec3): boolean {
    if (!this.body.block(normal)) return false;
    const closing = this.body.closingSpeed(normal);
    if (this.blocked && closing < this.contact.speed) return false;
    this.blocked = true;
    this.contact.span = span;
    this.contact.normal.copy(normal);
    this.contact.speed = Math.max(0, closing);
    this.butted = 0;
    return true;
  }

  private takeToll(): void {
    const { craft, dt } = this.situation;
    const { velocity, nose } = craft;
    const { normal, position, speed: into } = this.contact;
    this.touched = true;
    addScaled(position.copy(craft.position), normal, -hullReach(craft, normal));

    flatten(velocity, normal);
    const along = velocity.length();
    const speed = Math.sqrt(along * along + into * into);
    const steepness = smoothStep((into / (speed + 1e-9) - GLANCING) / (HEAD_ON - GLANCING));
    const hardness = Math.max(
      steepness * Math.min(1, into / HARD_SPEED),
      this.butted * Math.min(1, speed / HARD_SPEED),
    );
    const kept = Math.max(0, along * (1 - hardness) * (1 - SCRAPE_DRAG * dt) - FRICTION * into);
    velocity.scale(kept / (along + 1e-9), velocity);
    if (into > SLOWEST_BOUNCE) addScaled(velocity, normal, BOUNCE * into);
    craft.throttle *= lerp(1, POWER_KEPT, hardness);
    craft.thrust *= lerp(1, POWER_KEPT, hardness);

    addScaled(nose, normal, Math.max(0, -nose.dot(normal)) * Math.min(0.5, DEFLECTION * speed * dt));
    flatten(nose, craft.up);
    normalizeOr(nose, normal);
  }
}
