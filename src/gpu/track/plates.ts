// The triangles that cover crossings.
import { vec3d } from 'wgpu-matrix';
import platesSource from '../../../shaders/plates.wgsl';
import type { RouteId } from '../../layout/layout.ts';
import type { Vec3 } from '../../math/vector.ts';
import type { Crossing } from '../../track/crossings/crossing.ts';
import type { Track } from '../../track/track.ts';
import { mixColours, rgba } from '../colour.ts';
import { Style } from '../frame/style.ts';
import { constantsOf, recordOf } from '../records.ts';
import type { Rows } from '../rows.ts';
import { lookOf } from './network-looks.ts';

export const PLATE_CORNER = recordOf('PlateCorner', [
  'point',
  'up',
  'tile',
  'floor',
  'accent',
  'style',
  'piece',
]);

const STYLE = { PLAIN: 0, PIECE: 1, WARNING: 2 } as const;
/** Overrides of overrides are told apart to this depth. */
const DEEPEST = 4;
const IMPOSSIBLE = rgba('#f02a2a');

export const PLATES = new Style({
  source: constantsOf(STYLE) + platesSource,
  vertex: 'plateCorner',
  fragment: 'plate',
  mode: 'solid',
  groups: ['rows'],
});

/** Where a point lies on the piece as it was drawn: undoes the rule's flip, and then its quarter turns. */
function placeOnPiece({ position, east, north, size, rule }: Crossing, point: Vec3): [number, number] {
  const offset = vec3d.divScalar(vec3d.subtract(point, position), size / 2 || 1);
  let [x, y] = [vec3d.dot(offset, east) * (rule?.flip ? -1 : 1), vec3d.dot(offset, north)];
  for (let turn = 0; turn < (rule?.rotation ?? 0); turn++) [x, y] = [-y, x];
  return [x, y];
}

function appearanceOf(track: Track, { outcome, routes, winner }: Crossing) {
  const [first, second, own] = [...routes, winner].map((route) => lookOf(track.chainOf(route).route));
  if (outcome === 'impossible') return { style: STYLE.WARNING, floor: IMPOSSIBLE, accent: IMPOSSIBLE };
  if (outcome === 'same-network') return { style: STYLE.PLAIN, floor: own.floor, accent: own.accent };
  return { style: STYLE.PIECE, floor: mixColours(first.floor, second.floor, 0.5), accent: second.accent };
}

/** An override needs none: the winner's own floor shows, markings and all, and the loser's sinks below it. */
export function addPlate(rows: Rows, track: Track, crossing: Crossing): void {
  if (crossing.outcome === 'replaced') return;
  const { style, floor, accent } = appearanceOf(track, crossing);
  const up = vec3d.cross(crossing.north, crossing.east);
  for (const polygon of crossing.plate) {
    const fan = polygon.slice(2).flatMap((point, i) => [polygon[0], polygon[i + 1], point]);
    for (const point of fan) {
      const at = rows.add();
      rows.setVector(at + PLATE_CORNER.point, point);
      rows.setVector(at + PLATE_CORNER.up, up);
      rows.floats.set(placeOnPiece(crossing, point), at + PLATE_CORNER.tile);
      rows.words[at + PLATE_CORNER.floor] = floor;
      rows.words[at + PLATE_CORNER.accent] = accent;
      rows.words[at + PLATE_CORNER.style] = style;
      rows.words[at + PLATE_CORNER.piece] = crossing.rule?.id ?? 0;
    }
  }
}

/** For each route that loses an override, how many routes lie on top of it. */
export function sunkRoutes(crossings: readonly Crossing[]): Map<RouteId, number> {
  const sunk = new Map<RouteId, number>();
  const overrides = crossings.filter(({ outcome }) => outcome === 'replaced');
  for (let pass = 0; pass < DEEPEST; pass++) {
    const above = new Map(sunk);
    for (const { routes, winner } of overrides) {
      const loser = routes[0] === winner ? routes[1] : routes[0];
      sunk.set(loser, Math.max(sunk.get(loser) ?? 0, (above.get(winner) ?? 0) + 1));
    }
  }
  return sunk;
}
