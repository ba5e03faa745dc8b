import { gpx } from '@tmcw/togeojson';
import type { Document } from '@xmldom/xmldom';
import type { ReadOptions, ReadResult } from '../format.ts';
import { counted } from '../io/text.ts';
import type { Drawing } from '../lines/drawing.ts';
import { importLine } from '../lines/import-line.ts';
import { Features } from './features.ts';
import { mapDrawing, soleName } from './map-drawing.ts';
import { elementsOf, parseMap, placeOf, removeAll, titleOf } from './map-xml.ts';
import { isNoFix } from './projection.ts';
import type { Way } from './ways.ts';

/** Checks every point, and writes its numbers as togeojson reads them. */
function mendPoints(xml: Document): void {
  for (const point of elementsOf(xml, 'trkpt', 'rtept', 'wpt')) {
    const [height] = elementsOf(point, 'ele');
    const place = placeOf(point, [point.getAttribute('lon'), point.getAttribute('lat'), height?.textContent]);
    point.setAttribute('lon', `${place[0]}`);
    point.setAttribute('lat', `${place[1]}`);
    if (height) height.textContent = `${place[2]}`;
  }
}

export function drawingOfGpx(bytes: Uint8Array): Drawing {
  const xml = parseMap(bytes, 'gpx');
  removeAll(xml, 'extensions');
  mendPoints(xml);
  const { features } = gpx(xml);
  const found = Array.from(features, (feature) => new Features(feature, (place) => place));
  const lost = found.flatMap((each) => each.ways.flatMap(({ places }) => places.filter(isNoFix))).length;
  // A receiver starts a new segment whenever it is paused or loses the sky.
  const ways = found.flatMap(({ ways: segments }): Way[] => {
    const places = segments.flatMap((segment) => segment.places).filter((place) => !isNoFix(place));
    return places.length > 1 ? [{ name: segments[0].name, places }] : [];
  });
  const isTimed = elementsOf(xml, 'time').some(({ parentNode }) => parentNode?.nodeName === 'trkpt');
  return mapDrawing({
    format: 'GPX',
    name: titleOf(xml, 'metadata', 'gpx') || soleName(ways),
    precision: isTimed ? 'recorded' : 'traced',
    ways,
    marks: found.flatMap(({ marks }) => marks),
    warnings: lost > 0 ? [`left out: ${counted(lost, 'point')} with no place`] : [],
  });
}

export const readGpx = (bytes: Uint8Array, options: ReadOptions): ReadResult =>
  importLine(drawingOfGpx(bytes), options);
