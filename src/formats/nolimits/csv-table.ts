// The rows of a NoLimits 2 track spline, as NoLimits writes them or as a spreadsheet saves them again.
import { vec3d } from 'wgpu-matrix';
import { InputError } from '../../layout/input-error.ts';
import type { Triple } from '../../math/vector.ts';
import { cellsOf, filledLines, type Line, plainName, rowOf, separatorOf } from '../io/csv.ts';
import { quote, toNumber } from '../io/text.ts';
import { inRange, otherHanded, RANGE } from './space.ts';

const vectorColumns = (name: string) => ['X', 'Y', 'Z'].map((axis) => name + axis);
export const CSV_COLUMNS = ['No.', ...['Pos', 'Front', 'Left', 'Up'].flatMap(vectorColumns)];

const MOST_ROWS = 250_000;
/** How far from 1 the length of a direction may be: far more than rounding to two decimals does. */
const UNIT_SLACK = 0.1;
/** Such a mark is told from a decimal one only where another kind of mark follows it. */
const THOUSANDS_MARK = /^([+-]?\d{1,3})([.,'\s])(?=\d{3}(?!\2)[.,]\d+$)/;

/** In Hoverline's axes. */
export interface Row {
  readonly number: number;
  readonly position: Triple;
  readonly front: Triple;
  readonly left: Triple;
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
    return {
      number: toNumber(cells[numbering] ?? ''),
      position: vector(position),
      front: direction(front),
      left: direction(left),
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

/** Lines above the header are a title. Without a header, the columns are in NoLimits' order. */
export function readRows(text: string): Row[] {
  const lines = filledLines(text, 'a track spline', MOST_ROWS);
  const header = lines.find(isHeader);
  if (header) {
    const read = rowReader(header, cellsOf(header, separatorOf(header)));
    return inOrder(lines.filter((line) => line.number > header.number && !isHeader(line)).map(read));
  }
  const [first] = lines;
  if (
    first &&
    cellsOf(first, separatorOf(first)).filter((cell) => inRange(toNumber(cell))).length === CSV_COLUMNS.length
  ) {
    return inOrder(lines.map(rowReader(first, CSV_COLUMNS)));
  }
  throw new InputError(
    'this is not a NoLimits 2 track spline: no line names the columns PosX, PosY, PosZ, FrontX…',
  );
}
