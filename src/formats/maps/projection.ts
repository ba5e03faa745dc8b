// Places on the globe as metres east, north and up.
import { InputError } from '../../layout/input-error.ts';
import { atan2, cos, exp, hypot, sin } from '../../math/repeatable.ts';
import { DEGREE, lerp } from '../../math/scalar.ts';
import type { Triple } from '../../math/vector.ts';

/** Degrees, and metres. A height that is not known is NaN. */
export type Place = readonly [longitude: number, latitude: number, height: number];

/** WGS84's ellipsoid. */
const EQUATOR_RADIUS = 6_378_137;
const FLATTENING = 1 / 298.257223563;
const ECCENTRICITY_SQUARED = FLATTENING * (2 - FLATTENING);

/** Metres from a line's start within which a flat map shortens it by less than a part in a thousand. */
const FARTHEST = 250_000;
export const TOO_FAR = `a line reaches over ${FARTHEST / 1000} km from its start, so it is no track, or a point of it is damaged`;
const HIGHEST = 100_000;

/** What a receiver writes before it knows where it is. */
export const isNoFix = ([longitude, latitude]: readonly number[]) => longitude === 0 && latitude === 0;

/** Some maps carry a longitude on past 180°, to cross the antimeridian. */
export function checkPlace(place: Place, where: string): Place {
  const [longitude, latitude, height] = place;
  if (Math.abs(height) > HIGHEST)
    throw new InputError(`${where}: a height of ${height} m is not on the ground`);
  if (Math.abs(longitude) <= 360 && Math.abs(latitude) <= 90) return place;
  const cause =
    Math.abs(longitude) <= 90 && Math.abs(latitude) <= 180
      ? 'the two may be swapped'
      : 'save the file in degrees (WGS84, EPSG:4326)';
  throw new InputError(
    `${where}: longitude ${longitude} and latitude ${latitude} are not on the globe; ${cause}`,
  );
}

/** From the Earth's centre, turned so that X lies under the meridian `origin`. */
function fromCentre([longitude, latitude]: Place, origin: number): Triple {
  const [rise, turn] = [sin(latitude * DEGREE), (longitude - origin) * DEGREE];
  const normal = EQUATOR_RADIUS / Math.sqrt(1 - ECCENTRICITY_SQUARED * rise * rise);
  const fromAxis = normal * cos(latitude * DEGREE);
  return [fromAxis * cos(turn), fromAxis * sin(turn), normal * (1 - ECCENTRICITY_SQUARED) * rise];
}

/** Heights that are not known lie between their neighbours'. With none, the line is flat. */
export function heightsOf(places: readonly Place[]): number[] {
  const heights = places.map(([, , height]) => height);
  let known = -1;
  for (const [index, height] of heights.entries()) {
    if (Number.isNaN(height)) continue;
    for (let gap = known + 1; gap < index; gap++)
      heights[gap] = lerp(heights[known] ?? height, height, (gap - known) / (index - known));
    known = index;
  }
  return heights.fill(heights[known] ?? 0, known + 1);
}

/** On the plane that touches the globe at the first place. Undefined if they reach too far for one plane. */
export function inLocalMetres(places: readonly Place[]): Triple[] | undefined {
  const [[longitude, latitude]] = places;
  const [startX, , startZ] = fromCentre(places[0], longitude);
  const [rise, run] = [sin(latitude * DEGREE), cos(latitude * DEGREE)];
  const heights = heightsOf(places);
  const positions: Triple[] = [];
  for (const [index, place] of places.entries()) {
    const [x, east, z] = fromCentre(place, longitude);
    if (hypot(x - startX, east, z - startZ) > FARTHEST) return undefined;
    positions.push([east, run * (z - startZ) - rise * (x - startX), heights[index]]);
  }
  return positions;
}

/** Web maps' metres are true only at the equator. */
export function fromWebMercator([x, y, height]: Place): Place {
  const latitude = 2 * atan2(exp(y / EQUATOR_RADIUS), 1) - Math.PI / 2;
  return [x / EQUATOR_RADIUS / DEGREE, latitude / DEGREE, height];
}
