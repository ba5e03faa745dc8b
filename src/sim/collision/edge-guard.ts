import { Vec3 } from 'cannon-es';
import type { Span } from '../../track/span.ts';
import { HULL_REACH } from '../craft/craft.ts';
import type { Situation } from '../craft/situation.ts';
import { addScaled } from '../vectors.ts';
import { type Edge, Floor, hasWall } from './floor.ts';
import { Surroundings } from './surroundings.ts';
import { WallFace } from './wall-face.ts';
import type { Walls } from './walls.ts';

/** Further than this through a surface, the craft did not get there by one step's overshoot. */
export const OVERSHOOT = 1;
/** Where a craft that is pushed back is left, inside the surface. */
const MARGIN = 0.01;

/** The span that lies between two others, if there is just one. */
function spanBetween(a: Span, b: Span): Span | null {
  if (a === b) return null;
  if (a.next === b.previous) return a.next;
  return a.previous === b.next ? a.previous : null;
}

/** Deals with a step that has ended outside the edge of its section, where no posed wall stopped it. */
export class EdgeGuard {
  private readonly surroundings: Surroundings;
  private readonly probe: Floor;
  private readonly face = new WallFace();
  private readonly back = new Vec3();

  constructor(
    private readonly situation: Situation,
    private readonly walls: Walls,
  ) {
    this.surroundings = new Surroundings(situation.craft, situation.floor.span);
    this.probe = new Floor(situation.floor.span);
  }

  /** Keeps the craft over the floor, unless nothing was there to stop it. The step began in `section` of `span`. */
  hold(edge: Edge, span: Span, section: number): boolean {
    const { craft, floor } = this.situation;
    const solid = this.walls.isSolid(edge);
    if (solid && this.crossFold(edge, span, section)) return true;
    // High over a twisting floor, the wall swings a long way from one section to the next.
    const deep = edge.clearance < -OVERSHOOT - (craft.airborne ? floor.height : 0);
    if (!solid || (deep && craft.airborne) || (craft.roaming && this.wentRound(edge, span, section))) {
      if (!this.skippedWall(edge, span)) return false;
      this.stopDead(span, section);
    } else if (deep) this.stopDead(span, section);
    else {
      addScaled(craft.position, edge.inward, MARGIN - edge.clearance);
      this.walls.strike(edge.inward);
      floor.measure(craft.position);
    }
    return true;
  }

  /** Whether a wall, or the floor's end, really lies where the craft has crossed the edge's line. */
  isBacked(edge: Edge): boolean {
    return this.surroundings.backs(this.situation.floor, edge, true);
  }

  /** In a fold the rings cross, and may lead to a section that the craft is beside. Moves to the one it is over. */
  private crossFold(edge: Edge, span: Span, section: number): boolean {
    const { craft, floor } = this.situation;
    const { surroundings } = this;
    const { position } = craft;
    if (edge.clearance > -HULL_REACH && (this.isBacked(edge) || this.isCornered(edge))) return false;
    const found =
      surroundings.findFloor(floor, span, section, position) ||
      surroundings.findFloor(floor, floor.span, floor.section, position);
    if (!found) return false;
    floor.moveTo(surroundings.walk.span, surroundings.walk.section);
    floor.measure(position);
    return true;
  }

  /** At the post of a junction's gate, an open edge's line meets the opposite wall, and the hull is against that. */
  private isCornered(edge: Edge): boolean {
    const { floor } = this.situation;
    const opposite = edge === floor.left ? floor.right : floor.left;
    return floor.openingAt(edge) !== null && opposite.clearance < HULL_REACH && !floor.openingAt(opposite);
  }

  /** Whether the craft got behind a wall by an opening, or round its end where the floor narrows without one. */
  private wentRound(edge: Edge, span: Span, section: number): boolean {
    const { floor } = this.situation;
    return floor.openingAt(edge) !== null || !this.surroundings.mayHaveCrossed(floor, span, section, edge);
  }

  /** Whether the step went right over a span, as it does between coincident nodes, and through its wall. */
  private skippedWall(edge: Edge, from: Span): boolean {
    const { craft, floor } = this.situation;
    const { probe, face } = this;
    const skipped = spanBetween(from, floor.span);
    if (!skipped || skipped.isGap || !hasWall(skipped, edge)) return false;
    probe.moveTo(skipped, 0);
    probe.measure(craft.position);
    const itsEdge = edge.sign < 0 ? probe.left : probe.right;
    face.measure(probe, itsEdge, craft.position);
    return face.belowTop && !probe.openingAt(itsEdge);
  }

  /** The floor has narrowed in a step: that face is a wall too. */
  private stopDead(span: Span, section: number): void {
    const { craft, floor } = this.situation;
    const { back } = this;
    craft.cameFrom.vsub(craft.position, back);
    back.normalize();
    craft.position.copy(craft.cameFrom);
    this.walls.strike(back);
    floor.moveTo(span, section);
    floor.measure(craft.position);
  }
}
