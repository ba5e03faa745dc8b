import { InputError } from '../../layout/input-error.ts';
import type { Triple } from '../../math/vector.ts';
import type { ReadOptions, ReadResult } from '../format.ts';
import { parseJson } from '../io/json.ts';
import { counted, decodeText, quote } from '../io/text.ts';
import { type Drawing, MOST_POINTS } from '../lines/drawing.ts';
import { importLine } from '../lines/import-line.ts';
import { Features, memberOf, textOf } from './features.ts';
import { mapDrawing, soleName } from './map-drawing.ts';
import { checkPlace, fromWebMercator, heightsOf, type Place } from './projection.ts';
import { GLOBE, GRID, joined } from './ways.ts';

/** A point is one list, and a feature of one point four lists and objects. */
const MOST_CONTAINERS = 4 * MOST_POINTS;

/** GeoJSON is in degrees now, but programs still write a `crs`. */
const WGS84 = /CRS:?84$|\D4326$/i;
const WEB_MERCATOR = /\D(3857|3785|900913|102100)$/;
const LARGEST_ON_GRID = 1e9;

function checkOnGrid(place: Place, where: string): Place {
  if (!place.some((value) => Math.abs(value) > LARGEST_ON_GRID)) return place;
  throw new InputError(`${where} lies beyond any map's grid`);
}

function fromStart(places: readonly Place[]): Triple[] {
  const [[east, north]] = places;
  return heightsOf(places).map((height, index) => [
    places[index][0] - east,
    places[index][1] - north,
    height,
  ]);
}

export function drawingOfGeoJson(bytes: Uint8Array): Drawing {
  const json = parseJson(decodeText(bytes), MOST_CONTAINERS, counted(MOST_POINTS, 'point'));
  const crs = textOf(memberOf(memberOf(json, 'crs'), 'properties'), 'name');
  const isMercator = WEB_MERCATOR.test(crs);
  const locate = (place: Place, where: string) =>
    checkPlace(isMercator ? fromWebMercator(checkOnGrid(place, where)) : place, where);
  // A national grid has its origin far from its land, so that its numbers are never as small as degrees.
  const asGrid = crs && !isMercator && !WGS84.test(crs) ? new Features(json, checkOnGrid) : undefined;
  const onGrid = (asGrid?.ways[0]?.places ?? asGrid?.marks)?.some(
    ([x, y]) => Math.abs(x) > 360 || Math.abs(y) > 90,
  );
  const { ways, marks } = asGrid && onGrid ? asGrid : new Features(json, locate);
  return mapDrawing(
    {
      format: 'GeoJSON',
      // A collection is usually named for its layer or its file.
      name: soleName(ways) || textOf(json, 'name'),
      precision: 'traced',
      ways: joined(ways, onGrid ? GRID : GLOBE),
      marks,
      guesses: onGrid
        ? [{ about: 'file', text: `The grid ${quote(crs)} is read as metres east and north` }]
        : [],
    },
    onGrid ? fromStart : undefined,
  );
}

export const readGeoJson = (bytes: Uint8Array, options: ReadOptions): ReadResult =>
  importLine(drawingOfGeoJson(bytes), options);
