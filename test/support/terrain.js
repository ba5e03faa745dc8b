// Hilly terrain with buildings, in Hoverline's axes, and the files that a modelling program would save of it.
import { Document, WebIO } from '@gltf-transform/core';

export const hills = (x, z) => 8 * Math.sin(x / 45) * Math.cos(z / 60) + 3 * Math.sin((x + 2 * z) / 35);

/** Each side's corners, as bits for high x, y and z, in the order that faces outward. */
const BOX_SIDES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

/**
 * `Triangles`: a square of `size` about the origin, of exactly `triangles` triangles (an even number; 0 for no ground),
 * and 12 more for each of `boxes`, which are `{ min: [x, y, z], max: [x, y, z] }`.
 */
export function terrain({ triangles = 2_000, size = 400, height = hills, boxes = [] } = {}) {
  const [positions, indices] = [[], []];
  const addQuad = (a, b, c, d) => indices.push(a, b, c, a, c, d);
  const quads = triangles / 2;
  let rows = Math.floor(Math.sqrt(quads));
  while (rows > 1 && quads % rows !== 0) rows--;
  const columns = quads / rows;
  for (let row = 0; quads > 0 && row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [x, z] = [size * (column / columns - 0.5), size * (row / rows - 0.5)];
      const vertex = positions.push(x, height(x, z), z) / 3 - 1;
      if (row > 0 && column > 0) addQuad(vertex, vertex - columns - 1, vertex - columns - 2, vertex - 1);
    }
  }
  for (const { min, max } of boxes) {
    const first = positions.length / 3;
    for (let corner = 0; corner < 8; corner++)
      positions.push(...[0, 1, 2].map((axis) => (corner & (1 << axis) ? max : min)[axis]));
    for (const side of BOX_SIDES) addQuad(...side.map((corner) => first + corner));
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}

/** Right-handed, which turns each triangle over. */
function rightHanded({ positions, indices }, up) {
  const turned = (_, at) => {
    if (up === 'z') return positions[at + [0, 1, -1][at % 3]];
    return at % 3 === 0 ? 0 - positions[at] : positions[at];
  };
  return {
    positions: positions.map(turned),
    indices: indices.map((_, at) => indices[at + [0, 1, -1][at % 3]]),
  };
}

/** An OBJ's bytes, which `readBlockout` reads as the same triangles. */
export function objOf(mesh, { up = 'y' } = {}) {
  const { positions, indices } = rightHanded(mesh, up);
  const lines = ['o Terrain'];
  for (let at = 0; at < positions.length; at += 3)
    lines.push(`v ${[0, 1, 2].map((axis) => Number(positions[at + axis].toPrecision(9))).join(' ')}`);
  for (let at = 0; at < indices.length; at += 3)
    lines.push(`f ${indices[at] + 1} ${indices[at + 1] + 1} ${indices[at + 2] + 1}`);
  return new TextEncoder().encode(`${lines.join('\n')}\n`);
}

/** A promise of a GLB's bytes, which `readBlockout` reads as the same triangles. */
export function glbOf(mesh) {
  const { positions, indices } = rightHanded(mesh, 'y');
  const gltf = new Document();
  const buffer = gltf.createBuffer();
  const primitive = gltf
    .createPrimitive()
    .setAttribute('POSITION', gltf.createAccessor('', buffer).setType('VEC3').setArray(positions))
    .setIndices(gltf.createAccessor('', buffer).setArray(indices));
  gltf.createScene().addChild(gltf.createNode('Terrain').setMesh(gltf.createMesh().addPrimitive(primitive)));
  return new WebIO().writeBinary(gltf);
}
