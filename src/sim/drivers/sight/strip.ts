// One face of the track, as it is drawn, over a few sections.
import { Vec3 } from 'cannon-es';
import { BOX_SIZE } from '../../../math/box-tree.ts';
import type { Ray } from '../../../math/ray.ts';
import { lerp } from '../../../math/scalar.ts';
import { coordinateOf } from '../../../track/rings/read-rings.ts';
import { RING } from '../../../track/rings/ring-layout.ts';
import { edgeOf, floorIsDrawn, ringsOf, standingWall, topOf } from '../../../track/rings/rings.ts';
import { SIDES, type Side, type Span } from '../../../track/span.ts';
import { readVector } from '../../vectors.ts';

/** Few enough to be nearly flat. */
const MOST_SECTIONS = 4;
/** Numbers in a quad. */
const QUAD = 12;
/** Without some thickness, rounding would let a ray through a strip that is quite flat. */
const SKIN = 1e-6;
const WHOLE = [0, 1] as const;

export class Strip {
  /** The quads lie between two heights along a normal: a far closer fit than their box. */
  private readonly normal = new Vec3();
  private readonly low: number = Infinity;
  private readonly high: number = -Infinity;

  constructor(
    readonly span: Span,
    /** Its middle. */
    readonly section: number,
    readonly isWall: boolean,
    private readonly corners: Float64Array,
  ) {
    const [corner, along, across] = [new Vec3(), new Vec3(), new Vec3()];
    readVector(corners, 0, corner);
    readVector(corners, 3, across).vsub(corner, across);
    readVector(corners, corners.length - 3, along).vsub(corner, along);
    along.cross(across, this.normal).normalize();
    for (let at = 0; at < corners.length; at += 3) {
      const height = readVector(corners, at, corner).dot(this.normal);
      this.low = Math.min(this.low, height - SKIN);
      this.high = Math.max(this.high, height + SKIN);
    }
  }

  writeBox(boxes: Float64Array, at: number): void {
    const { corners } = this;
    boxes.fill(Infinity, at, at + 3).fill(-Infinity, at + 3, at + BOX_SIZE);
    for (let i = 0; i < corners.length; i++) {
      const low = at + (i % 3);
      boxes[low] = Math.min(boxes[low], corners[i]);
      boxes[low + 3] = Math.max(boxes[low + 3], corners[i]);
    }
  }

  /** For a ray that has just entered its box. */
  isNear(ray: Ray): boolean {
    return ray.entersSlab(this.normal, this.low, this.high);
  }

  stops(ray: Ray): boolean {
    for (let at = 0; at < this.corners.length; at += QUAD) if (ray.meetsQuad(this.corners, at)) return true;
    return false;
  }
}

/** Each quad is split forward and outward, on either side, so that a mirror image hides the same. */
function addQuad(corners: number[], span: Span, section: number, side: Side, isWall: boolean): void {
  const part = isWall ? standingWall(span, section, side) : floorIsDrawn(span, section) && WHOLE;
  if (!part) return;
  const rings = ringsOf(span);
  for (let corner = 0; corner < 4; corner++) {
    const outer = corner === 1 || corner === 2;
    const value = outer === isWall ? (isWall ? topOf(side) : RING.CENTRE) : edgeOf(side);
    for (let axis = 0; axis < 3; axis++) {
      const start = coordinateOf(rings, section, value, axis);
      corners.push(lerp(start, coordinateOf(rings, section + 1, value, axis), part[corner >> 1]));
    }
  }
}

/** In order along the span. */
export function stripsOf(span: Span): Strip[] {
  const strips: Strip[] = [];
  for (let first = 0; first < span.sections; first += MOST_SECTIONS) {
    const end = Math.min(first + MOST_SECTIONS, span.sections);
    for (const side of SIDES) {
      for (const isWall of [false, true]) {
        const corners: number[] = [];
        for (let section = first; section < end; section++) addQuad(corners, span, section, side, isWall);
        if (corners.length > 0)
          strips.push(new Strip(span, (first + end) / 2, isWall, new Float64Array(corners)));
      }
    }
  }
  return strips;
}
