// The floor or the walls as one welded mesh, in the right-handed space of OBJ and glTF. Its lists are flat,
// since a large track has millions of vertices.
import type { Route } from '../../layout/layout.ts';
import type { Triple, Vec3 } from '../../math/vector.ts';
import { floorIsDrawn } from '../../track/rings/rings.ts';
import type { Track } from '../../track/track.ts';
import { type Corner, normalOf, type Part, type Tile, tilesOf } from './tiles.ts';

/** Positions are rounded to this many steps a unit, and those that then agree are one. */
const WELD_STEPS = 1e5;

/** Mirroring turns a face over, so the corners are reversed. The diagonal stays where the game has it. */
const MIRRORED_ORDER = [0, 3, 2, 1];

export const NO_VERTEX = -1;

/** Negates X, as Unity's own importers do, so that the track arrives there as it left. */
export function toRightHanded(vector: Vec3): Triple {
  return [0 - vector[0], vector[1], vector[2]];
}

/** A share of the mesh, such as a route's. It has vertices of its own, which may share positions with another's. */
export interface Share {
  readonly firstVertex: number;
  readonly vertexCount: number;
  /** Four vertices a face, anticlockwise from the side that is driven. A triangle's fourth is NO_VERTEX. */
  readonly faces: readonly number[];
}

export class WeldedMesh {
  /** Three numbers each. */
  readonly positions: number[] = [];
  readonly normals: number[] = [];
  /** A vertex is an index into `positions`, one into `normals`, and two texture coordinates. */
  readonly vertices = { position: [] as number[], normal: [] as number[], uv: [] as number[] };
  private readonly positionByHash = new Map<number, number>();
  /** Two a position: a left and a right wall that meet, at the nose of a fork, keep their own normals. */
  private readonly latestVertex: number[] = [];
  private firstVertex = 0;

  constructor(private readonly part: Part) {}

  add(tiles: Iterable<Tile>): Share {
    const firstVertex = this.vertices.position.length;
    const faces: number[] = [];
    this.firstVertex = firstVertex;
    for (const tile of tiles) {
      if (this.part === 'wall' || floorIsDrawn(tile.span, tile.section)) this.addFace(tile, faces);
    }
    return { firstVertex, vertexCount: this.vertices.position.length - firstVertex, faces };
  }

  /** Makes the normals units, once every share is in. */
  finish(): void {
    const { normals } = this;
    for (let at = 0; at < normals.length; at += 3) {
      const [x, y, z] = [normals[at], normals[at + 1], normals[at + 2]];
      const length = Math.sqrt(x * x + y * y + z * z);
      // Where the track folds, the tiles round a vertex can cancel out.
      const unit = length > 1e-3 ? [x / length, y / length, z / length] : [0, 1, 0];
      for (let axis = 0; axis < 3; axis++) normals[at + axis] = unit[axis];
    }
  }

  private addFace(tile: Tile, faces: number[]): void {
    const positions = tile.corners.map(({ position }) => this.weld(position));
    const distinct = MIRRORED_ORDER.filter((corner) => positions.indexOf(positions[corner]) === corner);
    if (distinct.length < 3) return;
    const normal = toRightHanded(normalOf(tile));
    const facing = Number(this.part === 'wall' && tile.side === 'left');
    for (const corner of distinct) {
      const vertex = this.vertexAt(positions[corner], facing, tile.corners[corner]);
      for (let axis = 0; axis < 3; axis++)
        this.normals[3 * this.vertices.normal[vertex] + axis] += normal[axis];
      faces.push(vertex);
    }
    if (distinct.length === 3) faces.push(NO_VERTEX);
  }

  private weld(point: Triple): number {
    const { positions } = this;
    const [x, y, z] = toRightHanded(point).map((value) => Math.round(value * WELD_STEPS));
    const hash = (Math.imul(x, 73_856_093) ^ Math.imul(y, 19_349_663) ^ Math.imul(z, 83_492_791)) >> 2;
    const rounded = [x / WELD_STEPS + 0, y / WELD_STEPS + 0, z / WELD_STEPS + 0];
    // A hash that another position has taken moves on to the next.
    for (let slot = hash; ; slot++) {
      const index = this.positionByHash.get(slot);
      if (index === undefined) {
        this.positionByHash.set(slot, positions.length / 3);
        this.latestVertex.push(NO_VERTEX, NO_VERTEX);
        return positions.push(...rounded) / 3 - 1;
      }
      if (rounded.every((value, axis) => value === positions[3 * index + axis])) return index;
    }
  }

  /** Where the texture has a seam, two vertices share a position and a normal. */
  private vertexAt(position: number, facing: number, { u, v }: Corner): number {
    const { vertices } = this;
    const latest = this.latestVertex[2 * position + facing];
    if (latest >= this.firstVertex && vertices.uv[2 * latest] === u && vertices.uv[2 * latest + 1] === v)
      return latest;
    vertices.normal.push(latest === NO_VERTEX ? this.normals.push(0, 0, 0) / 3 - 1 : vertices.normal[latest]);
    vertices.uv.push(u, v);
    this.latestVertex[2 * position + facing] = vertices.position.length;
    return vertices.position.push(position) - 1;
  }
}

/** With a share for each route that has any faces, in order. */
export function weldedByRoute(
  track: Track,
  part: Part,
): { mesh: WeldedMesh; shares: (Share & { route: Route })[] } {
  const mesh = new WeldedMesh(part);
  const shares = track.layout.routes.map((route) => ({
    route,
    ...mesh.add(tilesOf(track.spansOf(route.id), part)),
  }));
  mesh.finish();
  return { mesh, shares: shares.filter(({ faces }) => faces.length > 0) };
}
