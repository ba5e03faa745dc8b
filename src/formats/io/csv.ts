// Tables of text, as programs write them and as spreadsheets save them again.
import { InputError } from '../../layout/input-error.ts';
import { toNumber } from './text.ts';

const LONGEST_LINE = 2_000;
/** A row whose first cell is a spreadsheet's error, such as #VALUE! or #N/A, is no comment. */
const COMMENT = /^#(?![A-Z/0]+[!?]|N\/A)/;

const CODE_FENCE = /^```/;
const FILLED = /[^\s,;|"]/;
const FIRST_QUOTED_CELL = /^\s*"((?:[^"]|"")*)"(\s*|[,;].*)$/;

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
}

/** A spreadsheet that missed the separators holds each row in one cell, and saves that in quotes. */
function unquoted(line: string): string {
  const [, row, rest] = FIRST_QUOTED_CELL.exec(line) ?? [];
  if (row === undefined) return line;
  // A lone number is quoted for its decimal comma. No remark has tabs, so cells after such a row are remarks.
  const isRow = FILLED.test(rest) ? row.includes('\t') : Number.isNaN(toNumber(row.trim()));
  return isRow ? row.replaceAll('""', '"') : line;
}

/** Lines with nothing but separators are a spreadsheet's blank rows. `table` says what the file should be. */
export function filledLines(text: string, table: string, mostRows: number): Line[] {
  const lines: Line[] = [];
  let number = 0;
  for (const [, saved] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    number++;
    if (saved.length > LONGEST_LINE)
      throw new InputError(`line ${number} is too long to be a row of ${table}`);
    const line = unquoted(saved);
    if (!FILLED.test(line) || COMMENT.test(line) || CODE_FENCE.test(line)) continue;
    if (lines.push({ number, text: line }) > mostRows) {
      throw new InputError(`line ${number}: the limit is ${mostRows.toLocaleString('en-US')} rows`);
    }
  }
  return lines;
}

/** A comma comes late, as it may also be the decimal mark. */
export const separatorOf = ({ text }: Line) =>
  ['\t', ';', '|', ','].find((mark) => text.includes(mark)) ?? ' ';

export function cellsOf({ text }: Line, separator: string): string[] {
  const cells = [''];
  // Every second part lies between quotes.
  for (const [index, part] of text.split('"').entries()) {
    const [first, ...rest] = index % 2 ? [part] : part.split(separator);
    cells[cells.length - 1] += first;
    cells.push(...rest);
  }
  const trimmed = cells.map((cell) => cell.trim());
  return separator === ' ' ? trimmed.filter(Boolean) : trimmed.slice(0, trimmed.findLastIndex(Boolean) + 1);
}

/** The cells of a row under a header of `columns` names. */
export function rowOf(line: Line, separator: string, columns: number): string[] {
  const cells = cellsOf(line, separator);
  if (cells.length <= columns) return cells;
  const cure = separator === ',' ? '; with decimal commas, separate the cells by semicolons or tabs' : '';
  throw new InputError(`line ${line.number}: there are ${cells.length} cells for ${columns} columns${cure}`);
}

/** A column's name without its letter case, spaces or punctuation. */
export const plainName = (name: string) => name.toLowerCase().replace(/[^a-z]/g, '');
