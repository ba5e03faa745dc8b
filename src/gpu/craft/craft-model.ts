// The craft's shape: a dart 0.4 wide and 1 long, lofted through a few cross-sections and mirrored.
import { vec3d } from 'wgpu-matrix';
import type { Triple, Vec3 } from '../../math/vector.ts';
import { recordOf } from '../records.ts';
import { Rows } from '../rows.ts';

const CORNER = recordOf('CraftCorner', ['point', 'normal', 'part']);

export const PART = { LIVERY: 0, SHELL: 1, GLASS: 2, METAL: 3, NOZZLE: 4, BLADE: 5, HALO: 6 } as const;
const { LIVERY, SHELL, GLASS, METAL, NOZZLE, BLADE, HALO } = PART;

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

/** A fin or a plane: x, y, and z of the back and the front, at its root and then at its tip. */
type Blade = readonly [...root: Chord, ...tip: Chord];
type Chord = [x: number, y: number, back: number, front: number];

/** Each design has two blades on each side, which give it an outline of its own from behind and from ahead. */
const DESIGNS: readonly (readonly [Blade, Blade])[] = [
  // Twin fins.
  [
    [0.11, 0.03, -0.42, -0.2, 0.16, 0.112, -0.5, -0.41],
    [0.04, -0.015, 0.26, 0.36, 0.07, -0.018, 0.25, 0.28],
  ],
  // One tall fin.
  [
    [0, 0.03, -0.44, -0.16, 0, 0.23, -0.5, -0.4],
    [0.04, -0.015, 0.22, 0.38, 0.15, -0.02, 0.18, 0.26],
  ],
  // A hoop.
  [
    [0.185, -0.02, -0.46, -0.28, 0.185, 0.14, -0.5, -0.38],
    [0, 0.14, -0.5, -0.36, 0.19, 0.14, -0.5, -0.38],
  ],
  // A V.
  [
    [0.01, 0.03, -0.44, -0.2, 0.15, 0.21, -0.5, -0.42],
    [0.05, -0.02, 0, 0.2, 0.12, -0.02, 0.2, 0.46],
  ],
  // A T.
  [
    [0, 0.03, -0.44, -0.24, 0, 0.18, -0.5, -0.38],
    [0, 0.18, -0.5, -0.36, 0.14, 0.18, -0.5, -0.44],
  ],
  // An H, from end plates.
  [
    [0.2, -0.02, -0.48, -0.1, 0.2, 0.15, -0.5, -0.36],
    [0.2, -0.02, -0.48, -0.1, 0.2, -0.11, -0.5, -0.36],
  ],
  // An X.
  [
    [0.09, 0.03, -0.44, -0.2, 0.21, 0.15, -0.5, -0.43],
    [0.09, -0.02, -0.44, -0.2, 0.2, -0.12, -0.5, -0.43],
  ],
  // A roof.
  [
    [0.19, -0.02, -0.46, -0.28, 0, 0.2, -0.5, -0.39],
    [0.04, -0.02, 0.3, 0.46, 0.16, -0.02, 0.34, 0.42],
  ],
];
export const DESIGN_COUNT = DESIGNS.length;
const BLADE_THICKNESS = 0.024;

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

function addQuad(rows: Rows, [a, b, c, d]: readonly Vec3[], normal: Vec3, part: number): void {
  addPair(rows, [a, b, c], [normal, normal, normal], part);
  addPair(rows, [a, c, d], [normal, normal, normal], part);
}

/** Skins the stations, which run from the back, with flat facets. `parts` names each strip from the top. */
function loft(rows: Rows, stations: readonly Station[], parts: readonly number[]): void {
  for (let i = 1; i < stations.length; i++) {
    for (let strip = 0; 2 * strip + 3 < stations[i].length; strip++) {
      const [a, b] = [strip, strip + 1].map((index) => pointOf(stations[i - 1], index));
      const [d, c] = [strip, strip + 1].map((index) => pointOf(stations[i], index));
      const normal = vec3d.normalize(vec3d.cross(vec3d.subtract(d, b), vec3d.subtract(c, a)));
      addQuad(rows, [a, b, c, d], normal, parts[strip % parts.length]);
    }
  }
}

/** A wedge, thick at the back of its root. */
function addBlade(rows: Rows, [x, y, back, front, tipX, tipY, tipBack, tipFront]: Blade): void {
  const side = vec3d.normalize([tipY - y, x - tipX, 0]);
  const [lead, tipLead] = [
    [x, y, front],
    [tipX, tipY, tipFront],
  ];
  const [a, b, c, d] = [1, -1].flatMap((way) => [
    vec3d.addScaled([x, y, back], side, (way * BLADE_THICKNESS) / 2),
    vec3d.addScaled([tipX, tipY, tipBack], side, (way * BLADE_THICKNESS) / 3),
  ]);
  const behind = [0, 0, -1];
  const faces = [
    [a, b, tipLead, lead, side],
    [c, d, tipLead, lead, vec3d.negate(side)],
    [a, b, d, c, behind],
  ];
  for (const [p, q, r, s, normal] of faces) addQuad(rows, [p, q, r, s], normal, BLADE);
}

/** The corners run: the hull that all share, each design's blades, and then the flames and their halo. */
export interface CraftModel {
  readonly rows: Rows;
  readonly sharedCorners: number;
  /** Of one design. */
  readonly bladeCorners: number;
}

export function buildCraftModel(): CraftModel {
  const rows = new Rows(CORNER);
  const { nozzle, radius } = ENGINE;
  const throat = engineRing(nozzle, 0.72 * radius);
  const tail: Station = [HULL[0][0], ...HULL[0].slice(1).map(() => 0)];
  loft(rows, [tail, HULL[0]], [METAL]);
  loft(rows, HULL, [LIVERY, SHELL, METAL, METAL]);
  loft(rows, CANOPY, [GLASS]);
  loft(rows, WING, [SHELL, LIVERY, METAL]);
  loft(rows, [engineRing(nozzle, 0), throat], [NOZZLE]);
  loft(rows, [throat, engineRing(nozzle, 0.9 * radius), engineRing(-0.4, radius)], [METAL]);
  loft(rows, [engineRing(-0.4, radius), engineRing(-0.2, radius), engineRing(-0.04, 0.3 * radius)], [LIVERY]);
  const sharedCorners = rows.count;
  for (const blade of DESIGNS.flat()) addBlade(rows, blade);
  const bladeCorners = (rows.count - sharedCorners) / DESIGN_COUNT;
  const still = [0, 0, 0];
  for (let side = 0; side < ENGINE.sides; side++) {
    const points = [pointOf(throat, side), pointOf(throat, side + 1), [ENGINE.x, ENGINE.y, nozzle]];
    addPair(rows, points, [still, still, [0, 0, -FLAME_LENGTH]], NOZZLE);
  }
  addQuad(
    rows,
    [
      [0, -1, 0],
      [1, -1, 0],
      [1, 1, 0],
      [0, 1, 0],
    ],
    still,
    HALO,
  );
  return { rows, sharedCorners, bladeCorners };
}
