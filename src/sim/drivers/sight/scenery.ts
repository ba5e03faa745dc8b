// The track as it is drawn, for what it hides: floors from both sides, and walls at their real height.
import { Vec3 } from 'cannon-es';
import { BOX_SIZE, BoxTree } from '../../../math/box-tree.ts';
import { lerp } from '../../../math/scalar.ts';
import { coordinateOf } from '../../../track/rings/read-rings.ts';
import { RING } from '../../../track/rings/ring-layout.ts';
import { floorIsDrawn, ringsOf, standingWall } from '../../../track/rings/rings.ts';
import type { Place, Span } from '../../../track/span.ts';
import type { Track } from '../../../track/track.ts';

/** A drawn face that a line of sight passes through. */
export interface Obstruction extends Place {
  readonly isWall: boolean;
}

/** A ring's points from left to right. A face lies between each two. */
const OUTLINE = [RING.LEFT_TOP, RING.LEFT, RING.CENTRE, RING.RIGHT, RING.RIGHT_TOP];
const POINTS = OUTLINE.length;
const FACES = POINTS - 1;
const SECTIONS_A_PIECE = 6;
const WHOLE = [0, 1] as const;
/** A point's side of each of two planes through the line of sight, as bits. */
const [RIGHT, LEFT, ABOVE, BELOW] = [1, 2, 4, 8];

/** A few sections of a span, so that a long one costs no more to look along than several short ones. */
class Piece {
  readonly sections: number;
  readonly points: Float64Array;
  /** For each face of each section, the part that is drawn. */
  readonly parts: (readonly [number, number] | null)[] = [];

  constructor(
    readonly span: Span,
    readonly first: number,
  ) {
    const rings = ringsOf(span);
    this.sections = Math.min(SECTIONS_A_PIECE, span.sections - first);
    this.points = new Float64Array(3 * POINTS * (this.sections + 1));
    for (let ring = first, at = 0; ring <= first + this.sections; ring++)
      for (const value of OUTLINE)
        for (let axis = 0; axis < 3; axis++) this.points[at++] = coordinateOf(rings, ring, value, axis);
    for (let section = first; section < first + this.sections; section++) {
      const floor = floorIsDrawn(span, section) ? WHOLE : null;
      this.parts.push(
        standingWall(span, section, 'left'),
        floor,
        floor,
        standingWall(span, section, 'right'),
      );
    }
  }
}

function writeBox({ points }: Piece, boxes: Float64Array, at: number): void {
  boxes.fill(Infinity, at, at + 3).fill(-Infinity, at + 3, at + BOX_SIZE);
  for (let i = 0; i < points.length; i++) {
    const low = at + (i % 3);
    boxes[low] = Math.min(boxes[low], points[i]);
    boxes[low + 3] = Math.max(boxes[low + 3], points[i]);
  }
}

/** Good for one revision of the track. A span is read when a line of sight first comes near it. */
export class Scenery {
  private readonly pieces = new Map<Span, BoxTree<Piece>>();
  private readonly eye = new Vec3();
  private readonly ray = new Vec3();
  /** Square to the ray and to each other. */
  private readonly side = new Vec3();
  private readonly over = new Vec3();
  /** A piece's points along `side` and `over`, in which the ray is the origin, and which sides they are on. */
  private readonly xs = new Float64Array(POINTS * (SECTIONS_A_PIECE + 1));
  private readonly ys = new Float64Array(this.xs.length);
  private readonly sides = new Uint8Array(this.xs.length);
  /** A face's corners in turn: along `side`, along `over`, and as a share of the ray. */
  private readonly corners = new Float64Array(12);
  /** What hid one point is likely to hide the next. */
  private lastToHide: Piece | null = null;
  private hidden = false;
  /** While it is a list, the search goes on past the first face. */
  private found: Obstruction[] | null = null;

  constructor(private readonly track: Track) {}

  hides(eye: Vec3, point: Vec3): boolean {
    this.aim(eye, point);
    if (this.lastToHide) this.searchPiece(this.lastToHide);
    this.track.index.search(this.entersBox, this.searchSpan);
    return this.hidden;
  }

  /** Every face between two points, in no order. */
  between(eye: Vec3, point: Vec3): Obstruction[] {
    const found: Obstruction[] = [];
    this.aim(eye, point);
    this.found = found;
    this.track.index.search(this.entersBox, this.searchSpan);
    return found;
  }

  private aim(eye: Vec3, point: Vec3): void {
    this.eye.copy(eye);
    point.vsub(eye, this.ray);
    this.ray.tangents(this.side, this.over);
    this.hidden = false;
    this.found = null;
  }

  private readonly entersBox = (boxes: Float64Array, at: number): boolean => {
    if (this.hidden) return false;
    const { eye, ray } = this;
    const x0 = (boxes[at] - eye.x) / ray.x;
    const y0 = (boxes[at + 1] - eye.y) / ray.y;
    const z0 = (boxes[at + 2] - eye.z) / ray.z;
    const x1 = (boxes[at + 3] - eye.x) / ray.x;
    const y1 = (boxes[at + 4] - eye.y) / ray.y;
    const z1 = (boxes[at + 5] - eye.z) / ray.z;
    const enters = Math.max(0, Math.min(x0, x1), Math.min(y0, y1), Math.min(z0, z1));
    const leaves = Math.min(1, Math.max(x0, x1), Math.max(y0, y1), Math.max(z0, z1));
    // A ray that lies in a face of the box gives NaN, and counts as entering.
    return !(enters > leaves);
  };

  private readonly searchSpan = (span: Span): void => {
    let tree = this.pieces.get(span);
    if (!tree) {
      const length = Math.ceil(span.sections / SECTIONS_A_PIECE);
      tree = new BoxTree();
      tree.load(
        Array.from({ length }, (_, i) => new Piece(span, i * SECTIONS_A_PIECE)),
        writeBox,
      );
      this.pieces.set(span, tree);
    }
    tree.search(this.entersBox, this.searchPiece);
  };

  private readonly searchPiece = (piece: Piece): void => {
    const { sides } = this;
    this.project(piece);
    for (let section = 0; section < piece.sections; section++) {
      for (let face = 0; face < FACES; face++) {
        const at = section * POINTS + face;
        if (sides[at] & sides[at + 1] & sides[at + POINTS] & sides[at + POINTS + 1]) continue;
        if (!this.meetsFace(piece, section, face)) continue;
        this.lastToHide = piece;
        this.hidden = this.found === null;
        if (!this.found) return;
        const isWall = face === 0 || face === FACES - 1;
        this.found.push({ span: piece.span, section: piece.first + section, isWall });
      }
    }
  };

  private project({ points }: Piece): void {
    const { eye, side, over, xs, ys, sides } = this;
    for (let i = 0, at = 0; at < points.length; i++, at += 3) {
      const x = points[at] - eye.x;
      const y = points[at + 1] - eye.y;
      const z = points[at + 2] - eye.z;
      xs[i] = x * side.x + y * side.y + z * side.z;
      ys[i] = x * over.x + y * over.y + z * over.z;
      sides[i] = (xs[i] > 0 ? RIGHT : LEFT) | (ys[i] > 0 ? ABOVE : BELOW);
    }
  }

  /** Its diagonal runs forward and outward on either side, so that a mirror image hides the same. */
  private meetsFace(piece: Piece, section: number, face: number): boolean {
    const part = piece.parts[section * FACES + face];
    if (!part) return false;
    const left = section * POINTS + face;
    const inner = face < FACES / 2 ? left + 1 : left;
    const outer = face < FACES / 2 ? left : left + 1;
    this.placeCorner(0, piece, inner, part[0]);
    this.placeCorner(3, piece, outer, part[0]);
    this.placeCorner(6, piece, outer, part[1]);
    this.placeCorner(9, piece, inner, part[1]);
    return this.meetsTriangle(0, 3, 6) || this.meetsTriangle(0, 6, 9);
  }

  /** `along` is the share of the way from one of the piece's points to the same point of the next ring. */
  private placeCorner(at: number, { points }: Piece, point: number, along: number): void {
    const { corners, xs, ys } = this;
    const next = point + POINTS;
    corners[at] = lerp(xs[point], xs[next], along);
    corners[at + 1] = lerp(ys[point], ys[next], along);
    corners[at + 2] = lerp(this.shareOfRay(points, 3 * point), this.shareOfRay(points, 3 * next), along);
  }

  private shareOfRay(points: Float64Array, at: number): number {
    const { eye, ray } = this;
    const along =
      (points[at] - eye.x) * ray.x + (points[at + 1] - eye.y) * ray.y + (points[at + 2] - eye.z) * ray.z;
    return along / ray.lengthSquared();
  }

  private meetsTriangle(a: number, b: number, c: number): boolean {
    const { corners } = this;
    const weightA = corners[b] * corners[c + 1] - corners[c] * corners[b + 1];
    const weightB = corners[c] * corners[a + 1] - corners[a] * corners[c + 1];
    const weightC = corners[a] * corners[b + 1] - corners[b] * corners[a + 1];
    if (Math.min(weightA, weightB, weightC) < 0 && Math.max(weightA, weightB, weightC) > 0) return false;
    const share =
      (weightA * corners[a + 2] + weightB * corners[b + 2] + weightC * corners[c + 2]) /
      (weightA + weightB + weightC);
    return share > 0 && share < 1;
  }
}
