// A wall is felt upright on the floor's edge, though it is drawn leaning. That holds as far as the two are near.
import { Vec3 } from 'cannon-es';
import { topOf } from '../../track/rings/rings.ts';
import { BELLY } from '../craft/handling.ts';
import { addScaled, distanceAlong } from '../vectors.ts';
import type { Edge, Floor } from './floor.ts';

/** How far the upright wall may be from the drawn one: a little over the default lean, and the hull's reach. */
const GREATEST_STRAY = 0.6;

/** The drawn wall beside a point, in cross-section. */
export class WallFace {
  /** Out of the face, on the floor's side. */
  readonly normal = new Vec3();
  /** From the face to the point; negative behind it. */
  clearance = 0;
  /** Whether the point is square in front of the face, or behind it. */
  facing = false;
  aboveFoot = false;
  belowTop = false;
  /** Whether the face has leant away from the upright wall by the point's height. */
  leantAway = false;
  /** Whether it leans, in or out, too far for the upright wall to stand for all of it. */
  leansFar = false;
  private readonly top = new Vec3();

  measure(floor: Floor, edge: Edge, point: Vec3): void {
    const { top, normal } = this;
    const { foot, inward } = edge;
    floor.read(topOf(edge.side), top);
    const height = distanceAlong(point, foot, floor.up);
    this.aboveFoot = height >= -BELLY;
    this.belowTop = distanceAlong(point, top, floor.up) < BELLY;
    const tall = distanceAlong(top, foot, floor.up);
    const lean = -distanceAlong(top, foot, inward);
    const length = Math.sqrt(tall * tall + lean * lean) + 1e-9;
    inward.scale(tall / length, normal);
    addScaled(normal, floor.up, lean / length);
    this.clearance = distanceAlong(point, foot, normal);
    const upFace = (height * tall - edge.clearance * lean) / length;
    this.facing = upFace > -BELLY && upFace < length + BELLY;
    this.leantAway = height * lean > GREATEST_STRAY * length;
    this.leansFar = (tall + BELLY) * Math.abs(lean) > GREATEST_STRAY * length;
  }
}
