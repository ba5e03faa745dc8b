// Where a blockout lies. This needs no index of its triangles, so the page can frame one at once.

import type { Blockout } from '../../layout/layout.ts';
import { onceForEachMesh } from '../../layout/triangles.ts';
import { cos, sin } from '../../math/repeatable.ts';
import { DEGREE } from '../../math/scalar.ts';
import type { Triple } from '../../math/vector.ts';

/** Round some points: lowest x, y and z, then highest. */
export function boxRound(count: number, coordinate: (point: number, axis: number) => number): number[] {
  const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let point = 0; point < count; point++) {
    for (let axis = 0; axis < 3; axis++) {
      const value = coordinate(point, axis);
      box[axis] = Math.min(box[axis], value);
      box[axis + 3] = Math.max(box[axis + 3], value);
    }
  }
  return count > 0 ? box : box.fill(0);
}

export const boxRoundPoints = (points: readonly Triple[]): number[] =>
  boxRound(points.length, (point, axis) => points[point][axis]);

/** In the mesh's own space. */
export const boxOf = onceForEachMesh(({ positions, indices }): readonly number[] =>
  boxRound(indices.length, (at, axis) => positions[3 * indices[at] + axis]),
);

/** Where a point of the mesh lies in the world. */
export function placed({ position, turn, scale }: Blockout, [x, y, z]: readonly number[]): Triple {
  const [cosine, sine] = [scale * cos(turn * DEGREE), scale * sin(turn * DEGREE)];
  return [position[0] + x * cosine + z * sine, position[1] + y * scale, position[2] + z * cosine - x * sine];
}

/** The corners of a box of the mesh, in the world. The first is one of the lowest. */
export function cornersOf(blockout: Blockout, box = boxOf(blockout.mesh)): Triple[] {
  return Array.from({ length: 8 }, (_, corner) =>
    placed(
      blockout,
      [0, 1, 2].map((axis) => box[axis + 3 * ((corner >> axis) & 1)]),
    ),
  );
}
