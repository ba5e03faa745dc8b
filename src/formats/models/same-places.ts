import { vec3d } from 'wgpu-matrix';
import { triple } from '../../math/vector.ts';

/** Of the largest coordinate: a few steps of the 32-bit numbers in which modelling programs work. */
const ROUNDING = 2e-6;
/** Units. Map coordinates are large, and their vertices no farther apart for that. */
const MOST_ROUNDING = 0.005;
/** No grid lies square to this direction, so few vertices are level along it. */
const SWEEP = [0.5377, 0.3188, 0.7805];
const MOST_COMPARED = 32;

/** For each vertex, the first of the file's that is in the same place, but for rounding. Seams have split them. */
export function firstInSamePlace(positions: readonly number[]): Int32Array {
  const largest = positions.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const tolerance = Math.min(ROUNDING * largest, MOST_ROUNDING);
  const pointOf = (vertex: number) => triple(positions, 3 * vertex);
  const depths = new Float64Array(positions.length / 3).map((_, vertex) => vec3d.dot(pointOf(vertex), SWEEP));
  const placeOf = new Int32Array(depths.length);
  const places: { vertex: number; first: number }[] = [];
  for (const vertex of placeOf.map((_, at) => at).sort((a, b) => depths[a] - depths[b])) {
    let found = places.length;
    for (let at = found - 1; at >= Math.max(0, places.length - MOST_COMPARED); at--) {
      if (depths[vertex] - depths[places[at].vertex] > tolerance) break;
      if (vec3d.distance(pointOf(vertex), pointOf(places[at].vertex)) <= tolerance) found = at;
    }
    places[found] ??= { vertex, first: vertex };
    places[found].first = Math.min(places[found].first, vertex);
    placeOf[vertex] = found;
  }
  return placeOf.map((place) => places[place].first);
}
