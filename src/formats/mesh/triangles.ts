import { NO_VERTEX, type Share, type WeldedMesh } from './welded-mesh.ts';

/** Indexed triangles, as a graphics library takes them. */
export interface Triangles {
  /** Three numbers a vertex, as are `normals`. */
  readonly positions: Float32Array<ArrayBuffer>;
  readonly normals: Float32Array<ArrayBuffer>;
  /** Two a vertex: 0 to 1 across the floor from the left or up a wall, and units along the route. */
  readonly uvs: Float32Array<ArrayBuffer>;
  /** Three a triangle. */
  readonly indices: Uint32Array<ArrayBuffer>;
}

/**
 * Right-handed, as the welded mesh is.
 * @internal
 */
export function trianglesOf({ positions, normals, vertices }: WeldedMesh, share: Share): Triangles {
  const { firstVertex, vertexCount, faces } = share;
  const gathered = (list: readonly number[], indices: readonly number[]) =>
    new Float32Array(3 * vertexCount).map(
      (_, at) => list[3 * indices[firstVertex + Math.floor(at / 3)] + (at % 3)],
    );
  const corners: number[] = [];
  for (let at = 0; at < faces.length; at += 4) {
    corners.push(faces[at], faces[at + 1], faces[at + 2]);
    if (faces[at + 3] !== NO_VERTEX) corners.push(faces[at], faces[at + 2], faces[at + 3]);
  }
  return {
    positions: gathered(positions, vertices.position),
    normals: gathered(normals, vertices.normal),
    uvs: new Float32Array(vertices.uv.slice(2 * firstVertex, 2 * (firstVertex + vertexCount))),
    indices: new Uint32Array(corners).map((vertex) => vertex - firstVertex),
  };
}
