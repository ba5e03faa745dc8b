// A mesh's triangles in square tiles, so that those out of sight need not be drawn. Each also has a coarse version: a
// software adapter spends its time on triangles, and gains little from drawing fewer pixels.
import type { Triangles } from '../../layout/key-kinds.ts';
import { boxOf, boxRound } from '../../track/blockout/extent.ts';

const TILES_ACROSS = 8;
/** In the coarse version, the vertices in each cell of a grid this fine are one. */
const CELLS_ACROSS = 100;
/** A tile with fewer indices is cheap as it is. */
const FEWEST_COARSENED = 1500;
const SHARED = -1;

/** Some of the indices. */
export interface Run {
  readonly first: number;
  readonly count: number;
}

export interface Tile {
  readonly fine: Run;
  readonly coarse: Run;
  /** Round its triangles, which may reach out of its square. */
  readonly box: readonly number[];
}

export interface Tiled {
  readonly indices: Uint32Array<ArrayBuffer>;
  readonly tiles: readonly Tile[];
  /** The side of a coarse cell, in the mesh's units. */
  readonly cell: number;
}

/** Each tile's indices. */
function squaresOf(mesh: Triangles): number[][] {
  const { positions, indices } = mesh;
  const box = boxOf(mesh);
  const stepOf = (vertex: number, axis: number) => {
    const share = (positions[3 * vertex + axis] - box[axis]) / (box[axis + 3] - box[axis]) || 0;
    return Math.min(Math.floor(TILES_ACROSS * share), TILES_ACROSS - 1);
  };
  const squares = Array.from({ length: TILES_ACROSS ** 2 }, (): number[] => []);
  for (let at = 0; at < indices.length; at += 3) {
    const first = indices[at];
    squares[stepOf(first, 0) * TILES_ACROSS + stepOf(first, 2)].push(first, indices[at + 1], indices[at + 2]);
  }
  return squares.filter(({ length }) => length > 0);
}

/** For each vertex, the one that stands for its cell. Those where tiles meet stay, so that no crack opens there. */
function standInsOf(mesh: Triangles, squares: readonly number[][], cell: number): Uint32Array {
  const { positions } = mesh;
  const box = boxOf(mesh);
  const owners = new Int8Array(positions.length / 3);
  for (const [index, corners] of squares.entries())
    for (const vertex of corners)
      owners[vertex] = owners[vertex] === 0 || owners[vertex] === index + 1 ? index + 1 : SHARED;
  const firstIn = new Map<number, number>();
  return Uint32Array.from(owners, (owner, vertex) => {
    if (owner <= 0) return vertex;
    let key = 0;
    for (let axis = 0; axis < 3; axis++)
      key = key * (CELLS_ACROSS + 1) + Math.floor((positions[3 * vertex + axis] - box[axis]) / cell);
    if (!firstIn.has(key)) firstIn.set(key, vertex);
    return firstIn.get(key) as number;
  });
}

function coarsened(corners: readonly number[], standIns: Uint32Array): number[] {
  const kept: number[] = [];
  for (let at = 0; at < corners.length; at += 3) {
    const [a, b, c] = [standIns[corners[at]], standIns[corners[at + 1]], standIns[corners[at + 2]]];
    if (a !== b && b !== c && c !== a) kept.push(a, b, c);
  }
  return kept;
}

export function inTiles(mesh: Triangles): Tiled {
  const box = boxOf(mesh);
  const cell = Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]) / CELLS_ACROSS;
  const squares = squaresOf(mesh);
  const standIns = standInsOf(mesh, squares, cell);
  const indices = new Uint32Array(2 * mesh.indices.length);
  let used = 0;
  const add = (corners: readonly number[]): Run => {
    indices.set(corners, used);
    used += corners.length;
    return { first: used - corners.length, count: corners.length };
  };
  const tiles = squares.map((corners) => {
    const fine = add(corners);
    return {
      fine,
      coarse: corners.length < FEWEST_COARSENED ? fine : add(coarsened(corners, standIns)),
      box: boxRound(corners.length, (at, axis) => mesh.positions[3 * corners[at] + axis]),
    };
  });
  return { indices: indices.subarray(0, used), tiles, cell };
}
