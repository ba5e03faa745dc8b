// A mesh's triangles by where they lie, in its own space, so that moving a blockout costs nothing.
import type { Vec3 } from 'cannon-es';
import type { Triangles } from '../../layout/key-kinds.ts';
import { type BoxTest, BoxTree } from '../../math/box-tree.ts';
import { Ray } from '../../math/ray.ts';

/** Triangles in a leaf of the tree. */
const CLUSTER = 8;
/** Bits of each axis in a triangle's place in the order. */
const BITS = 10;
/** Above any triangle's number, which rides in the low digits of its place. */
const NUMBERS = 2 ** 22;

/** The box round some vertices, at `boxes[at…]`. */
function writeBox(positions: Float64Array, corners: Uint32Array, boxes: Float64Array, at: number): void {
  boxes.fill(Infinity, at, at + 3).fill(-Infinity, at + 3, at + 6);
  for (const corner of corners) {
    for (let axis = 0; axis < 3; axis++) {
      boxes[at + axis] = Math.min(boxes[at + axis], positions[corner + axis]);
      boxes[at + 3 + axis] = Math.max(boxes[at + 3 + axis], positions[corner + axis]);
    }
  }
}

/** The tree pairs neighbours, and Morton's order makes neighbours of triangles that lie together. */
function inMortonOrder(positions: Float64Array, corners: Uint32Array, box: Float64Array): Uint32Array {
  const cell = Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]) / (2 ** BITS - 1);
  const places = new Float64Array(corners.length / 3).map((_, triangle) => {
    let place = 0;
    for (let axis = 0, at = 3 * triangle; axis < 3; axis++) {
      const sum =
        positions[corners[at] + axis] + positions[corners[at + 1] + axis] + positions[corners[at + 2] + axis];
      const step = (sum / 3 - box[axis]) / cell;
      for (let bit = 0; bit < BITS; bit++) place |= ((step >> bit) & 1) << (3 * bit + axis);
    }
    return place * NUMBERS + triangle;
  });
  places.sort();
  return corners.map((_, at) => corners[3 * (places[Math.floor(at / 3)] % NUMBERS) + (at % 3)]);
}

export class MeshIndex {
  /** Lowest x, y and z, then highest. */
  readonly box = new Float64Array(6);
  private readonly positions: Float64Array;
  /** Where each triangle's three vertices start in `positions`. */
  private readonly corners: Uint32Array;
  /** Holds where each cluster starts in `corners`. */
  private readonly tree = new BoxTree<number>();
  private readonly ray = new Ray();
  private nearest = 1;

  constructor({ positions, indices }: Triangles) {
    this.positions = Float64Array.from(positions);
    const corners = indices.map((index) => 3 * index);
    writeBox(this.positions, corners, this.box, 0);
    this.corners = inMortonOrder(this.positions, corners, this.box);
    const size = 3 * CLUSTER;
    const clusters = Array.from({ length: Math.ceil(corners.length / size) }, (_, index) => index * size);
    this.tree.load(clusters, (first, boxes, at) =>
      writeBox(this.positions, this.corners.subarray(first, first + size), boxes, at),
    );
  }

  /** The share of the way at which a line first meets a triangle; 1 if it meets none. */
  firstMeeting(from: Vec3, to: Vec3): number {
    this.ray.aim(from, to);
    this.nearest = 1;
    this.tree.search(this.entersBox, this.tryCluster);
    return this.nearest;
  }

  private readonly entersBox: BoxTest = (boxes, at) => this.ray.entersBox(boxes, at);

  private readonly tryCluster = (first: number): void => {
    const { ray, positions, corners } = this;
    for (let at = first, end = Math.min(first + 3 * CLUSTER, corners.length); at < end; at += 3)
      this.nearest = Math.min(
        this.nearest,
        ray.meeting(positions, corners[at], corners[at + 1], corners[at + 2]),
      );
  };
}
