// A blockout where it is placed, for lines to meet.
import { Vec3 } from 'cannon-es';
import type { Blockout } from '../../layout/layout.ts';
import { onceForEachMesh } from '../../layout/triangles.ts';
import { Ray } from '../../math/ray.ts';
import { cos, sin } from '../../math/repeatable.ts';
import { DEGREE } from '../../math/scalar.ts';
import type { Xyz } from '../rings/read-rings.ts';
import { MeshIndex, type TriangleVisit } from './mesh-index.ts';

/** Track may lie this deep in a blockout and still only rest on it. A craft hovers a little higher. */
export const GRAZE = 0.25;

const indexOf = onceForEachMesh((mesh) => new MeshIndex(mesh));

export class Solid {
  /** The heights between which it lies. */
  readonly bottom: number;
  readonly top: number;
  readonly index: MeshIndex;
  private readonly cosine: number;
  private readonly sine: number;
  private readonly from = new Vec3();
  private readonly to = new Vec3();
  private readonly ray = new Ray();

  /** Cheap, except for the first of each mesh. */
  constructor(readonly blockout: Blockout) {
    const { mesh, position, turn, scale } = blockout;
    this.index = indexOf(mesh);
    [this.cosine, this.sine] = [cos(turn * DEGREE), sin(turn * DEGREE)];
    [this.bottom, this.top] = [1, 4].map((at) => position[1] + scale * this.index.box[at]);
  }

  /** The share of the way at which a line first meets it, from either side; 1 if it does not. */
  firstMeeting(from: Readonly<Xyz>, to: Readonly<Xyz>): number {
    let nearest = 1;
    this.searchAlong(from, to, (positions, a, b, c) => {
      nearest = Math.min(nearest, this.ray.meeting(positions, a, b, c));
    });
    return nearest;
  }

  /** Whether a line meets it anywhere, which is found sooner than where. */
  stops(from: Readonly<Xyz>, to: Readonly<Xyz>): boolean {
    let met = false;
    const visit: TriangleVisit = (positions, a, b, c) => {
      met ||= this.ray.meeting(positions, a, b, c) < 1;
    };
    this.searchAlong(from, to, visit, () => met);
    return met;
  }

  /** The height of its first surface straight down from a place, by default from above it all. */
  heightUnder(x: number, z: number, y = Infinity): number | undefined {
    const [highest, lowest] = [Math.min(y, this.top + 1), this.bottom - 1];
    const share = y > lowest ? this.firstMeeting({ x, y: highest, z }, { x, y: lowest, z }) : 1;
    return share < 1 ? highest + share * (lowest - highest) : undefined;
  }

  /**
   * Whether more of the faces straight above a place look one way than the other, as under ground or inside a building.
   * Under a bridge there are as many of each, whichever way the file winds them.
   */
  covers(place: Readonly<Xyz>): boolean {
    // A line through an edge meets both of its triangles, which count as one.
    const faces = new Set<number>();
    const reach = this.top + 1 - place.y;
    if (reach < 1) return false;
    this.searchAlong(place, { x: place.x, y: place.y + reach, z: place.z }, (p, a, b, c) => {
      const share = this.ray.meeting(p, a, b, c);
      const facing = (p[b] - p[a]) * (p[c + 2] - p[a + 2]) - (p[b + 2] - p[a + 2]) * (p[c] - p[a]);
      if (share < 1) faces.add(Math.sign(facing) * Math.fround(share));
    });
    return [...faces].reduce((sum, face) => sum + Math.sign(face), 0) !== 0;
  }

  toOwnSpace({ x, y, z }: Readonly<Xyz>, into = new Vec3()): Vec3 {
    const { cosine, sine, blockout } = this;
    const { position, scale } = blockout;
    const east = (x - position[0]) / scale;
    const north = (z - position[2]) / scale;
    return into.set(east * cosine - north * sine, (y - position[1]) / scale, east * sine + north * cosine);
  }

  private searchAlong(from: Readonly<Xyz>, to: Readonly<Xyz>, visit: TriangleVisit, done?: () => boolean) {
    const { ray } = this;
    ray.aim(this.toOwnSpace(from, this.from), this.toOwnSpace(to, this.to));
    this.index.search((boxes, at) => !done?.() && ray.entersBox(boxes, at), visit);
  }
}
