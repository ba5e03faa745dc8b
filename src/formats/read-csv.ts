// Three kinds of table go by one extension: NoLimits' track splines, points, and inputs, which are no layout.
import { InputError } from '../layout/input-error.ts';
import type { ReadOptions, ReadResult } from './format.ts';
import { plainName, readTable, type Table } from './io/csv.ts';
import { decodeText } from './io/text.ts';
import { MOST_POINTS } from './lines/drawing.ts';
import { importLine } from './lines/import-line.ts';
import { readSpline } from './nolimits/csv-read.ts';
import { isSpline } from './nolimits/csv-table.ts';
import { findHeader } from './points/header.ts';
import { drawingOfTable } from './points/read-points.ts';

/** A car's logger may have a steer and a pitch beside its places, but has none of these. */
const OUR_CONTROLS = ['thrust', 'leftbrake', 'rightbrake'];

function holdsInputs({ rows }: Table, hasPlaces: boolean): boolean {
  const controls = hasPlaces ? OUR_CONTROLS : [...OUR_CONTROLS, 'steer', 'pitch'];
  return rows.some(({ text, cells }) => {
    const names = /time/i.test(text) ? cells.map(plainName) : [];
    return names.includes('time') && controls.some((control) => names.includes(control));
  });
}

export function readCsv(bytes: Uint8Array, options: ReadOptions = {}): ReadResult {
  const table = readTable(decodeText(bytes), 'a track spline or of points', MOST_POINTS);
  const header = findHeader(table);
  if (holdsInputs(table, header !== undefined)) {
    throw new InputError(
      "this is a run's inputs, not a NoLimits 2 track spline or a table of points; give it to simulate with --inputs",
    );
  }
  if (isSpline(table, header?.row)) return readSpline(table, options);
  return importLine(drawingOfTable(table, header, options), options);
}
