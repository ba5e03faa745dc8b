import { kml } from '@tmcw/togeojson';
import type { Document } from '@xmldom/xmldom';
import { InputError } from '../../layout/input-error.ts';
import type { ReadOptions, ReadResult } from '../format.ts';
import { type Drawing, MOST_POINTS } from '../lines/drawing.ts';
import { importLine } from '../lines/import-line.ts';
import { Features, TOO_MANY } from './features.ts';
import { mapDrawing, soleName } from './map-drawing.ts';
import { elementsOf, parseMap, placeOf, removeAll, titleOf } from './map-xml.ts';
import { checkPlace } from './projection.ts';
import { GLOBE, joined } from './ways.ts';

function mendPoints(xml: Document): void {
  let count = 0;
  for (const list of elementsOf(xml, 'coordinates')) {
    // Google Earth allows spaces after a point's commas, which togeojson takes for the point's end.
    const text = (list.textContent ?? '').replace(/,[ \t]+/g, ',');
    const points = Array.from(text.matchAll(/\S+/g), ([point]) => {
      if (++count > MOST_POINTS) throw new InputError(TOO_MANY);
      const numbers = point.split(',');
      if (numbers.length > 3)
        throw new InputError(`line ${list.lineNumber}: a point has more than three numbers`);
      return placeOf(list, numbers).join();
    });
    list.textContent = points.join(' ');
  }
}

export function drawingOfKml(bytes: Uint8Array): Drawing {
  const xml = parseMap(bytes, 'kml');
  // The frame of a picture, or of a file elsewhere, is no line. togeojson trips over some of the rest.
  removeAll(xml, 'GroundOverlay', 'NetworkLink', 'ExtendedData', 'Style', 'StyleMap');
  mendPoints(xml);
  const { ways, marks } = new Features(kml(xml), (place) => checkPlace(place, 'a track'));
  return mapDrawing({
    format: 'KML',
    // Google Earth names a document for its file.
    name: soleName(ways) || titleOf(xml, 'Document').replace(/\.km[lz]$/i, ''),
    precision: elementsOf(xml, 'gx:Track', 'Track').length > 0 ? 'recorded' : 'traced',
    ways: joined(ways, GLOBE),
    marks,
  });
}

export const readKml = (bytes: Uint8Array, options: ReadOptions): ReadResult =>
  importLine(drawingOfKml(bytes), options);
