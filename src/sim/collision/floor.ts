import { Vec3 } from 'cannon-es';
import { hypot } from '../../math/repeatable.ts';
import { clamp, lerp } from '../../math/scalar.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringsOf } from '../../track/rings/rings.ts';
import { SectionCursor } from '../../track/rings/section-cursor.ts';
import type { Opening, Side, Span } from '../../track/span.ts';
import { HULL_RADIUS } from '../craft/craft.ts';
import { flatten, NO_DIRECTION, normalize, normalizeOr, unitScale } from '../vectors.ts';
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
  private readonly chord = new Vec3();
  /** How far the point is from the centre line to the edge on its side, from 0 to 1. */
  private outward = 0;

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
    this.readDirection(RING.UP, this.up, Vec3.UNIT_Y);
    this.readDirection(RING.FORWARD, this.forward, Vec3.UNIT_Z);
    this.measureEdge(this.left, point);
    this.measureEdge(this.right, point);
    this.measureAcross(point);
    if (this.faceted) this.spanTriangle();
    this.measureHeight(point);
  }

  private readDirection(value: number, out: Vec3, fallback: Vec3): void {
    const { rings, fraction } = this;
    const start = this.indexOf(value, 0);
    const end = this.indexOf(value, 1);
    const x = lerp(rings[start], rings[end], fraction);
    const y = lerp(rings[start + 1], rings[end + 1], fraction);
    const z = lerp(rings[start + 2], rings[end + 2], fraction);
    const length = hypot(x, y, z);
    const scale = unitScale(length);
    if (length < NO_DIRECTION) out.copy(fallback);
    else out.set(x * scale, y * scale, z * scale);
  }

  private measureEdge(edge: Edge, point: Vec3): void {
    const { rings, fraction, forward, up } = this;
    const start = this.indexOf(edge.ringValue, 0);
    const end = this.indexOf(edge.ringValue, 1);
    let runX = rings[end] - rings[start];
    let runY = rings[end + 1] - rings[start + 1];
    let runZ = rings[end + 2] - rings[start + 2];
    const footX = rings[start] + runX * fraction;
    const footY = rings[start + 1] + runY * fraction;
    const footZ = rings[start + 2] + runZ * fraction;
    // A folded edge runs backwards, and one of no length has no direction.
    if (!(runX * forward.x + runY * forward.y + runZ * forward.z > 1e-9)) {
      runX = forward.x;
      runY = forward.y;
      runZ = forward.z;
    }
    // Up × run on the left, and run × up on the right.
    const { sign } = edge;
    let x = sign * runY * up.z - sign * runZ * up.y;
    let y = sign * runZ * up.x - sign * runX * up.z;
    let z = sign * runX * up.y - sign * runY * up.x;
    const length = hypot(x, y, z);
    if (length >= NO_DIRECTION) {
      const scale = 1 / length;
      x *= scale;
      y *= scale;
      z *= scale;
    } else x = y = z = 0;
    edge.clearance = (point.x - footX) * x + (point.y - footY) * y + (point.z - footZ) * z;
    edge.foot.set(footX, footY, footZ);
    edge.inward.set(x, y, z);
    if (edge.clearance >= 0 || this.span.isGap || this.openingAt(edge)) return;
    if (isWithinSection(ringsOf(this.span), this.section, point, up)) this.measureRoundEnd(edge, point);
  }

  /** At the tip of a hairpin an edge's line runs on across its own section, and the floor goes round its end. */
  private measureRoundEnd(edge: Edge, point: Vec3): void {
    const { chord, fraction, up } = this;
    const { inward } = edge;
    this.readChange(edge.ringValue, chord);
    point.vsub(edge.foot, inward);
    flatten(inward, up);
    flatten(chord, up);
    offsetFromRun(inward, chord, -fraction, 1 - fraction);
    edge.clearance = inward.normalize();
  }

  /** Sets `offset` and `outward`, and `centre`, `chord` and `across` to a point and two directions of the smooth floor. */
  private measureAcross(point: Vec3): void {
    const { rings, fraction, left, right } = this;
    const start = this.indexOf(RING.CENTRE, 0);
    const end = this.indexOf(RING.CENTRE, 1);
    const runX = rings[end] - rings[start];
    const runY = rings[end + 1] - rings[start + 1];
    const runZ = rings[end + 2] - rings[start + 2];
    const centreX = rings[start] + runX * fraction;
    const centreY = rings[start + 1] + runY * fraction;
    const centreZ = rings[start + 2] + runZ * fraction;
    // The floor's two halves, both from left to right.
    let leftX = centreX - left.foot.x;
    let leftY = centreY - left.foot.y;
    let leftZ = centreZ - left.foot.z;
    let rightX = right.foot.x - centreX;
    let rightY = right.foot.y - centreY;
    let rightZ = right.foot.z - centreZ;
    const leftWidth = hypot(leftX, leftY, leftZ);
    const rightWidth = hypot(rightX, rightY, rightZ);
    const leftScale = unitScale(leftWidth);
    const rightScale = unitScale(rightWidth);
    leftX *= leftScale;
    leftY *= leftScale;
    leftZ *= leftScale;
    rightX *= rightScale;
    rightY *= rightScale;
    rightZ *= rightScale;
    const x = point.x - centreX;
    const y = point.y - centreY;
    const z = point.z - centreZ;
    const offset = (x * leftX + y * leftY + z * leftZ + (x * rightX + y * rightY + z * rightZ)) / 2;
    const outward = Math.min(1, Math.abs(offset) / (1e-9 + (offset < 0 ? leftWidth : rightWidth)));
    // The hull straddles the crease of a dished or crowned floor.
    const onRight = clamp(0.5 + offset / (2 * HULL_RADIUS), 0, 1);
    const { ringValue } = offset < 0 ? left : right;
    const edgeStart = this.indexOf(ringValue, 0);
    const edgeEnd = this.indexOf(ringValue, 1);
    this.offset = offset;
    this.outward = outward;
    this.centre.set(centreX, centreY, centreZ);
    this.across.set(lerp(leftX, rightX, onRight), lerp(leftY, rightY, onRight), lerp(leftZ, rightZ, onRight));
    this.chord.set(
      lerp(runX, rings[edgeEnd] - rings[edgeStart], outward),
      lerp(runY, rings[edgeEnd + 1] - rings[edgeStart + 1], outward),
      lerp(runZ, rings[edgeEnd + 2] - rings[edgeStart + 2], outward),
    );
  }

  /** Over the plane of `centre`, `chord` and `across`, which a smooth floor bends into a parabola. */
  private measureHeight(point: Vec3): void {
    const { rings, fraction, centre, chord, across, up, normal } = this;
    const length = hypot(chord.x, chord.y, chord.z);
    const alongScale = unitScale(length);
    const alongX = chord.x * alongScale;
    const alongY = chord.y * alongScale;
    const alongZ = chord.z * alongScale;
    let x = alongY * across.z - alongZ * across.y;
    let y = alongZ * across.x - alongX * across.z;
    let z = alongX * across.y - alongY * across.x;
    const sine = hypot(x, y, z);
    const scale = 1 / sine;
    x *= scale;
    y *= scale;
    z *= scale;
    if (!(sine >= SLIVER && x * up.x + y * up.y + z * up.z > 0)) {
      x = up.x;
      y = up.y;
      z = up.z;
    }
    const height = (point.x - centre.x) * x + (point.y - centre.y) * y + (point.z - centre.z) * z;
    if (this.faceted || this.span.sections === 0 || length < 1e-6) {
      this.height = height;
      this.curvature = 0;
      normal.set(x, y, z);
      return;
    }
    const start = this.indexOf(RING.FORWARD, 0);
    const end = this.indexOf(RING.FORWARD, 1);
    const turn =
      (rings[end] - rings[start]) * x +
      (rings[end + 1] - rings[start + 1]) * y +
      (rings[end + 2] - rings[start + 2]) * z;
    const bend = clamp(turn, -GREATEST_BEND, GREATEST_BEND);
    const lean = bend * (0.5 - fraction);
    this.height = height + 0.5 * bend * length * fraction * (1 - fraction);
    this.curvature = bend / length;
    normalizeOr(normal.set(x + alongX * lean, y + alongY * lean, z + alongZ * lean), up);
  }

  /** Sets `centre`, `chord` and `across` to a corner and two sides of the drawn triangle under the point. */
  private spanTriangle(): void {
    const { fraction, outward, centre, across, chord } = this;
    const edge = this.offset < 0 ? this.left : this.right;
    const touchesEnd = edge.sign < 0 ? outward < fraction : outward + fraction > 1;
    const touchesEdge = edge.sign < 0 ? !touchesEnd : touchesEnd;
    this.readChange(touchesEdge ? edge.ringValue : RING.CENTRE, chord);
    this.fraction = touchesEnd ? 1 : 0;
    this.read(RING.CENTRE, centre);
    this.read(edge.ringValue, across);
    this.fraction = fraction;
    across.vsub(centre, across);
    normalize(across);
    across.scale(edge.sign, across);
  }
}
