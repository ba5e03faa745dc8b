import { Vec3 } from 'cannon-es';
import { readRing } from '../../track/rings/read-rings.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringsOf } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';
import { type Craft, HULL_OFFSET, HULL_RADIUS, HULL_REACH } from '../craft/craft.ts';
import { addScaled, distanceAlong, flatten } from '../vectors.ts';
import { type Edge, type Floor, hasWall } from './floor.ts';
import { isFoldNear } from './folds.ts';
import { isWithinSection, offsetFromRun } from './section-outline.ts';
import { SectionWalk } from './section-walk.ts';

/** A hull this near a wall may touch its plane, as it does that of the last section in a bend. */
const SLACK = 0.1;
/** Welds set rings aslant, and so a wall's end, such as the nose of a fork, is felt as far as the hull reaches. */
const SLACK_AT_OPENING = HULL_REACH;
/** Further from the floor under the craft than the hull and a step, a section cannot matter. */
const REACH = 1.5;

/**
 * The sections before and after the craft's own, as far as they are within its reach. A wall is posed as a plane
 * without ends, which in a hairpin or a funnel runs on across open floor; these tell where the wall really is.
 */
export class Surroundings {
  /** Where the last search ended. */
  readonly walk: SectionWalk;
  /** From `touch` to the nearest wall, and to the nearest edge that has none but is in bounds. */
  private toWall = 0;
  private toBound = 0;
  private readonly nearestBound = new Vec3();
  /** Whether those edges have an opening. */
  private opened = false;
  /** The part of an edge that is being measured, as fractions of its section. */
  private from = 0;
  private to = 1;
  private readonly touch = new Vec3();
  private readonly start = new Vec3();
  private readonly run = new Vec3();
  private readonly offset = new Vec3();

  constructor(
    private readonly craft: Craft,
    anySpan: Span,
  ) {
    this.walk = new SectionWalk(anySpan);
  }

  /** Whether something stands where the hull meets an edge's plane: a wall, or if `bounded`, the floor's end. */
  backs(floor: Floor, edge: Edge, bounded: boolean): boolean {
    const { touch } = this;
    const { position, nose } = this.craft;
    addScaled(touch.copy(position), edge.inward, -edge.clearance);
    this.measureEdges(floor, floor.span, floor.section, edge, HULL_RADIUS);
    if (this.isHeld(floor, edge, bounded, this.opened || this.walk.metEnd ? SLACK_AT_OPENING : HULL_RADIUS))
      return true;
    // The end of the hull that is nearer the plane may meet a wall that its middle is not beside.
    const side = edge.clearance < 0 ? -1 : 1;
    const facing = nose.dot(edge.inward);
    const end = facing * side > 0 ? -HULL_OFFSET : HULL_OFFSET;
    addScaled(touch, nose, end);
    addScaled(touch, edge.inward, side * HULL_RADIUS - end * facing);
    this.measureEdges(floor, floor.span, floor.section, edge, HULL_RADIUS + SLACK);
    return this.isHeld(floor, edge, bounded, HULL_RADIUS + SLACK);
  }

  /** Whether the last step, from a section, can have gone through a wall or an edge in bounds on one side. */
  mayHaveCrossed(floor: Floor, span: Span, section: number, edge: Edge): boolean {
    const { position, cameFrom } = this.craft;
    const slack = position.distanceTo(cameFrom) + SLACK;
    this.touch.copy(position);
    this.measureEdges(floor, span, section, edge, slack);
    return Math.min(this.toWall, this.toBound) <= slack;
  }

  /** Looks from a section for one that has floor under a point near the craft. */
  findFloor(floor: Floor, span: Span, section: number, point: Vec3): boolean {
    const { walk } = this;
    // The two legs of a fold are joined by sections that may lie as far off as the floor is wide.
    const across = REACH + floor.left.foot.distanceTo(floor.right.foot);
    walk.begin(span, section, this.craft.position, floor, isFoldNear(span, across) ? across : REACH);
    do {
      if (isWithinSection(ringsOf(walk.span), walk.section, point, floor.up) && this.isLevel()) return true;
    } while (walk.advance());
    return false;
  }

  /** Whether this section is at the craft's level, and no bridge over it or road under it. */
  private isLevel(): boolean {
    const { span, section, ground } = this.walk;
    const rings = ringsOf(span);
    const centre = readRing(rings, section, RING.CENTRE, this.offset);
    const up = readRing(rings, section, RING.UP, this.run);
    return Math.abs(distanceAlong(ground, centre, up)) < REACH;
  }

  private isHeld(floor: Floor, edge: Edge, bounded: boolean, slack: number): boolean {
    if (this.toWall <= slack) return true;
    if (!bounded || this.toBound > slack) return false;
    // In a fold, an edge runs on over the floor, and bounds nothing there.
    addScaled(this.start.copy(this.nearestBound), edge.inward, -HULL_RADIUS);
    return !this.findFloor(floor, floor.span, floor.section, this.start);
  }

  /** Measures from `touch` to the edges on one side, until a wall is near `enough`. */
  private measureEdges(floor: Floor, span: Span, section: number, edge: Edge, enough: number): void {
    this.walk.begin(span, section, this.craft.position, floor, REACH);
    this.toWall = this.toBound = Infinity;
    this.opened = false;
    do this.measureEdge(edge, floor.up);
    while (this.toWall > enough && this.walk.advance());
  }

  private measureEdge(edge: Edge, up: Vec3): void {
    const { start, run } = this;
    const { span, section } = this.walk;
    const rings = ringsOf(span);
    readRing(rings, section, edge.ringValue, start);
    readRing(rings, section + 1, edge.ringValue, run).vsub(start, run);
    flatten(run, up);
    this.touch.vsub(start, start);
    flatten(start, up);
    this.from = 0;
    for (let i = 0; i < span.openings.length; i++) {
      const opening = span.openings[i];
      if (opening.side !== edge.side || opening.to <= section || opening.from >= section + 1) continue;
      this.opened = true;
      this.to = opening.from - section;
      this.measurePart(edge);
      this.from = Math.max(this.from, opening.to - section);
    }
    this.to = 1;
    this.measurePart(edge);
  }

  private measurePart(edge: Edge): void {
    const { from, to } = this;
    if (from >= to) return;
    offsetFromRun(this.offset.copy(this.start), this.run, from, to);
    const distance = this.offset.length();
    if (hasWall(this.walk.span, edge)) this.toWall = Math.min(this.toWall, distance);
    else if (!this.walk.span.from.allowOob && distance < this.toBound) {
      this.toBound = distance;
      this.touch.vsub(this.offset, this.nearestBound);
    }
  }
}
