// Which way is up, as far as telling a floor from its walls needs to know.
import { vec3d } from 'wgpu-matrix';
import type { Vec3 } from '../../../math/vector.ts';
import { between, lengthOf, stepOf } from '../../lines/polyline.ts';
import { isRing } from './floor.ts';
import type { Grid, Row } from './grids.ts';

/** A grid whose ends are nearer than this share of its length winds about, and so shows the ground's plane. */
const WINDING = 0.6;
/** Z must speak this many times as strongly as Y, which is the usual. */
const Z_TIMES = 1.5;

/** From edge to edge, or round a solid half of each side, as either half hides the other. */
function spansOf(row: Row): Vec3[] {
  if (!isRing(row)) return [stepOf(row[0].position, row[row.length - 1].position)];
  return row.slice(1).map(({ position }, at) => vec3d.mulScalar(stepOf(row[at].position, position), 0.5));
}

/** A winding strip travels least along the vertical, even if it stands on edge. Any other shows most from above. */
export function upOf(grids: readonly Grid[]): 'y' | 'z' {
  const evidence = { y: 0, z: 0 };
  for (const { rows, area } of grids) {
    const points = rows.map(([{ position }]) => position);
    const length = lengthOf({ points, closed: false });
    const winds = between(points[0], points[points.length - 1]) < WINDING * length;
    for (const [at, row] of rows.slice(1).entries()) {
      const step = stepOf(points[at], points[at + 1]);
      const shown = winds
        ? [vec3d.mulScalar([0, step[2], step[1]], area / length)]
        : spansOf(row).map((span) => vec3d.cross(step, span));
      for (const [, y, z] of shown) {
        evidence.y += Math.abs(y);
        evidence.z += Math.abs(z);
      }
    }
  }
  return evidence.z > Z_TIMES * evidence.y ? 'z' : 'y';
}
