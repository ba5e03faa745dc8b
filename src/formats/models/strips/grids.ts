// Finds the grids of quads in a patch, by growing each from one row across it.
import { vec3d } from 'wgpu-matrix';
import { Neighbours, onward } from './neighbours.ts';
import { areaOf, type Face, type Vertex } from './patches.ts';

/** From one edge to the other. Round a solid, it ends with the vertex that it starts with. */
export type Row = readonly Vertex[];

export interface Grid {
  readonly name: string;
  /** Two or more. In a closed grid the last is the first again. */
  readonly rows: readonly Row[];
  readonly area: number;
}

/** Quads across a strip. */
const WIDEST = 128;
/** A patch is given up after this many faces that are in no strip, so that a terrain takes no time. */
const MOST_MISSES = 40;
/** Where a strip is one quad wide and has several rows, it may be this much wider than it is long. */
const STUBBIEST = 3;

/** Quads side by side, with the edges between them. */
interface Band {
  readonly faces: Face[];
  /** One more than the faces. */
  readonly edges: (readonly [Vertex, Vertex])[];
}

/** Endless if it was not followed to its end. */
function lengthOf({ faces, edges }: Band): number {
  if (faces.length > WIDEST) return Number.POSITIVE_INFINITY;
  const step = (at: number, side: number) =>
    vec3d.distance(edges[at][side].position, edges[at + 1][side].position);
  return faces.reduce((sum, _, at) => sum + (step(at, 0) + step(at, 1)) / 2, 0);
}

/** Its length counts, and not its number of quads: a short strip may have more of them across it than along. */
function liesAcross(band: Band, other: Band): boolean {
  const lead = (a: Band, b: Band) => (a.faces.length === 1 && b.faces.length >= STUBBIEST ? STUBBIEST : 1);
  return lengthOf(band) * lead(other, band) <= lengthOf(other) * lead(band, other);
}

class GridFinder {
  private readonly taken = new Set<Face>();

  constructor(
    private readonly neighbours: Neighbours,
    private readonly vRunsAlong: boolean,
  ) {}

  from(seeds: readonly Face[]): Grid[] {
    const grids: Grid[] = [];
    let misses = 0;
    for (const face of seeds) {
      if (face.vertices.length !== 4 || this.taken.has(face)) continue;
      const grid = this.gridAround(face);
      if (grid) grids.push(grid);
      else if (++misses > MOST_MISSES) break;
    }
    return grids;
  }

  /** Where more than two faces meet at an edge, a strip keeps to its own object. */
  private beyond(a: Vertex, b: Vertex, name: string, passed: readonly Face[] = []): Face | undefined {
    const free = this.neighbours
      .along(a, b)
      .filter((face) => !this.taken.has(face) && !passed.includes(face));
    return free.find((face) => face.name === name) ?? free[0];
  }

  /** The band that crosses the seed's edge of that number and the opposite one. */
  private bandThrough(seed: Face, edge: number, admits: (face: Face) => boolean = () => true): Band {
    const [a, b, c, d] = [0, 1, 2, 3].map((at) => seed.vertices[(edge + at) % 4]);
    const band: Band = {
      faces: [seed],
      edges: [
        [a, b],
        [d, c],
      ],
    };
    for (let end = 0; end < 2; end++) {
      while (band.faces.length <= WIDEST) {
        const [near, far] = band.edges[band.faces.length];
        const face = this.beyond(near, far, seed.name, band.faces);
        if (face?.vertices.length !== 4 || !admits(face)) break;
        band.faces.push(face);
        band.edges.push([onward(face, far, near), onward(face, near, far)]);
      }
      band.faces.reverse();
      band.edges.reverse();
    }
    return band;
  }

  private gridAround(seed: Face): Grid | undefined {
    const [a, b] = seed.vertices;
    const firstIsAcross =
      this.vRunsAlong && a.v >= 0
        ? a.v !== b.v
        : liesAcross(this.bandThrough(seed, 0), this.bandThrough(seed, 1));
    // A kerb or a verge that is an object of its own is no part of the floor.
    const band = this.bandThrough(seed, firstIsAcross ? 0 : 1, ({ name }) => name === seed.name);
    if (band.faces.length > WIDEST) return undefined;
    const { faces } = band;
    for (const face of faces) this.taken.add(face);
    const [ahead, behind] = [0, 1].map((side) => {
      const rows: Row[] = [];
      for (
        let row: Row | undefined = band.edges.map((edge) => edge[side]);
        row;
        row = this.rowAfter(row, seed.name, faces)
      )
        rows.push(row);
      return rows;
    });
    // One row round a solid is a box, or began on a slab's end: its faces are left for a better seed.
    if (ahead.length + behind.length === 2 && ahead[0][0] === ahead[0].at(-1)) {
      for (const face of faces) this.taken.delete(face);
      return undefined;
    }
    return { name: seed.name, rows: [...behind.reverse(), ...ahead], area: areaOf(faces) };
  }

  /** Takes the faces beyond a row, if there is one for each of its edges and they lie side by side. */
  private rowAfter(row: Row, name: string, taken: Face[]): Row | undefined {
    const [next, faces]: [Vertex[], Face[]] = [[], []];
    for (let at = 0; at < row.length - 1; at++) {
      const [a, b] = [row[at], row[at + 1]];
      const face = this.beyond(a, b, name, faces);
      if (!face) return undefined;
      const far = [onward(face, b, a), onward(face, a, b)];
      // On the inside of a tight corner an edge stands still, and the quad is a triangle.
      if (far[0] === far[1]) {
        const pivotsOnFirst = row.length > 2 ? at === 0 : this.beyond(a, far[0], name, [face]);
        if (pivotsOnFirst) far[0] = a;
        else far[1] = b;
      }
      if (at > 0 && next[at] !== far[0]) return undefined;
      [next[at], next[at + 1]] = far;
      faces.push(face);
    }
    for (const face of faces) this.taken.add(face);
    taken.push(...faces);
    return next;
  }
}

/** `vRunsAlong` is for our own exports, in which no length need decide which way a strip runs. */
export function gridsIn(quads: readonly Face[], vRunsAlong: boolean): Grid[] {
  return new GridFinder(new Neighbours(quads), vRunsAlong).from(quads);
}
