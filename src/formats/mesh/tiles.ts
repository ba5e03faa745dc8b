// The track as quads, with its welds and opened walls: what every mesh export starts from.
import { vec3d } from 'wgpu-matrix';
import { InputError } from '../../layout/input-error.ts';
import type { Layout } from '../../layout/layout.ts';
import type { Triple } from '../../math/vector.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue, standingWall } from '../../track/rings/rings.ts';
import type { Side, Span } from '../../track/span.ts';
import { Track } from '../../track/track.ts';
import { counted } from '../io/text.ts';

export const PARTS = ['floor', 'wall'] as const;
export type Part = (typeof PARTS)[number];

/** At about a kilobyte a section, a larger mesh would exhaust a browser tab's memory. */
const MOST_SECTIONS = 250_000;

/** Each tile's two ring points, right one first, and the texture's u at each. */
const COLUMNS = {
  floor: {
    right: { points: [RING.RIGHT, RING.CENTRE], u: [1, 0.5] },
    left: { points: [RING.CENTRE, RING.LEFT], u: [0.5, 0] },
  },
  wall: {
    right: { points: [RING.RIGHT_TOP, RING.RIGHT], u: [1, 0] },
    left: { points: [RING.LEFT, RING.LEFT_TOP], u: [0, 1] },
  },
} as const;

export interface Corner {
  readonly position: Triple;
  /** 0 to 1 across the floor from the left, or up a wall. */
  readonly u: number;
  /** World units along the route's centre line. */
  readonly v: number;
}

export interface Tile {
  readonly span: Span;
  readonly section: number;
  readonly side: Side;
  /** In the game's order: near right, near left, far left, far right. */
  readonly corners: readonly Corner[];
}

/** The track of a layout that has a floor, and is small enough to export. */
export function trackToExport(layout: Layout): Track {
  const track = new Track(layout);
  const sections = track.spans().reduce((sum, span) => sum + span.sections, 0);
  if (sections === 0) throw new InputError('the layout has no floor to export; a route needs two nodes');
  if (sections > MOST_SECTIONS) {
    throw new InputError(
      `a mesh holds up to ${counted(MOST_SECTIONS, 'section')}, and the layout has ${sections.toLocaleString('en-US')}; make its sections longer`,
    );
  }
  return track;
}

function tileOf(span: Span, section: number, part: Part, side: Side, distance: number): Tile | undefined {
  const standing = part === 'floor' ? [0, 1] : standingWall(span, section, side);
  if (!standing) return undefined;
  const { points, u } = COLUMNS[part][side];
  const corner = (column: number, end: number): Corner => ({
    position: ringValue({ span, section: section + standing[end] }, points[column]),
    u: u[column],
    v: distance + span.length * ((section + standing[end]) / span.sections),
  });
  return { span, section, side, corners: [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)] };
}

/** A route's tiles, section by section, the right one first. */
export function* tilesOf(spans: readonly Span[], part: Part): Generator<Tile> {
  let distance = 0;
  for (const span of spans) {
    for (let section = 0; section < span.sections; section++) {
      for (const side of ['right', 'left'] as const) {
        const tile = tileOf(span, section, part, side, distance);
        if (tile) yield tile;
      }
    }
    distance += span.length;
  }
}

/** The unit normal on the side that is driven. A tile without area takes the track's up. */
export function normalOf({ span, section, corners }: Tile): Triple {
  const [a, b, c, d] = corners.map(({ position }) => position);
  const [x, y, z] = vec3d.cross(vec3d.subtract(c, a), vec3d.subtract(d, b));
  const length = Math.sqrt(x * x + y * y + z * z);
  return length > 1e-12 ? [x / length, y / length, z / length] : ringValue({ span, section }, RING.UP);
}
