// The numbers in the rows under a header.
import { InputError } from '../../layout/input-error.ts';
import { cellsUnder, isNumber, numberIn, type Row, type Table } from '../io/csv.ts';
import { quote } from '../io/text.ts';
import type { Column, Header } from './header.ts';

/** Far beyond any map's grid in millimetres, and far short of where a square overflows. */
const LARGEST = 1e11;
/** 1,234 is a thousand and more to some, and one and a bit to others. */
const EITHER_WAY = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

export function bodyUnder({ row, lastLine }: Header, { rows }: Table): Row[] {
  return rows.filter(({ line, text }) => line > lastLine && text !== row.text);
}

/** Gives a column's numbers in metres or degrees, if it states its unit. Blanks are NaN where they are allowed. */
export function columnReader(table: Table, header: Header, body: readonly Row[]) {
  for (const row of body) cellsUnder(header.columns.length, row, table);
  const used = header.columns.filter(({ role }) => role && role !== 'time');
  const isDecimalMark = (mark: string) =>
    body.some(({ cells }) =>
      used.some(({ index }) => {
        const cell = cells[index] ?? '';
        return cell.match(/[.,](?=\d*$)/)?.[0] === mark && isNumber(cell) && !EITHER_WAY.test(cell);
      }),
    );
  const [point, comma] = ['.', ','].map(isDecimalMark);
  const doubtful = point === comma ? undefined : point ? ',' : '.';
  return ({ index, name, unit = 1 }: Column, blanks?: 'may be blank'): number[] =>
    body.map(({ line, cells }) => {
      const cell = cells[index] ?? '';
      if (blanks && !cell) return Number.NaN;
      const value = numberIn(cell);
      const refuse = (complaint: string) =>
        new InputError(
          `line ${line}: ${name.slice(0, 40)} is ${cell ? quote(cell) : 'missing'}; ${complaint}`,
        );
      if (!(Math.abs(value) <= LARGEST))
        throw refuse(`it must be a number${isNumber(cell) ? ' of fewer digits' : ''}`);
      if (doubtful && cell.includes(doubtful) && EITHER_WAY.test(cell))
        throw refuse('other rows have another decimal mark, so save the numbers without thousands marks');
      return value * unit;
    });
}
