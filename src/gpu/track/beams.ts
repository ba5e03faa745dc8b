// What is built round the track from bars: gantries, the gates of pits and teleporters, jump beacons and supports.
import { vec3d } from 'wgpu-matrix';
import beamsSource from '../../../shaders/beams.wgsl';
import type { Triple, Vec3 } from '../../math/vector.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Place, Span } from '../../track/span.ts';
import { type Colour, rgba, withOpacity } from '../colour.ts';
import { QUAD } from '../frame/painter.ts';
import { Style } from '../frame/style.ts';
import { recordOf } from '../records.ts';
import type { Rows } from '../rows.ts';
import { LANDING_COLOUR, LIP_COLOUR, PIT_COLOUR, PORTAL_COLOUR } from './network-looks.ts';

export const BEAM = recordOf('Beam', ['start', 'end', 'side', 'thickness', 'colour']);
export const BEAM_VERTICES = 6 * QUAD;
export const BEAMS = new Style({
  source: beamsSource,
  vertex: 'beamCorner',
  fragment: 'beam',
  mode: 'solid',
  groups: ['rows'],
});

/** A beam's opacity is how much it glows. */
const STEEL = rgba('#59637c', 0);
const START_LIGHT = rgba('#eaf6ff');
const GATE_HEIGHT = 2.4;
/** A gate's corners are cut by this much. */
const CHAMFER = 0.7;
const SIGN_HEIGHT = GATE_HEIGHT + 0.22;
const FLAG_BLACK = rgba('#10121a');
const FLAG_COLUMNS = 12;
const PIT_LETTERS = [
  [-5, 0.5, -5, 4.5],
  [-5, 4.5, -2.5, 4.5],
  [-2.5, 4.5, -2.5, 2.3],
  [-5, 2.3, -2.5, 2.3],
  [-0.3, 0.5, -0.3, 4.5],
  [3.4, 0.5, 3.4, 4.5],
  [1.8, 4.5, 5, 4.5],
];
const BEACON_HEIGHT = 0.9;
const POST = 0.36;
const ALONG_Z: Triple = [0, 0, 1];

function addBeam(rows: Rows, start: Vec3, end: Vec3, side: Vec3, thickness: number, colour: Colour): void {
  const at = rows.add();
  rows.setVector(at + BEAM.start, start);
  rows.setVector(at + BEAM.end, end);
  rows.setVector(at + BEAM.side, side);
  rows.floats[at + BEAM.thickness] = thickness;
  rows.words[at + BEAM.colour] = colour;
}

/** An arch over the ring, from one wall's top to the other's and `inset` inside them. */
function addArch(rows: Rows, ring: Place, inset: number, thickness: number, colour: Colour): void {
  const [across, up, forward] = [RING.ACROSS, RING.UP, RING.FORWARD].map((axis) => ringValue(ring, axis));
  const [left, right] = [RING.LEFT_TOP, RING.RIGHT_TOP].map((top, side) =>
    [
      [0, 0],
      [0, GATE_HEIGHT - CHAMFER - inset / 2],
      [CHAMFER - inset / 2, GATE_HEIGHT - inset],
    ].map(([inward, height]) =>
      vec3d.addScaled(
        vec3d.addScaled(ringValue(ring, top), up, height),
        across,
        (inward + inset) * (1 - 2 * side),
      ),
    ),
  );
  const corners = [...left, ...right.reverse()];
  for (let i = 1; i < corners.length; i++)
    addBeam(rows, corners[i - 1], corners[i], forward, thickness, colour);
}

function addGate(rows: Rows, ring: Place, light: Colour, lightThickness: number): void {
  addArch(rows, ring, -0.12, 0.2, STEEL);
  addArch(rows, ring, 0.03, lightThickness, light);
}

function addBeacons(rows: Rows, ring: Place, colour: Colour): void {
  for (const top of [RING.LEFT_TOP, RING.RIGHT_TOP]) {
    const foot = ringValue(ring, top);
    const tip = vec3d.addScaled(foot, ringValue(ring, RING.UP), BEACON_HEIGHT);
    addBeam(rows, foot, tip, ringValue(ring, RING.FORWARD), 0.12, colour);
  }
}

/** Strokes over the middle of a gate, each as x and y of its two ends. They are counted in `thickness`. */
function addSign(
  rows: Rows,
  ring: Place,
  strokes: readonly number[][],
  thickness: number,
  colour: Colour,
): void {
  const [across, up, forward] = [RING.ACROSS, RING.UP, RING.FORWARD].map((axis) => ringValue(ring, axis));
  const foot = vec3d.lerp(ringValue(ring, RING.LEFT_TOP), ringValue(ring, RING.RIGHT_TOP), 0.5);
  const at = (x: number, y: number) =>
    vec3d.addScaled(vec3d.addScaled(foot, across, x * thickness), up, SIGN_HEIGHT + (y + 0.5) * thickness);
  for (const [x, y, toX, toY] of strokes) addBeam(rows, at(x, y), at(toX, toY), forward, thickness, colour);
}

/** Over the start, and over the finish of an open lap. */
export function addGantry(rows: Rows, ring: Place): void {
  addGate(rows, ring, START_LIGHT, 0.07);
  for (const [odd, colour] of [START_LIGHT, FLAG_BLACK].entries()) {
    // A beam needs a length to have a direction.
    const squares = Array.from({ length: FLAG_COLUMNS }, (_, i) => [
      i - (FLAG_COLUMNS - 1) / 2,
      (i + odd) % 2,
    ]);
    addSign(
      rows,
      ring,
      squares.map(([x, y]) => [x, y, x, y + 0.05]),
      0.3,
      colour,
    );
  }
}

export function addPitGate(rows: Rows, ring: Place): void {
  addGate(rows, ring, PIT_COLOUR, 0.16);
  addSign(rows, ring, PIT_LETTERS, 0.26, PIT_COLOUR);
}

export function addGapMarkers(rows: Rows, gap: Span): void {
  for (const [section, colour] of [LIP_COLOUR, LANDING_COLOUR].entries()) {
    if (gap.from.teleporter) addGate(rows, { span: gap, section }, PORTAL_COLOUR, 0.16);
    else addBeacons(rows, { span: gap, section }, colour);
  }
}

export const SUPPORT_BEAMS = 2;

/** From `top` down to the height `foot`. */
export function addSupport(rows: Rows, [x, y, z]: Triple, foot: number, colour: Colour): void {
  // The post stops short, so that its corners do not come through a banked floor.
  const head: Triple = [x, y - POST * 1.2, z];
  // One with no room keeps its rows, and covers no pixel.
  const thickness = head[1] > foot ? POST : 0;
  const unlit = withOpacity(colour, 0);
  addBeam(rows, [x, thickness ? foot : y, z], head, ALONG_Z, thickness, unlit);
  addBeam(rows, head, [x, y - POST / 2, z], ALONG_Z, thickness / 2, unlit);
}
