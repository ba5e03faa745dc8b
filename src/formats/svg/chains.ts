// A track that was drawn in several strokes, such as one for each sector.
import { vec3d } from 'wgpu-matrix';
import type { Triple } from '../../math/vector.ts';
import type { Line } from '../lines/drawing.ts';
import { greatest, lengthOf } from '../lines/polyline.ts';
import { GRID, joined, type Way } from '../maps/ways.ts';

/** Ends meet within this share of the longest stroke's length, which allows for a file's rounding. */
const MEETING = 0.002;
/** Each end is compared with so many others at most. Beyond them, as in a plotter's file, ends must be equal. */
const MOST_ENDS = 400;
/** Times the longest stroke. An open chain that is shorter is that stroke with an arrow or a tick on its end. */
const LONGER = 1.5;

const reachOf = ({ places }: Way) => lengthOf({ points: places as Triple[], closed: false });

/** The circuits and longer lines that open lines make end to end. */
export function chainsOf(lines: readonly Line[]): Line[] {
  const strokes = lines
    .filter(({ closed }) => !closed)
    .map(({ name, points }) => ({ name, places: points.map(({ position }) => position) }));
  if (strokes.length < 2) return [];
  const longest = greatest(strokes.map(reachOf));
  const ends: Triple[] = [];
  const meeting = (end: Triple) => {
    const met = ends.find((other) => vec3d.distance(end, other) <= MEETING * longest);
    if (!met && ends.length < MOST_ENDS) ends.push(end);
    return met ?? end;
  };
  const ways = strokes.map(({ name, places }) => ({
    name,
    places: places.with(0, meeting(places[0])).with(-1, meeting(places[places.length - 1])),
  }));
  return joined(ways, { ...GRID, key: String })
    .filter((way) => way.joins && (way.closed || reachOf(way) > LONGER * longest))
    .map(({ places, joins, closed }) => ({
      name: `${joins} strokes joined`,
      closed,
      points: places.map((place) => ({ position: [...place] })),
    }));
}
