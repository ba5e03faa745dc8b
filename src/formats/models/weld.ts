import type { Triangles } from '../../layout/key-kinds.ts';

function hasArea(points: Float32Array, at: number): boolean {
  const [ux, uy, uz] = [
    points[at + 3] - points[at],
    points[at + 4] - points[at + 1],
    points[at + 5] - points[at + 2],
  ];
  const [vx, vy, vz] = [
    points[at + 6] - points[at],
    points[at + 7] - points[at + 1],
    points[at + 8] - points[at + 2],
  ];
  return uy * vz !== uz * vy || uz * vx !== ux * vz || ux * vy !== uy * vx;
}

/** Whole coordinates differ only in their high bits, which this brings down. */
function mixed(hash: number, bits: number): number {
  const product = Math.imul(hash ^ bits ^ (bits >>> 16), 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Loose triangles, of nine numbers each and none of them -0, with equal positions shared and those of no area left out. */
export function weld(loose: Float32Array): Triangles {
  const bits = new Uint32Array(loose.buffer, loose.byteOffset, loose.length);
  const positions = new Float32Array(loose.length);
  const indices = new Uint32Array(loose.length / 3);
  // An open hash table of vertices, at most half full: a Map with text keys takes seconds at the limit.
  const slots = new Int32Array(2 * indices.length + 1).fill(-1);
  let [vertexCount, indexCount] = [0, 0];

  const vertexAt = (at: number) => {
    const hash = mixed(mixed(mixed(0, bits[at]), bits[at + 1]), bits[at + 2]) >>> 1;
    for (let slot = hash % slots.length; ; slot = (slot + 1) % slots.length) {
      if (slots[slot] < 0) {
        for (let axis = 0; axis < 3; axis++) positions[3 * vertexCount + axis] = loose[at + axis];
        slots[slot] = vertexCount++;
      }
      const known = 3 * slots[slot];
      if (
        positions[known] === loose[at] &&
        positions[known + 1] === loose[at + 1] &&
        positions[known + 2] === loose[at + 2]
      )
        return slots[slot];
    }
  };

  for (let at = 0; at < loose.length; at += 9) {
    if (!hasArea(loose, at)) continue;
    for (let corner = 0; corner < 9; corner += 3) indices[indexCount++] = vertexAt(at + corner);
  }
  return { positions: positions.slice(0, 3 * vertexCount), indices: indices.slice(0, indexCount) };
}
