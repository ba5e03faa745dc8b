import { createBlockout } from '../../../src/layout/create.ts';
import { turnAbout } from '../../../src/math/vector.ts';
import { terrain } from '../../support/terrain.js';

/** Each box is its lowest corner and its highest. */
export const boxes = (...corners) =>
  terrain({ triangles: 0, boxes: corners.map(([min, max]) => ({ min, max })) });

/** Each quad is four corners. */
export const sheets = (...quads) => ({
  positions: new Float32Array(quads.flat(2)),
  indices: new Uint32Array(quads.flatMap((_, quad) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * quad + corner))),
});

export const ground = (height, triangles = 800, size = 800) => terrain({ triangles, size, height });

export function merged(...meshes) {
  const [positions, indices] = [[], []];
  for (const mesh of meshes) {
    for (const index of mesh.indices) indices.push(index + positions.length / 3);
    for (const value of mesh.positions) positions.push(value);
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}

export const wound = ({ positions, indices }) => ({ positions, indices: indices.toReversed() });

export const among = (layout, mesh, placing) => ({ ...layout, blockout: createBlockout(mesh, placing) });

/** A point of the mesh, where the blockout puts it. */
export function placed({ position, turn, scale }, point) {
  return turnAbout(point, [0, 1, 0], (turn * Math.PI) / 180).map(
    (value, axis) => position[axis] + scale * value,
  );
}
