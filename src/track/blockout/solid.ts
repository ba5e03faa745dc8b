// A blockout where it is placed, for lines to meet.
import { Vec3 } from 'cannon-es';
import type { Triangles } from '../../layout/key-kinds.ts';
import type { Blockout } from '../../layout/layout.ts';
import { cos, sin } from '../../math/repeatable.ts';
import { DEGREE } from '../../math/scalar.ts';
import { MeshIndex } from './mesh-index.ts';

interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

const indexes = new WeakMap<Triangles, MeshIndex>();

function indexOf(mesh: Triangles): MeshIndex {
  if (!indexes.has(mesh)) indexes.set(mesh, new MeshIndex(mesh));
  return indexes.get(mesh) as MeshIndex;
}

export class Solid {
  /** The heights between which it lies. */
  readonly bottom: number;
  readonly top: number;
  private readonly index: MeshIndex;
  private readonly cosine: number;
  private readonly sine: number;
  private readonly from = new Vec3();
  private readonly to = new Vec3();

  /** Cheap, except for the first of each mesh. */
  constructor(readonly blockout: Blockout) {
    const { mesh, position, turn, scale } = blockout;
    this.index = indexOf(mesh);
    [this.cosine, this.sine] = [cos(turn * DEGREE), sin(turn * DEGREE)];
    [this.bottom, this.top] = [1, 4].map((at) => position[1] + scale * this.index.box[at]);
  }

  /** The share of the way at which a line first meets it, from either side; 1 if it does not. */
  firstMeeting(from: Point, to: Point): number {
    return this.index.firstMeeting(this.toOwnSpace(from, this.from), this.toOwnSpace(to, this.to));
  }

  /** The height of its first surface straight down from a place, by default from above it all. */
  heightUnder(x: number, z: number, y = this.top + 1): number | undefined {
    const lowest = this.bottom - 1;
    const share = y > lowest ? this.firstMeeting({ x, y, z }, { x, y: lowest, z }) : 1;
    return share < 1 ? y + share * (lowest - y) : undefined;
  }

  private toOwnSpace({ x, y, z }: Point, into: Vec3): Vec3 {
    const { cosine, sine, blockout } = this;
    const { position, scale } = blockout;
    const east = (x - position[0]) / scale;
    const north = (z - position[2]) / scale;
    return into.set(east * cosine - north * sine, (y - position[1]) / scale, east * sine + north * cosine);
  }
}
