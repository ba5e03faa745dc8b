// The craft's shape: a dart 0.4 wide and 1 long, lofted through a few cross-sections and mirrored.
import { vec3d } from 'wgpu-matrix';
import type { Triple, Vec3 } from '../../math/vector.ts';
import { recordOf } from '../records.ts';
import { Rows } from '../rows.ts';

const CORNER = recordOf('CraftCorner', ['point', 'normal', 'part']);

export const PART = { LIVERY: 0, SHELL: 1, GLASS: 2, METAL: 3, NOZZLE: 4 } as const;
const { LIVERY, SHELL, GLASS, METAL, NOZZLE } = PART;

/** A cross-section of the right half: its z, then x and y of each point from the top round to the bottom. */
type Station = readonly [z: number, ...outline: number[]];

const HULL: readonly Station[] = [
  [-0.44, 0, 0.03, 0.03, 0.026, 0.06, 0, 0.04, -0.03, 0, -0.036],
  [-0.25, 0, 0.062, 0.034, 0.052, 0.09, 0, 0.055, -0.04, 0, -0.05],
  [0.05, 0, 0.044, 0.028, 0.036, 0.082, -0.006, 0.05, -0.036, 0, -0.044],
  [0.34, 0, 0.008, 0.016, 0.004, 0.044, -0.016, 0.026, -0.03, 0, -0.034],
  [0.5, 0, -0.022, 0.004, -0.022, 0.012, -0.024, 0.006, -0.026, 0, -0.026],
];
const CANOPY: readonly Station[] = [
  [-0.24, 0, 0.062, 0.01, 0.058, 0.02, 0.052],
  [-0.08, 0, 0.094, 0.024, 0.082, 0.04, 0.036],
  [0.04, 0, 0.078, 0.02, 0.068, 0.034, 0.03],
  [0.2, 0, 0.025, 0.004, 0.024, 0.008, 0.022],
];
const WING: readonly Station[] = [
  [-0.46, 0.15, -0.004, 0.175, -0.01, 0.2, -0.022, 0.15, -0.012],
  [-0.3, 0.07, 0.016, 0.165, 0, 0.2, -0.022, 0.07, -0.024],
  [0.24, 0.05, -0.012, 0.053, -0.012, 0.056, -0.014, 0.05, -0.016],
];
const FIN: readonly Station[] = [
  [-0.5, 0.158, 0.112, 0.161, 0.112, 0.156, 0.1, 0.158, 0.112],
  [-0.41, 0.15, 0.104, 0.156, 0.104, 0.118, 0.03, 0.106, 0.034],
  [-0.2, 0.106, 0.036, 0.108, 0.036, 0.11, 0.03, 0.104, 0.03],
];

const ENGINE = { x: 0.092, y: 0.008, radius: 0.04, nozzle: -0.47, sides: 8 };
const FLAME_LENGTH = 0.4;

function engineRing(z: number, radius: number): Station {
  const outline = Array.from({ length: ENGINE.sides + 1 }, (_, side) => {
    const angle = (2 * Math.PI * side) / ENGINE.sides;
    return [ENGINE.x + radius * Math.sin(angle), ENGINE.y + radius * Math.cos(angle)];
  });
  return [z, ...outline.flat()];
}

const pointOf = (station: Station, index: number): Triple => [
  station[1 + 2 * index],
  station[2 + 2 * index],
  station[0],
];
const mirrored = (vector: Vec3): Triple => [-vector[0], vector[1], vector[2]];

function addCorner(rows: Rows, point: Vec3, normal: Vec3, part: number): void {
  const at = rows.add();
  rows.setVector(at + CORNER.point, point);
  rows.setVector(at + CORNER.normal, normal);
  rows.words[at + CORNER.part] = part;
}

/** Adds the triangle on both sides of the craft. */
function addPair(rows: Rows, points: readonly Vec3[], normals: readonly Vec3[], part: number): void {
  for (let i = 0; i < 3; i++) addCorner(rows, points[i], normals[i], part);
  for (let i = 0; i < 3; i++) addCorner(rows, mirrored(points[i]), mirrored(normals[i]), part);
}

/** Skins the stations, which run from the back, with flat facets. `parts` names each strip from the top. */
function loft(rows: Rows, stations: readonly Station[], parts: readonly number[]): void {
  for (let i = 1; i < stations.length; i++) {
    for (let strip = 0; 2 * strip + 3 < stations[i].length; strip++) {
      const [a, b] = [strip, strip + 1].map((index) => pointOf(stations[i - 1], index));
      const [d, c] = [strip, strip + 1].map((index) => pointOf(stations[i], index));
      const normal = vec3d.normalize(vec3d.cross(vec3d.subtract(d, b), vec3d.subtract(c, a)));
      for (const points of [
        [a, b, c],
        [a, c, d],
      ])
        addPair(rows, points, [normal, normal, normal], parts[strip % parts.length]);
    }
  }
}

/** The hull's triangles, and from `hullCorners` on, the flames'. */
export function buildCraftModel(): { rows: Rows; hullCorners: number } {
  const rows = new Rows(CORNER);
  const { nozzle, radius } = ENGINE;
  const throat = engineRing(nozzle, 0.72 * radius);
  const tail: Station = [HULL[0][0], ...HULL[0].slice(1).map(() => 0)];
  loft(rows, [tail, HULL[0]], [METAL]);
  loft(rows, HULL, [LIVERY, SHELL, METAL, METAL]);
  loft(rows, CANOPY, [GLASS]);
  loft(rows, WING, [SHELL, LIVERY, METAL]);
  loft(rows, FIN, [LIVERY]);
  loft(rows, [engineRing(nozzle, 0), throat], [NOZZLE]);
  loft(rows, [throat, engineRing(nozzle, 0.9 * radius), engineRing(-0.4, radius)], [METAL]);
  loft(rows, [engineRing(-0.4, radius), engineRing(-0.2, radius), engineRing(-0.04, 0.3 * radius)], [LIVERY]);
  const hullCorners = rows.count;
  const still = [0, 0, 0];
  for (let side = 0; side < ENGINE.sides; side++) {
    const points = [pointOf(throat, side), pointOf(throat, side + 1), [ENGINE.x, ENGINE.y, nozzle]];
    addPair(rows, points, [still, still, [0, 0, -FLAME_LENGTH]], NOZZLE);
  }
  return { rows, hullCorners };
}
