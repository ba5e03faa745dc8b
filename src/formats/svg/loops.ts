// A circuit that was drawn in several strokes, such as one for each sector.
import { vec3d } from 'wgpu-matrix';
import type { Triple } from '../../math/vector.ts';
import type { Line } from '../lines/drawing.ts';
import { lengthOf } from '../lines/polyline.ts';
import { GRID, joined, type Way } from '../maps/ways.ts';

/** Ends meet within this share of the longest stroke's length, which allows for a file's rounding. */
const MEETING = 0.002;
/** Only the longest are tried, as each end is compared with every other. */
const MOST_STROKES = 200;

/** The circuits that open lines make end to end. Arrows and ticks that touch a line lead nowhere, and make none. */
export function loopsOf(lines: readonly Line[]): Line[] {
  const strokes = lines
    .filter(({ closed }) => !closed)
    .map(({ name, points }, order) => {
      const places = points.map(({ position }) => position);
      return { name, places, order, length: lengthOf({ points: places, closed: false }) };
    })
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_STROKES);
  const reach = MEETING * strokes[0]?.length;
  const ends: Triple[] = [];
  const meeting = (end: Triple) =>
    ends.find((other) => vec3d.distance(end, other) <= reach) ?? ends[ends.push(end) - 1];
  const ways = strokes
    .sort((a, b) => a.order - b.order)
    .map(
      ({ name, places }): Way => ({
        name,
        places: places.with(0, meeting(places[0])).with(-1, meeting(places[places.length - 1])),
      }),
    );
  return joined(ways, { ...GRID, key: String })
    .filter(({ closed, joins }) => closed && joins)
    .map(({ places, joins }) => ({
      name: `${joins} strokes joined`,
      closed: true,
      points: places.map((place) => ({ position: [...place] })),
    }));
}
