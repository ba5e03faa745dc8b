// A mesh's triangles by where they lie, in its own space, so that moving a blockout costs nothing.
import type { Triangles } from '../../layout/key-kinds.ts';
import { type BoxTest, BoxTree } from '../../math/box-tree.ts';

/** Triangles in a leaf of the tree. */
const CLUSTER = 4;

/** A triangle, as where its three vertices start in `positions`. */
export type TriangleVisit = (positions: Float64Array, a: number, b: number, c: number) => void;

/** The box round the points that start at `starts[from…to]`, at `boxes[at…]`. */
function writeBox(
  points: Float64Array,
  starts: ArrayLike<number>,
  from: number,
  to: number,
  boxes: Float64Array,
  at = 0,
): void {
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = from; i < to; i++) {
      const value = points[starts[i] + axis];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    boxes[at + axis] = low;
    boxes[at + 3 + axis] = high;
  }
}

/** Hoare's selection: no point before `split` is then further along the axis than any from there on. */
function part(
  points: Float64Array,
  order: Uint32Array,
  from: number,
  to: number,
  split: number,
  axis: number,
) {
  for (let low = from, high = to - 1; low < high; ) {
    const pivot = points[order[(low + high) >> 1] + axis];
    let i = low;
    let j = high;
    while (i <= j) {
      while (points[order[i] + axis] < pivot) i++;
      while (points[order[j] + axis] > pivot) j--;
      if (i > j) break;
      const moved = order[i];
      order[i++] = order[j];
      order[j--] = moved;
    }
    if (j < split) low = i;
    if (i > split) high = j;
  }
}

/** The tree pairs neighbours, so each power of two of clusters is split from the rest across their longest side. */
function inTreeOrder(positions: Float64Array, corners: Uint32Array): Uint32Array {
  const middles = new Float64Array(corners.length);
  for (let at = 0; at < corners.length; at++)
    for (let axis = 0; axis < 3; axis++) middles[at - (at % 3) + axis] += positions[corners[at] + axis];
  const order = new Uint32Array(corners.length / 3).map((_, triangle) => 3 * triangle);
  const box = new Float64Array(6);
  const divide = (from: number, to: number): void => {
    if (to - from <= CLUSTER) return;
    writeBox(middles, order, from, to, box);
    let longest = 0;
    for (let axis = 1; axis < 3; axis++)
      if (box[axis + 3] - box[axis] > box[longest + 3] - box[longest]) longest = axis;
    const split = from + (1 << (31 - Math.clz32(to - from - 1)));
    part(middles, order, from, to, split, longest);
    divide(from, split);
    divide(split, to);
  };
  divide(0, order.length);
  return corners.map((_, at) => corners[order[Math.floor(at / 3)] + (at % 3)]);
}

export class MeshIndex {
  /** Lowest x, y and z, then highest. */
  readonly box = new Float64Array(6);
  private readonly positions: Float64Array;
  /** Where each triangle's three vertices start in `positions`. */
  private readonly corners: Uint32Array;
  /** Holds where each cluster starts in `corners`. */
  private readonly tree = new BoxTree<number>();

  constructor(mesh: Triangles) {
    const positions = Float64Array.from(mesh.positions);
    const corners = inTreeOrder(
      positions,
      mesh.indices.map((index) => 3 * index),
    );
    [this.positions, this.corners] = [positions, corners];
    writeBox(positions, corners, 0, corners.length, this.box);
    const size = 3 * CLUSTER;
    const clusters = Array.from({ length: Math.ceil(corners.length / size) }, (_, index) => index * size);
    this.tree.load(clusters, (first, boxes, at) =>
      writeBox(positions, corners, first, Math.min(first + size, corners.length), boxes, at),
    );
  }

  /** Visits the triangles in the boxes that pass `test`. */
  search(test: BoxTest, visit: TriangleVisit): void {
    const { positions, corners } = this;
    this.tree.search(test, (first) => {
      for (let at = first, end = Math.min(first + 3 * CLUSTER, corners.length); at < end; at += 3)
        visit(positions, corners[at], corners[at + 1], corners[at + 2]);
    });
  }
}
