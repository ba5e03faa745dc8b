// The rows of a NoLimits 2 track spline, as NoLimits writes them or as a spreadsheet saves them again.
import { vec3d } from 'wgpu-matrix';
import { InputError } from '../../layout/input-error.ts';
import type { Triple } from '../../math/vector.ts';
import { cellsUnder, mindingCut, numberIn, plainName, type Table, type Row as TableRow } from '../io/csv.ts';
import { quote, toNumber } from '../io/text.ts';
import { inRange, otherHanded, RANGE } from './space.ts';

const vectorColumns = (name: string) => ['X', 'Y', 'Z'].map((axis) => name + axis);
export const CSV_COLUMNS = ['No.', ...['Pos', 'Front', 'Left', 'Up'].flatMap(vectorColumns)];

/** The spacing of written points, and the most of them that keep a file within what its reader takes. */
export const CSV_POINTS = { finest: 0.25, most: 200_000 };
const MOST_TITLE_NUMBERS = 3;
/** How far from 1 the length of a direction may be: far more than rounding to two decimals does. */
const UNIT_SLACK = 0.1;

/** In Hoverline's axes. */
export interface Row {
  readonly line: number;
  readonly number: number;
  readonly position: Triple;
  /** Null where the file has zeros, as one exporter always writes. */
  readonly front: Triple | null;
  readonly left: Triple;
  /** Read only in place of a front, and null if the file has none. */
  readonly up: Triple | null;
}

const isHeader = ({ text }: TableRow) => /pos[ _-]?x/i.test(text);
const numbersIn = ({ cells }: TableRow) => cells.filter((cell) => inRange(toNumber(cell))).length;

const namesDirections = ({ text }: TableRow) =>
  /front[ _-]?[xyz]\b/i.test(text) || (/pos[ _-]?[xyz]/i.test(text) && /(left|up)[ _-]?[xyz]\b/i.test(text));

/**
 * A spline that has lost some of its columns or their names is one still, but a game may log PosX, PosY, PosZ alone.
 * `places` is the row or the comment that names the columns of some place, if there is one.
 */
export function isSpline({ rows }: Table, places: TableRow | undefined): boolean {
  if (places) return namesDirections(places);
  return rows.some((row) => namesDirections(row) || numbersIn(row) === CSV_COLUMNS.length);
}

function rowReader(table: Table, header: TableRow, names: readonly string[]): (row: TableRow) => Row {
  const columnOf = (name: string) => names.map(plainName).indexOf(plainName(name));
  const [position, front, left] = ['Pos', 'Front', 'Left'].map((vector) =>
    vectorColumns(vector).map((name) => {
      if (columnOf(name) < 0) throw new InputError(`line ${header.line}: there is no ${name} column`);
      return { name, column: columnOf(name) };
    }),
  );
  const up = vectorColumns('Up').map((name) => ({ name, column: columnOf(name) }));
  const numbering = columnOf(CSV_COLUMNS[0]);
  return (row) => {
    const cells = cellsUnder(names.length, row, table);
    const refuse = (complaint: string): never => {
      throw new InputError(`line ${row.line}: ${complaint}`);
    };
    const vector = (columns: typeof position) =>
      otherHanded(
        columns.map(({ name, column }) => {
          const value = numberIn(cells[column]);
          const found = () => (cells[column] ? quote(cells[column]) : 'missing');
          return inRange(value) ? value : refuse(`${name} is ${found()}; it must be ${RANGE}`);
        }),
      );
    const direction = (columns: typeof position) => {
      const value = vector(columns);
      const isUnit = Math.abs(vec3d.length(value) - 1) < UNIT_SLACK;
      return isUnit ? value : refuse(`${columns.map(({ name }) => name).join(', ')} is not a unit vector`);
    };
    const unlessZero = (columns: typeof position) =>
      vector(columns).some(Boolean) ? direction(columns) : null;
    const [place, forward] = [vector(position), unlessZero(front)];
    return {
      line: row.line,
      number: toNumber(cells[numbering] ?? ''),
      position: place,
      front: forward,
      left: direction(left),
      up: !forward && up.every(({ column }) => cells[column]) ? unlessZero(up) : null,
    };
  };
}

/** Rows that a spreadsheet has sorted by another column are put back in order. */
function inOrder(rows: Row[]): Row[] {
  const numbers = new Set(rows.map(({ number }) => number));
  return numbers.size === rows.length && !numbers.has(Number.NaN)
    ? rows.sort((a, b) => a.number - b.number)
    : rows;
}

/** Lines above the table are a title. Without a header, the columns are in NoLimits' order. */
function findBody({ rows }: Table): { first: TableRow; names: readonly string[]; body: TableRow[] } {
  const header = rows.find(isHeader);
  if (header) {
    const body = rows.filter((row) => row.line > header.line && !isHeader(row));
    return { first: header, names: header.cells, body };
  }
  // A damaged row has numbers still, and must not pass for a title.
  const start = rows.findIndex((row) => numbersIn(row) > MOST_TITLE_NUMBERS);
  if (start >= 0 && numbersIn(rows[start]) === CSV_COLUMNS.length)
    return { first: rows[start], names: CSV_COLUMNS, body: rows.slice(start) };
  throw new InputError(
    'this is not a NoLimits 2 track spline: no line names the columns PosX, PosY, PosZ, FrontX…',
  );
}

export function readRows(table: Table): { rows: Row[]; warnings: string[] } {
  const { first, names, body } = findBody(table);
  return mindingCut(table, body, () => inOrder(body.map(rowReader(table, first, names))));
}
