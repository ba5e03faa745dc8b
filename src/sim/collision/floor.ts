import { Vec3 } from 'cannon-es';
import { clamp } from '../../math/scalar.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringsOf } from '../../track/rings/rings.ts';
import { SectionCursor } from '../../track/rings/section-cursor.ts';
import type { Opening, Side, Span } from '../../track/span.ts';
import { HULL_RADIUS } from '../craft/craft.ts';
import { addScaled, distanceAlong, flatten, normalizeOr } from '../vectors.ts';
import { isWithinSection, offsetFromRun } from './section-outline.ts';

/** Ends a walk round a circle from its very centre, where the point is level with every ring. */
const LONGEST_WALK = 4096;
/** The sine of the sharpest corner of a section whose normal is trusted; a junction's first can be slivers. */
const SLIVER = 0.2;
/** Radians. Past this the rings are too far apart for a parabola to stand for the curve between them. */
const GREATEST_BEND = 0.8;

/** One side of the floor, as seen from a point. */
export class Edge {
  /** The edge, level with the point. */
  readonly foot = new Vec3();
  /** The normal of the collision wall, which stands on the edge along the section's up. */
  readonly inward = new Vec3();
  /** From that wall to the point; negative outside. */
  clearance = 0;

  constructor(
    readonly side: Side,
    /** −1 on the left, 1 on the right. */
    readonly sign: number,
    readonly ringValue: number,
  ) {}
}

/** Whether the wall on an edge's side is switched on. Openings are not considered. */
export function hasWall({ from }: Span, edge: Edge): boolean {
  return edge.sign < 0 ? from.leftWall : from.rightWall;
}

/**
 * A section that follows a point along the track, and the floor there as seen from that point. A jump is one
 * section from lip to landing; a teleporter is not entered.
 */
export class Floor extends SectionCursor {
  /** Whether the point is between the section's two rings, or on one. */
  abreast = false;
  /** −1 or 1 if the point is past an end from which no section leads on. */
  overrun = 0;
  height = 0;
  /**
   * To the right of the centre line.
   * @internal
   */
  offset = 0;
  /** Of the floor under the point, along the track; positive in a valley. */
  curvature = 0;
  /** Whether to measure the flat triangles that are drawn instead of the smooth surface. */
  faceted = false;
  readonly normal = new Vec3();
  /** The section's own frame, which a dished or lopsided floor does not change. */
  readonly forward = new Vec3();
  readonly up = new Vec3();
  readonly left = new Edge('left', -1, RING.LEFT);
  readonly right = new Edge('right', 1, RING.RIGHT);
  private readonly centre = new Vec3();
  private readonly across = new Vec3();
  private readonly leftHalf = new Vec3();
  private readonly rightHalf = new Vec3();
  private readonly chord = new Vec3();
  private readonly change = new Vec3();

  /** Whether the point is within the outline of a floor, above it or below. */
  get inside(): boolean {
    return (
      this.span.sections > 0 && this.overrun === 0 && this.left.clearance >= 0 && this.right.clearance >= 0
    );
  }

  /** Walks from section to section until one holds the point, and measures there. */
  follow(point: Vec3): void {
    const { past } = this;
    this.measureRings(point);
    // Never both ways: beyond a fold, each of two sections would send the point to the other.
    const onwards = past[1] >= 0;
    for (let steps = 0; steps < LONGEST_WALK; steps++) {
      if (!(onwards ? past[1] >= 0 && this.stepOn() : past[0] < 0 && this.stepBack())) break;
      this.measureRings(point);
    }
    this.measureSection(point);
  }

  measure(point: Vec3): void {
    this.measureRings(point);
    this.measureSection(point);
  }

  /** The opening in the wall beside the point, if there is one. */
  openingAt(edge: Edge): Opening | null {
    const { openings } = this.span;
    const at = this.section + this.fraction;
    for (let i = 0; i < openings.length; i++) {
      if (openings[i].side === edge.side && openings[i].from <= at && at <= openings[i].to)
        return openings[i];
    }
    return null;
  }

  private leadsOn(): boolean {
    const { next, sections } = this.span;
    return this.section + 1 < sections || (next !== null && !next.from.teleporter);
  }

  private leadsBack(): boolean {
    const { previous } = this.span;
    return this.section > 0 || (previous !== null && !previous.from.teleporter);
  }

  private stepOn(): boolean {
    if (!this.leadsOn()) return false;
    if (this.section + 1 < this.span.sections) this.section++;
    else this.moveTo(this.span.next as Span, 0);
    return true;
  }

  private stepBack(): boolean {
    if (!this.leadsBack()) return false;
    const previous = this.span.previous as Span;
    if (this.section > 0) this.section--;
    else this.moveTo(previous, previous.sections);
    return true;
  }

  private measureSection(point: Vec3): void {
    const { past } = this;
    this.fraction = past[0] > past[1] ? clamp(past[0] / (past[0] - past[1]), 0, 1) : 0.5;
    this.abreast = past[0] >= 0 && past[1] <= 0;
    this.overrun = 0;
    if (past[1] >= 0 && !this.leadsOn()) this.overrun = 1;
    else if (past[0] < 0 && !this.leadsBack()) this.overrun = -1;
    this.read(RING.UP, this.up);
    this.read(RING.FORWARD, this.forward);
    normalizeOr(this.up, Vec3.UNIT_Y);
    normalizeOr(this.forward, Vec3.UNIT_Z);
    this.measureEdge(this.left, point);
    this.measureEdge(this.right, point);
    this.measureSurface(point);
  }

  private measureEdge(edge: Edge, point: Vec3): void {
    const { chord } = this;
    const { inward } = edge;
    this.read(edge.ringValue, edge.foot);
    this.readChange(edge.ringValue, chord);
    // A folded edge runs backwards, and one of no length has no direction.
    const along = chord.dot(this.forward) > 1e-9 ? chord : this.forward;
    if (edge.sign < 0) this.up.cross(along, inward);
    else along.cross(this.up, inward);
    normalizeOr(inward, Vec3.ZERO);
    edge.clearance = distanceAlong(point, edge.foot, inward);
    if (edge.clearance >= 0 || this.span.isGap || this.openingAt(edge)) return;
    if (isWithinSection(ringsOf(this.span), this.section, point, this.up)) this.measureRoundEnd(edge, point);
  }

  /** At the tip of a hairpin an edge's line runs on across its own section, and the floor goes round its end. */
  private measureRoundEnd(edge: Edge, point: Vec3): void {
    const { chord, fraction, up } = this;
    const { inward } = edge;
    point.vsub(edge.foot, inward);
    flatten(inward, up);
    flatten(chord, up);
    offsetFromRun(inward, chord, -fraction, 1 - fraction);
    edge.clearance = inward.normalize();
  }

  private measureSurface(point: Vec3): void {
    const { normal, fraction, centre, across, leftHalf, rightHalf, chord, change } = this;
    this.read(RING.CENTRE, centre);
    centre.vsub(this.left.foot, leftHalf);
    this.right.foot.vsub(centre, rightHalf);
    const leftWidth = leftHalf.normalize();
    const rightWidth = rightHalf.normalize();
    const offset = (distanceAlong(point, centre, leftHalf) + distanceAlong(point, centre, rightHalf)) / 2;
    this.offset = offset;
    const edge = offset < 0 ? this.left : this.right;
    const outward = Math.min(1, Math.abs(offset) / (1e-9 + (offset < 0 ? leftWidth : rightWidth)));
    if (this.faceted) this.spanTriangle(edge, outward);
    else {
      // The hull straddles the crease of a dished or crowned floor.
      leftHalf.lerp(rightHalf, clamp(0.5 + offset / (2 * HULL_RADIUS), 0, 1), across);
      this.readChange(RING.CENTRE, chord);
      this.readChange(edge.ringValue, change);
      chord.lerp(change, outward, chord);
    }
    const length = chord.normalize();
    chord.cross(across, normal);
    if (normal.normalize() < SLIVER || normal.dot(this.up) <= 0) normal.copy(this.up);
    this.height = distanceAlong(point, centre, normal);
    this.curvature = 0;
    if (this.faceted || this.span.sections === 0 || length < 1e-6) return;
    this.readChange(RING.FORWARD, change);
    const bend = clamp(change.dot(normal), -GREATEST_BEND, GREATEST_BEND);
    this.height += 0.5 * bend * length * fraction * (1 - fraction);
    this.curvature = bend / length;
    addScaled(normal, chord, bend * (0.5 - fraction));
    normalizeOr(normal, this.up);
  }

  /** Sets `centre`, `chord` and `across` to a corner and two sides of the drawn triangle under the point. */
  private spanTriangle(edge: Edge, outward: number): void {
    const { fraction, centre, across, chord } = this;
    const touchesEnd = edge.sign < 0 ? outward < fraction : outward + fraction > 1;
    const touchesEdge = edge.sign < 0 ? !touchesEnd : touchesEnd;
    this.readChange(touchesEdge ? edge.ringValue : RING.CENTRE, chord);
    this.fraction = touchesEnd ? 1 : 0;
    this.read(RING.CENTRE, centre);
    this.read(edge.ringValue, across);
    this.fraction = fraction;
    across.vsub(centre, across);
    across.normalize();
    across.scale(edge.sign, across);
  }
}
