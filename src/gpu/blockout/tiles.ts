// A mesh's triangles in square tiles, so that those out of sight need not be drawn.
import type { Triangles } from '../../layout/key-kinds.ts';
import { boxOf, boxRound } from '../../track/blockout/extent.ts';

const TILES_ACROSS = 8;

export interface Tile {
  /** Its part of the indices. */
  readonly first: number;
  readonly count: number;
  /** Round its triangles, which may reach out of its square. */
  readonly box: readonly number[];
}

/** The mesh's indices again, tile by tile. */
export function inTiles(mesh: Triangles): { indices: Uint32Array<ArrayBuffer>; tiles: Tile[] } {
  const { positions } = mesh;
  const box = boxOf(mesh);
  const stepOf = (vertex: number, axis: number) =>
    Math.floor((TILES_ACROSS * (positions[3 * vertex + axis] - box[axis])) / (box[axis + 3] - box[axis])) ||
    0;
  const squares = Array.from({ length: (TILES_ACROSS + 1) ** 2 }, (): number[] => []);
  for (let at = 0; at < mesh.indices.length; at += 3) {
    const [a, b, c] = [mesh.indices[at], mesh.indices[at + 1], mesh.indices[at + 2]];
    squares[stepOf(a, 0) * (TILES_ACROSS + 1) + stepOf(a, 2)].push(a, b, c);
  }
  const indices = new Uint32Array(mesh.indices.length);
  const tiles: Tile[] = [];
  let first = 0;
  for (const corners of squares.filter(({ length }) => length > 0)) {
    const count = corners.length;
    indices.set(corners, first);
    tiles.push({ first, count, box: boxRound(count, (at, axis) => positions[3 * corners[at] + axis]) });
    first += count;
  }
  return { indices, tiles };
}
