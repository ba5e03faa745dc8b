// The triangles that a GLB's default scene shows, where it shows them.
import { type Accessor, MathUtils, type mat4, Primitive, type vec3, type vec4 } from '@gltf-transform/core';
import { mat4d, vec3d } from 'wgpu-matrix';
import { damaged, decodeAccessors, type GlbFile, type GltfJson, itemOf } from './glb-file.ts';
import { checkTriangleCount } from './triangle-limit.ts';

type NodeJson = GltfJson['nodes'][number];
type Decoded = ReadonlyMap<number, Accessor>;

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;
const INSTANCE_TYPES = { TRANSLATION: 'VEC3', ROTATION: 'VEC4', SCALE: 'VEC3' } as const;

/** A primitive that has triangles. */
interface Surface {
  readonly mode: number;
  readonly positions: number;
  readonly indices?: number;
  readonly triangles: number;
}

interface Mesh {
  readonly surfaces: readonly Surface[];
  readonly triangles: number;
}

interface Placed {
  readonly mesh: Mesh;
  readonly matrix: Float64Array;
  /** The accessors that move, turn and scale each copy, for a node that is drawn many times. */
  readonly instancing: Partial<Record<keyof typeof INSTANCE_TYPES, number>>;
  readonly copies: number;
}

function countOf(json: GltfJson, index: number, type: string): number {
  const accessor = itemOf(json.accessors, index, 'accessor');
  if (accessor.type !== type) throw damaged(`accessor ${index} is ${accessor.type}, and should be ${type}`);
  return accessor.count;
}

function meshOf(json: GltfJson, { primitives }: GltfJson['meshes'][number]): Mesh {
  const surfaces = primitives.flatMap(({ attributes: { POSITION: positions }, indices, mode }) => {
    if (positions === undefined || ![TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].some((it) => it === mode))
      return [];
    const vertices = countOf(json, positions, 'VEC3');
    const corners = indices === undefined ? vertices : countOf(json, indices, 'SCALAR');
    const triangles = mode === TRIANGLES ? Math.floor(corners / 3) : corners - 2;
    return triangles > 0 ? [{ mode, positions, indices, triangles }] : [];
  });
  return { surfaces, triangles: surfaces.reduce((sum, { triangles }) => sum + triangles, 0) };
}

function matrixOf(node: Pick<NodeJson, 'matrix' | 'translation' | 'rotation' | 'scale'>): number[] {
  const { matrix, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = node;
  return (
    matrix ?? MathUtils.compose(translation as vec3, rotation as vec4, scale as vec3, [] as unknown as mat4)
  );
}

function rootsOf({ scene = 0, scenes, nodes }: GltfJson): number[] {
  if (scenes.length > 0) return itemOf(scenes, scene, 'scene').nodes;
  const children = new Set(nodes.flatMap((node) => node.children));
  return [...nodes.keys()].filter((index) => !children.has(index));
}

function placedMeshes(json: GltfJson): Placed[] {
  const meshes = json.meshes.map((mesh) => meshOf(json, mesh));
  const placed: Placed[] = [];
  const seen = new Set<number>();
  const queue = rootsOf(json).map((index) => ({ index, parent: mat4d.identity() as Float64Array }));
  for (const { index, parent } of queue) {
    // glTF's nodes are a tree. A cycle would never end, and shared children would multiply at each level.
    if (seen.has(index)) throw damaged(`node ${index} is in its scene twice`);
    seen.add(index);
    const node = itemOf(json.nodes, index, 'node');
    const matrix = mat4d.multiply(parent, matrixOf(node));
    for (const child of node.children) queue.push({ index: child, parent: matrix });
    if (node.mesh === undefined) continue;
    const instancing = node.extensions?.EXT_mesh_gpu_instancing?.attributes ?? {};
    const counts = Object.entries(instancing).map(([key, accessor]) =>
      countOf(json, accessor, INSTANCE_TYPES[key as keyof typeof INSTANCE_TYPES]),
    );
    const [mesh, copies] = [itemOf(meshes, node.mesh, 'mesh'), counts.length > 0 ? Math.min(...counts) : 1];
    if (mesh.triangles * copies > 0) placed.push({ mesh, matrix, instancing, copies });
  }
  return placed;
}

function* matricesOf({ matrix, instancing, copies }: Placed, decoded: Decoded): Generator<Float64Array> {
  for (let copy = 0; copy < copies; copy++) {
    const [translation, rotation, scale] = [
      instancing.TRANSLATION,
      instancing.ROTATION,
      instancing.SCALE,
    ].map((index) =>
      index === undefined ? undefined : decoded.get(index)?.getElement(copy, [] as number[]),
    );
    yield mat4d.multiply(matrix, matrixOf({ translation, rotation, scale }));
  }
}

/** Which of a primitive's corners make that triangle, anticlockwise. */
function cornersOf(mode: number, triangle: number): number[] {
  if (mode === TRIANGLES) return [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
  if (mode === TRIANGLE_FAN) return [0, triangle + 1, triangle + 2];
  return [triangle, triangle + 1 + (triangle % 2), triangle + 2 - (triangle % 2)];
}

function addSurface(
  loose: Float64Array,
  at: number,
  surface: Surface,
  matrix: Float64Array,
  decoded: Decoded,
): void {
  const positions = decoded.get(surface.positions) as Accessor;
  const indices = surface.indices === undefined ? undefined : decoded.get(surface.indices)?.getArray();
  const vertices = positions.getCount();
  const mirrored = mat4d.determinant(matrix) < 0;
  const point = [0, 0, 0];
  for (let triangle = 0, filled = at; triangle < surface.triangles; triangle++) {
    const corners = cornersOf(surface.mode, triangle);
    for (const corner of mirrored ? corners.reverse() : corners) {
      const vertex = indices ? indices[corner] : corner;
      if (!(vertex >= 0 && vertex < vertices))
        throw damaged(`a triangle names vertex ${vertex} of ${vertices}`);
      vec3d.transformMat4(positions.getElement(vertex, point), matrix, point);
      for (const value of point) loose[filled++] = value;
    }
  }
}

/** Nine numbers a triangle, anticlockwise. They are counted before any list is decoded. */
export async function looseTrianglesOfScene(file: GlbFile): Promise<Float64Array> {
  const placed = placedMeshes(file.json);
  const count = placed.reduce((sum, { mesh, copies }) => sum + mesh.triangles * copies, 0);
  checkTriangleCount(count);
  const wanted = placed.flatMap(({ mesh, instancing }) => [
    ...mesh.surfaces.flatMap(({ positions, indices }) => [positions, indices ?? positions]),
    ...Object.values(instancing),
  ]);
  const decoded = await decodeAccessors(file, new Set(wanted));
  const loose = new Float64Array(9 * count);
  let at = 0;
  for (const node of placed) {
    for (const matrix of matricesOf(node, decoded)) {
      for (const surface of node.mesh.surfaces) {
        addSurface(loose, at, surface, matrix, decoded);
        at += 9 * surface.triangles;
      }
    }
  }
  return loose;
}
