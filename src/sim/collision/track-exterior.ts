import { Vec3 } from 'cannon-es';
import { standingWall } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { HULL_REACH, STANCE } from '../craft/craft.ts';
import { BELLY } from '../craft/handling.ts';
import { hullReach } from '../craft/rigid-body.ts';
import type { Situation } from '../craft/situation.ts';
import { addScaled, distanceAlong, precedes } from '../vectors.ts';
import type { Edge, Floor } from './floor.ts';
import { NearbySections } from './nearby-sections.ts';
import { Surroundings } from './surroundings.ts';
import { WallFace } from './wall-face.ts';
import type { Walls } from './walls.ts';

/** The hull's reach, or a step that has gone right through a face. */
const REACH = 2 * HULL_REACH;

/** The outside of the track, which a craft in the air can meet: the undersides of floors, and the backs of walls. */
export class TrackExterior {
  /** How far the last step went into the face that it went furthest into, and the way out of that face. */
  private depth = 0;
  private span: Span;
  private readonly outward = new Vec3();
  private readonly candidate = new Vec3();
  private readonly reversed = new Vec3();
  private readonly face = new WallFace();
  private readonly nearby: NearbySections;
  private readonly surroundings: Surroundings;

  constructor(
    track: Track,
    private readonly situation: Situation,
    private readonly walls: Walls,
  ) {
    const { craft, floor } = situation;
    this.span = floor.span;
    this.surroundings = new Surroundings(craft, floor.span);
    this.nearby = new NearbySections(track, floor.span, craft.position, (section) => this.consider(section));
  }

  /** Undoes whatever of the last step went into the track from outside, at the cost of a wall hit. */
  repel(): void {
    const { craft, floor } = this.situation;
    this.depth = 0;
    this.nearby.search(REACH, craft.stance === STANCE.OVER ? floor.span : null);
    if (this.depth === 0) return;
    addScaled(craft.position, this.outward, this.depth);
    this.walls.strike(this.outward, this.span);
  }

  private consider(section: Floor): void {
    if (section.inside) this.meet(section.span, section.normal, section.height, BELLY);
    this.considerWall(section, section.left);
    this.considerWall(section, section.right);
  }

  private considerWall(section: Floor, edge: Edge): void {
    const { craft } = this.situation;
    const part = standingWall(section.span, section.section, edge.side);
    if (!part || section.fraction < part[0] || section.fraction > part[1]) return;
    const { face } = this;
    face.measure(section, edge, craft.position);
    if (face.leansFar) {
      if (face.facing) this.meetWall(section, edge, face.normal, face.clearance);
    } else if (face.aboveFoot && face.belowTop) this.meetWall(section, edge, edge.inward, edge.clearance);
  }

  private meetWall(section: Floor, edge: Edge, inward: Vec3, clearance: number): void {
    const { craft } = this.situation;
    if (Math.abs(clearance) > REACH || !this.surroundings.backs(section, edge, false)) return;
    const reach = hullReach(craft, inward);
    this.meet(section.span, inward, clearance, reach);
    // Between tall walls, a falling craft may have yet to find the floor whose walls would hold it.
    if (craft.stance !== STANCE.OVER)
      this.meet(section.span, inward.negate(this.reversed), -clearance, reach);
  }

  /** Notes a face that the craft's centre is now `past`, along `inward`, if the step began outside it. */
  private meet(span: Span, inward: Vec3, past: number, reach: number): void {
    const { position, cameFrom } = this.situation.craft;
    const step = distanceAlong(position, cameFrom, inward);
    // A hull that overlapped already, as it does on leaving by an edge, only gets no further in.
    const depth = Math.min(step, past + reach);
    if (past >= step || depth <= 0 || depth < this.depth) return;
    inward.negate(this.candidate);
    // The index's order must not settle a tie.
    if (depth === this.depth && !precedes(this.candidate, this.outward)) return;
    this.depth = depth;
    this.span = span;
    this.outward.copy(this.candidate);
  }
}
