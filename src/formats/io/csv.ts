// Tables of text, as programs write them and as spreadsheets save them again.
import Papa from 'papaparse';
import { InputError } from '../../layout/input-error.ts';
import { lineAt, toNumber } from './text.ts';

export interface Row {
  /** From 1. */
  readonly line: number;
  readonly text: string;
  /** Trimmed, and without the empty ones at the end. */
  readonly cells: readonly string[];
}

export interface Table {
  /** Without blank rows and comments. */
  readonly rows: readonly Row[];
  readonly comments: readonly Row[];
  readonly separator: string;
  /** The last row, if no line break follows it. */
  readonly unfinished?: Row;
}

/** A comma comes last, as it may also be the decimal mark. */
const SEPARATORS = ['\t', ';', '|', ' ', ','];
/** Characters by which the separator is chosen. */
const SAMPLE = 32_000;
const LONGEST_LINE = 2_000;
/** Each sends the parser to the end of the text and back. */
const MOST_STRAY_QUOTES = 20;
/** Blank rows and comments among them. */
const LINES_A_ROW = 4;

/** A row whose first cell is a spreadsheet's error, such as #VALUE! or #N/A, is no comment. */
const COMMENT = /^(#(?![A-Z/0]+[!?]|N\/A)|```)/;
const FILLED = /[^\s,;|"]/;
/** Such a mark is told from a decimal one only where another kind of mark follows it. */
const THOUSANDS_MARK = /^([+-]?\d{1,3})([.,'\s])(?=\d{3}(?!\2)[.,]\d+$)/;

/** NaN for a cell that is no number, or is not there. */
export const numberIn = (cell = '') => toNumber(cell.replace(THOUSANDS_MARK, '$1'));
export const isNumber = (cell?: string) => !Number.isNaN(numberIn(cell));

function tidied(cells: readonly string[], separator: string): string[] {
  const trimmed = cells.map((cell) => cell.trim());
  return separator === ' ' ? trimmed.filter(Boolean) : trimmed.slice(0, trimmed.findLastIndex(Boolean) + 1);
}

/** The cells of a line that stands alone, and shows its own separator if none is given. */
export function cellsOfLine(
  line: string,
  delimiter = SEPARATORS.find((mark) => mark !== ' ' && line.includes(mark)) ?? ' ',
): string[] {
  return tidied(Papa.parse<string[]>(line, { delimiter, newline: '\n' }).data[0] ?? [], delimiter);
}

/** A spreadsheet that missed the separators holds each row in its first cell, and saves that in quotes. */
function spread(cells: string[], isQuoted: boolean): string[] {
  const [first = ''] = cells;
  if (!isQuoted || first.includes('\n')) return cells;
  // A lone number is quoted for its decimal comma. No remark has tabs, so cells after such a row are remarks.
  return (cells.length > 1 ? first.includes('\t') : !isNumber(first)) ? cellsOfLine(first) : cells;
}

/** Hands over every row. Gives the line at which it gave up, if too many quotes were out of place. */
function eachRow(text: string, delimiter: string, take: (row: Row) => void): number | undefined {
  let [line, start] = [1, 0];
  const give = (cells: string[], end: number) => {
    const saved = text.slice(start, end).replace(/\n$/, '');
    take({ line, text: saved, cells });
    line += lineAt(saved, saved.length);
    start = end;
  };
  for (let strays = 0; start < text.length; strays++) {
    if (strays > MOST_STRAY_QUOTES) return line - 1;
    const from = start;
    Papa.parse<string[]>(text.slice(from), {
      delimiter,
      newline: '\n',
      fastMode: false,
      step({ data, errors, meta }, parser) {
        if (errors.length === 0)
          return give(spread(tidied(data, delimiter), text[start] === '"'), from + meta.cursor);
        // A quote in a title, or one that was cut off, must not swallow the rows after it.
        const end = text.indexOf('\n', start) + 1 || text.length;
        give(cellsOfLine(text.slice(start, end).replaceAll('"', ''), delimiter), end);
        parser.abort();
      },
    });
  }
  return undefined;
}

/** The one that gives the most numbers, or else names. Papa's own guess takes decimal commas for separators. */
function separatorOf(text: string): string {
  const scores = SEPARATORS.map((separator) => {
    let score = 0;
    eachRow(text.slice(0, SAMPLE), separator, ({ cells }) => {
      if (COMMENT.test(cells[0])) return;
      for (const cell of cells) {
        if (isNumber(cell) && !cell.endsWith(',')) score += SAMPLE;
        else if (separator !== ' ' && /^[a-z][^\t;|,]*$/i.test(cell)) score++;
      }
    });
    return score;
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))];
}

const tooMany = (line: number, mostRows: number) =>
  new InputError(`line ${line}: the limit is ${mostRows.toLocaleString('en-US')} rows`);

/** Refuses, before any of it is parsed, what would take all of the memory. */
function checkSize(text: string, kind: string, mostRows: number): void {
  let line = 0;
  for (const [, saved] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (++line > LINES_A_ROW * mostRows) throw tooMany(line, mostRows);
    if (saved.length > LONGEST_LINE) throw new InputError(`line ${line} is too long to be a row of ${kind}`);
  }
}

/** `kind` says what the file should be. */
export function readTable(saved: string, kind: string, mostRows: number): Table {
  checkSize(saved, kind, mostRows);
  // Papa takes one kind of line end, and a quote only at a cell's very start. Joined files have a BOM between them.
  const text = saved.replace(/\r\n?/g, '\n').replace(/(?<=^|[\t;|,]) +(?=")|\uFEFF/gm, '');
  const separator = separatorOf(text);
  const [rows, comments]: Row[][] = [[], []];
  const stray = eachRow(text, separator, (row) => {
    if (FILLED.test(row.text)) (COMMENT.test(row.cells[0]) ? comments : rows).push(row);
    if (rows.length > mostRows) throw tooMany(row.line, mostRows);
  });
  if (stray) throw new InputError(`line ${stray}: a quote is out of place, here and in the rows before`);
  const last = rows.at(-1);
  return { rows, comments, separator, unfinished: last && text.endsWith(last.text) ? last : undefined };
}

/** The cells of a row under a header of `columns` names. */
export function cellsUnder(columns: number, { line, cells }: Row, { separator }: Table): readonly string[] {
  if (cells.length <= columns) return cells;
  const cure = separator === ',' ? '; with decimal commas, separate the cells by semicolons or tabs' : '';
  throw new InputError(`line ${line}: there are ${cells.length} cells for ${columns} columns${cure}`);
}

const decimalsOf = (cell = '') => /[.,](\d*)$/.exec(cell)?.[1].length ?? 0;

/** So many rows, each with the same count of so many decimals, show that a program wrote them. */
const EVEN = { rows: 3, decimals: 3 };
const ROWS_COMPARED = 50;

/**
 * The last of `rows`, if the text stops within it: it has no line break, and fewer numbers or decimals than all of the
 * rows just before it. A table states no length, so a cut between rows cannot be known.
 */
function cutRowOf({ unfinished }: Table, rows: readonly Row[]): Row | undefined {
  const last = rows.at(-1);
  if (!last || last !== unfinished) return undefined;
  const { cells } = last;
  const before = rows.slice(-1 - ROWS_COMPARED, -1).map((row) => row.cells);
  const goesOn = (row: readonly string[]) => isNumber(row[cells.length]);
  if (before.length > 0 && before.every(goesOn)) return last;
  const [usual, ...others] = before.map((row) => decimalsOf(row[cells.length - 1]));
  const isEven =
    before.length >= EVEN.rows && usual >= EVEN.decimals && others.every((decimals) => decimals === usual);
  return isEven && decimalsOf(cells.at(-1)) < usual ? last : undefined;
}

const MAY_BE_CUT = 'the file ends in the middle of this row, so it may be cut short';

/** Runs `read` on the `body` of a table. A cut last row is a warning, or is named as the cause if `read` refuses it. */
export function mindingCut<T>(
  table: Table,
  body: readonly Row[],
  read: () => T,
): { rows: T; warnings: string[] } {
  const cut = cutRowOf(table, body);
  if (!cut) return { rows: read(), warnings: [] };
  const place = `line ${cut.line}:`;
  try {
    return { rows: read(), warnings: [`${place} ${MAY_BE_CUT}`] };
  } catch (error) {
    const isOfCut = error instanceof InputError && error.message.startsWith(place);
    throw isOfCut ? new InputError(`${error.message}; ${MAY_BE_CUT}`) : error;
  }
}

/** A column's name without its letter case, spaces or punctuation. */
export const plainName = (name: string) => name.toLowerCase().replace(/[^a-z]/g, '');
