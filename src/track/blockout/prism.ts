// How far a triangle can be swept along a straight line before it meets a blockout.
import { Vec3 } from 'cannon-es';
import { boxesTouch } from '../../math/box-tree.ts';
import { boxRound } from './extent.ts';
import type { Solid } from './solid.ts';

/** In the prism's own terms: its share of each of the base's corners, and of the way along the sweep. */
type Point = readonly number[];

/** The part of a polygon in which one of those terms is not negative. */
function clipped(polygon: readonly Point[], term: number): Point[] {
  return polygon.flatMap((point, i) => {
    const next = polygon[(i + 1) % polygon.length];
    const kept = point[term] < 0 ? [] : [point];
    if (point[term] < 0 === next[term] < 0) return kept;
    const share = point[term] / (point[term] - next[term]);
    return [...kept, point.map((value, at) => (at === term ? 0 : value + share * (next[at] - value)))];
  });
}

const AXES = ['x', 'y', 'z'] as const;

const boxOver = (points: readonly Vec3[]) =>
  boxRound(points.length, (point, axis) => points[point][AXES[axis]]);

/** False only if nothing of the blockout lies among the points. */
export function isAmong(solid: Solid, points: readonly Vec3[]): boolean {
  const box = boxOver(points.map((point) => solid.toOwnSpace(point)));
  let found = false;
  solid.index.search(
    (boxes, at) => !found && boxesTouch(boxes, at, box, 0),
    () => {
      found = true;
    },
  );
  return found;
}

/** The share of `sweep` that is free; 1 if all of it is. Nothing is too thin to be found. */
export function freeSweep(solid: Solid, base: readonly Vec3[], sweep: Vec3): number {
  const corners = [...base, ...base.map((corner) => corner.vadd(sweep))].map((at) => solid.toOwnSpace(at));
  const edges = corners.slice(1, 4).map((corner) => corner.vsub(corners[0]));
  const normals = edges.map((_, i) => edges[(i + 1) % 3].cross(edges[(i + 2) % 3]));
  const volume = edges[0].dot(normals[0]);
  if (volume === 0) return 1;
  const box = boxOver(corners);
  const offset = new Vec3();
  const pointAt = (positions: Float64Array, at: number): Point => {
    offset.set(positions[at], positions[at + 1], positions[at + 2]).vsub(corners[0], offset);
    const [second, third, swept] = normals.map((normal) => normal.dot(offset) / volume);
    return [swept, second, third, 1 - second - third];
  };
  let free = 1;
  solid.index.search(
    (boxes, at) => free > 0 && boxesTouch(boxes, at, box, 0),
    (positions, ...triangle) => {
      let polygon = triangle.map((at) => pointAt(positions, at));
      for (let term = 0; term < 4; term++) polygon = clipped(polygon, term);
      for (const [swept] of polygon) free = Math.min(free, swept);
    },
  );
  return free;
}
