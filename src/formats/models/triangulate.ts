import earcut from 'earcut';
import { vec3d } from 'wgpu-matrix';
import { InputError } from '../../layout/input-error.ts';
import { type Triple, triple } from '../../math/vector.ts';
import type { ObjFile } from './obj-file.ts';

/** Cutting a tangled face can take time as the square of its corners. This is the most for a whole file. */
const MOST_CUTTING = 2e8;

/** Square to a polygon, on the side from which it runs anticlockwise, and twice as long as its area. */
export function areaNormal(points: readonly Triple[]): Triple {
  const normal: Triple = [0, 0, 0];
  for (let at = 2; at < points.length; at++)
    vec3d.add(normal, turnAt(points[0], points[at - 1], points[at]), normal);
  return normal;
}

function turnAt([ax, ay, az]: Triple, [bx, by, bz]: Triple, [cx, cy, cz]: Triple): Triple {
  const [ux, uy, uz, vx, vy, vz] = [bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az];
  return [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
}

/** Three of the polygon's corners a triangle, each facing as the polygon does. */
function triangulate(points: readonly Triple[], spent: { cutting: number }): number[] {
  const normal = areaNormal(points);
  const faces = (a: number, b: number, c: number) =>
    vec3d.dot(turnAt(points[a], points[b], points[c]), normal) >= 0;
  const fan = points.slice(2).map((_, at): Triple => [0, at + 1, at + 2]);
  // A fan keeps a twisted quad's diagonal where exporters, and ours, mean it.
  if (fan.every((corners) => faces(...corners))) return fan.flat();
  spent.cutting += points.length ** 2;
  if (spent.cutting > MOST_CUTTING)
    throw new InputError('its concave faces have too many corners; export it again with triangulated faces');
  const sizes = normal.map(Math.abs);
  const flatAxis = sizes.indexOf(Math.max(...sizes));
  const cut = earcut(points.flatMap((point) => point.filter((_, axis) => axis !== flatAxis)));
  for (let at = 0; at < cut.length; at += 3)
    if (!faces(cut[at], cut[at + 1], cut[at + 2])) [cut[at + 1], cut[at + 2]] = [cut[at + 2], cut[at + 1]];
  return cut;
}

/** The file's faces as loose triangles, of nine numbers each. */
export function looseTrianglesOf({ positions, corners, faceStarts }: ObjFile): Float64Array {
  const faceCount = faceStarts.length - 1;
  const loose = new Float64Array(9 * (corners.length - 2 * faceCount));
  const spent = { cutting: 0 };
  let filled = 0;
  for (let face = 0; face < faceCount; face++) {
    const vertices = corners.slice(faceStarts[face], faceStarts[face + 1]);
    const points = vertices.map((vertex) => triple(positions, 3 * vertex));
    for (const corner of points.length === 3 ? [0, 1, 2] : triangulate(points, spent))
      for (const value of points[corner]) loose[filled++] = value;
  }
  return loose.subarray(0, filled);
}
