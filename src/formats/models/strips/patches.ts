// An OBJ's faces, as the patches in which they hang together.
import { vec3d } from 'wgpu-matrix';
import { type Triple, triple } from '../../../math/vector.ts';
import type { ObjFile, ObjPart } from '../obj-file.ts';
import { areaNormal } from '../triangulate.ts';

/** One object for all the corners that meet there. */
export interface Vertex {
  readonly position: Triple;
  /** Its number in the file. */
  readonly order: number;
  /** The lowest of its corners' UVs, which at a seam is the strip's start. NaN if it has none. */
  u: number;
  v: number;
  /** Towards the vertex that stands for its patch. */
  joined?: Vertex;
}

export interface Face {
  readonly vertices: readonly Vertex[];
  /** Its part's. */
  readonly name: string;
  readonly area: number;
}

function rootOf(vertex: Vertex): Vertex {
  let root = vertex;
  while (root.joined) {
    root.joined = root.joined.joined ?? root.joined;
    root = root.joined;
  }
  return root;
}

/** Our own routes share places at a junction, and only their UVs keep them apart. */
function vertexFinder(file: ObjFile, places: Int32Array): (corner: number) => Vertex {
  const known = new Map<number | string, Vertex>();
  return (corner) => {
    const order = places[file.corners[corner]];
    const [u = Number.NaN, v = Number.NaN] = [0, 1].map(
      (axis) => file.uvs[2 * file.cornerUvs[corner] + axis],
    );
    const key = file.fromHoverline ? `${order} ${u} ${v}` : order;
    let vertex = known.get(key);
    if (!vertex) {
      vertex = { position: triple(file.positions, 3 * order), order, u, v, joined: undefined };
      known.set(key, vertex);
    } else if (u + v < vertex.u + vertex.v) Object.assign(vertex, { u, v });
    return vertex;
  };
}

/** A strip's vertex has up to eight faces. Looking through all of a hub's would take quadratic time. */
export const MOST_AT_A_VERTEX = 24;

/** Blender 3.4 writes a curve's mesh twice, and if asked for triangles cuts only the second into them. */
function withoutCopies(
  { corners, faceStarts }: ObjFile,
  parts: readonly ObjPart[],
  places: Int32Array,
): ObjPart[] {
  const seen = new Set<string>();
  return parts.filter(({ firstFace, endFace }) => {
    const used = new Set(
      corners.slice(faceStarts[firstFace], faceStarts[endFace]).map((vertex) => places[vertex]),
    );
    const key = Int32Array.from(used).sort().join();
    return !seen.has(key) && seen.add(key);
  });
}

/** A two-sided export has each face both ways round. */
function repeatFinder(): (vertices: readonly Vertex[]) => boolean {
  const seenAt = new Map<Vertex, (readonly Vertex[])[]>();
  return (vertices) => {
    const first = vertices.reduce((a, b) => (b.order < a.order ? b : a));
    const seen = seenAt.get(first) ?? [];
    if (vertices.length <= 4 && seen.some((other) => vertices.every((it) => other.includes(it)))) return true;
    if (seen.length < MOST_AT_A_VERTEX) seenAt.set(first, [...seen, vertices]);
    return false;
  };
}

/** In the file's order. */
export function patchesOf(file: ObjFile, parts: readonly ObjPart[], places: Int32Array): Face[][] {
  const vertexAt = vertexFinder(file, places);
  const isRepeat = repeatFinder();
  const faces: Face[] = [];
  for (const { name, firstFace, endFace } of withoutCopies(file, parts, places)) {
    for (let face = firstFace; face < endFace; face++) {
      const vertices: Vertex[] = [];
      for (let corner = file.faceStarts[face]; corner < file.faceStarts[face + 1]; corner++) {
        const vertex = vertexAt(corner);
        if (vertex !== vertices[0] && vertex !== vertices[vertices.length - 1]) vertices.push(vertex);
      }
      if (vertices.length < 3 || isRepeat(vertices)) continue;
      const root = rootOf(vertices[0]);
      for (const vertex of vertices) if (rootOf(vertex) !== root) rootOf(vertex).joined = root;
      faces.push({
        vertices,
        name,
        area: vec3d.length(areaNormal(vertices.map(({ position }) => position))) / 2,
      });
    }
  }
  const patches = new Map<Vertex, Face[]>();
  for (const face of faces) {
    const root = rootOf(face.vertices[0]);
    if (!patches.get(root)?.push(face)) patches.set(root, [face]);
  }
  return [...patches.values()];
}

export const areaOf = (faces: readonly Face[]): number => faces.reduce((sum, { area }) => sum + area, 0);
