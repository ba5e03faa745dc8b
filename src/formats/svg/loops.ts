// A circuit that was drawn in several strokes, such as one for each sector.
import { vec3d } from 'wgpu-matrix';
import type { Triple } from '../../math/vector.ts';
import type { Line } from '../lines/drawing.ts';
import { greatest, lengthOf } from '../lines/polyline.ts';
import { GRID, joined } from '../maps/ways.ts';

/** Ends meet within this share of the longest stroke's length, which allows for a file's rounding. */
const MEETING = 0.002;
/** Each end is compared with so many others at most. Beyond them, as in a plotter's file, ends must be equal. */
const MOST_ENDS = 400;

/** The circuits that open lines make end to end. Arrows and ticks that touch a line lead nowhere, and make none. */
export function loopsOf(lines: readonly Line[]): Line[] {
  const strokes = lines
    .filter(({ closed }) => !closed)
    .map(({ name, points }) => ({ name, places: points.map(({ position }) => position) }));
  if (strokes.length < 2) return [];
  const reach = MEETING * greatest(strokes.map(({ places }) => lengthOf({ points: places, closed: false })));
  const ends: Triple[] = [];
  const meeting = (end: Triple) => {
    const met = ends.find((other) => vec3d.distance(end, other) <= reach);
    if (!met && ends.length < MOST_ENDS) ends.push(end);
    return met ?? end;
  };
  const ways = strokes.map(({ name, places }) => ({
    name,
    places: places.with(0, meeting(places[0])).with(-1, meeting(places[places.length - 1])),
  }));
  return joined(ways, { ...GRID, key: String })
    .filter(({ closed, joins }) => closed && joins)
    .map(({ places, joins }) => ({
      name: `${joins} strokes joined`,
      closed: true,
      points: places.map((place) => ({ position: [...place] })),
    }));
}
