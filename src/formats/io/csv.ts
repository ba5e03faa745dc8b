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

const decimalsOf = (cell = '') => /[.,](\d*)$/.exec(cell)?.[1].length ?? 0;

/** So many rows, each with the same count of so many decimals, show that a program wrote them. */
const EVEN = { rows: 3, decimals: 3 };
const ROWS_COMPARED = 50;

/**
 * The last of `rows`, if the text stops within it: it has no line break, and fewer numbers or decimals than all of the
 * rows just before it. A table states no length, so a cut between rows cannot be known.
 */
function cutRowOf(text: string, rows: readonly Line[], separator: string): Line | undefined {
  const last = rows.at(-1);
  if (!last || !text.endsWith(last.text)) return undefined;
  const cells = cellsOf(last, separator);
  const before = rows.slice(-1 - ROWS_COMPARED, -1).map((row) => cellsOf(row, separator));
  const goesOn = (row: string[]) => !Number.isNaN(toNumber(row[cells.length] ?? ''));
  if (before.length > 0 && before.every(goesOn)) return last;
  const [usual, ...others] = before.map((row) => decimalsOf(row[cells.length - 1]));
  const isEven =
    before.length >= EVEN.rows && usual >= EVEN.decimals && others.every((decimals) => decimals === usual);
  return isEven && decimalsOf(cells.at(-1)) < usual ? last : undefined;
}

const MAY_BE_CUT = 'the file ends in the middle of this row, so it may be cut short';

/** Runs `read` on the rows of `text`. A cut last row is a warning, or is named as the cause if `read` refuses it. */
export function mindingCut<T>(
  text: string,
  lines: readonly Line[],
  separator: string,
  read: () => T,
): { rows: T; warnings: string[] } {
  const cut = cutRowOf(text, lines, separator);
  if (!cut) return { rows: read(), warnings: [] };
  const place = `line ${cut.number}:`;
  try {
    return { rows: read(), warnings: [`${place} ${MAY_BE_CUT}`] };
  } catch (error) {
    const isOfCut = error instanceof InputError && error.message.startsWith(place);
    throw isOfCut ? new InputError(`${error.message}; ${MAY_BE_CUT}`) : error;
  }
}

/** A column's name without its letter case, spaces or punctuation. */
export const plainName = (name: string) => name.toLowerCase().replace(/[^a-z]/g, '');
