// What makes a blockout's mesh sound, and what tells one blockout from another. A mesh is read through only once.
import { type Triangles, valueIn } from './key-kinds.ts';
import { BLOCKOUT_KEYS } from './keys.ts';
import type { Blockout } from './layout.ts';
import { checkAtMost, LIMITS, outOfRange } from './limits.ts';

/** Keeps what `find` makes of each mesh. */
export function onceForEachMesh<Found>(find: (mesh: Triangles) => Found): (mesh: Triangles) => Found {
  const known = new WeakMap<Triangles, Found>();
  return (mesh) => {
    if (!known.has(mesh)) known.set(mesh, find(mesh));
    return known.get(mesh) as Found;
  };
}

export const MESH_FORM = 'a Float32Array of positions and a Uint32Array of indices';

export const isMesh = (mesh: Partial<Triangles> | undefined): boolean =>
  mesh?.positions instanceof Float32Array && mesh.indices instanceof Uint32Array;

const complaintOf = onceForEachMesh(({ positions, indices }) => {
  if (positions.length % 3 || indices.length % 3) return "the blockout's mesh is cut short";
  if (indices.length === 0) return 'the blockout has no triangles';
  checkAtMost('triangles in a blockout', indices.length / 3, LIMITS.triangles);
  checkAtMost('vertices in a blockout', positions.length / 3, LIMITS.vertices);
  const reach = LIMITS.meshCoordinate;
  const far = positions.find((value) => !(Math.abs(value) <= reach)) ?? 0;
  const last = positions.length / 3 - 1;
  return (
    outOfRange("a coordinate of the blockout's mesh", far, [-reach, reach]) ??
    outOfRange("a vertex's number in the blockout's mesh", indices.find((at) => at > last) ?? 0, [0, last])
  );
});

export const complaintAboutMesh = (mesh: Triangles): string | undefined =>
  isMesh(mesh) ? complaintOf(mesh) : `a mesh must be ${MESH_FORM}`;

/** By content, since a mesh that is opened again is another object. */
export const meshHash = onceForEachMesh(({ positions, indices }) => {
  let [first, second] = [positions.length, indices.length];
  for (const words of [new Uint32Array(positions.buffer, positions.byteOffset, positions.length), indices]) {
    for (let at = 0; at < words.length; at++) {
      first = Math.imul(first ^ (first >>> 15) ^ words[at], 0x01000193);
      second = Math.imul(second ^ (second >>> 13) ^ words[at], 0x85ebca6b);
    }
  }
  return `${first >>> 0}-${second >>> 0}`;
});

const HIDING = BLOCKOUT_KEYS.rows.filter(({ changes }) => changes !== 'nothing');

/** The same for blockouts that stand alike, whatever their names and opacities; empty for none. */
export function blockoutKey(blockout: Blockout | undefined): string {
  if (!blockout) return '';
  return HIDING.map((row) => (row.key === 'mesh' ? meshHash(blockout.mesh) : valueIn(blockout, row))).join();
}
