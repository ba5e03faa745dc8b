// The rows of a NoLimits 2 track spline, as NoLimits writes them or as a spreadsheet saves them again.
import { vec3d } from 'wgpu-matrix';
import { InputError } from '../../layout/input-error.ts';
import type { Triple } from '../../math/vector.ts';
import { cellsOf, filledLines, type Line, mindingCut, plainName, rowOf, separatorOf } from '../io/csv.ts';
import { quote, toNumber } from '../io/text.ts';
import { inRange, otherHanded, RANGE } from './space.ts';

const vectorColumns = (name: string) => ['X', 'Y', 'Z'].map((axis) => name + axis);
export const CSV_COLUMNS = ['No.', ...['Pos', 'Front', 'Left', 'Up'].flatMap(vectorColumns)];

/** The spacing of written points, and the most of them that keep a file within what its reader takes. */
export const CSV_POINTS = { finest: 0.25, most: 200_000 };
const MOST_ROWS = 250_000;
const MOST_TITLE_NUMBERS = 3;
/** How far from 1 the length of a direction may be: far more than rounding to two decimals does. */
const UNIT_SLACK = 0.1;
/** Such a mark is told from a decimal one only where another kind of mark follows it. */
const THOUSANDS_MARK = /^([+-]?\d{1,3})([.,'\s])(?=\d{3}(?!\2)[.,]\d+$)/;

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

const isHeader = ({ text }: Line) => /pos[ _-]?x/i.test(text);

function rowReader(header: Line, names: readonly string[]): (line: Line) => Row {
  const separator = separatorOf(header);
  const columnOf = (name: string) => names.map(plainName).indexOf(plainName(name));
  const [position, front, left] = ['Pos', 'Front', 'Left'].map((vector) =>
    vectorColumns(vector).map((name) => {
      if (columnOf(name) < 0) throw new InputError(`line ${header.number}: there is no ${name} column`);
      return { name, column: columnOf(name) };
    }),
  );
  const up = vectorColumns('Up').map((name) => ({ name, column: columnOf(name) }));
  const numbering = columnOf(CSV_COLUMNS[0]);
  return (line) => {
    const cells = rowOf(line, separator, names.length);
    const refuse = (complaint: string): never => {
      throw new InputError(`line ${line.number}: ${complaint}`);
    };
    const vector = (columns: typeof position) =>
      otherHanded(
        columns.map(({ name, column }) => {
          const value = toNumber((cells[column] ?? '').replace(THOUSANDS_MARK, '$1'));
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
      line: line.number,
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
function findTable(lines: readonly Line[]): { first: Line; names: readonly string[]; body: Line[] } {
  const header = lines.find(isHeader);
  if (header) {
    const body = lines.filter((line) => line.number > header.number && !isHeader(line));
    return { first: header, names: cellsOf(header, separatorOf(header)), body };
  }
  const numbersIn = (line: Line) =>
    cellsOf(line, separatorOf(line)).filter((cell) => inRange(toNumber(cell))).length;
  // A damaged row has numbers still, and must not pass for a title.
  const start = lines.findIndex((line) => numbersIn(line) > MOST_TITLE_NUMBERS);
  if (start >= 0 && numbersIn(lines[start]) === CSV_COLUMNS.length)
    return { first: lines[start], names: CSV_COLUMNS, body: lines.slice(start) };
  throw new InputError(
    'this is not a NoLimits 2 track spline: no line names the columns PosX, PosY, PosZ, FrontX…',
  );
}

export function readRows(text: string): { rows: Row[]; warnings: string[] } {
  const { first, names, body } = findTable(filledLines(text, 'a track spline', MOST_ROWS));
  return mindingCut(text, body, separatorOf(first), () => inOrder(body.map(rowReader(first, names))));
}
