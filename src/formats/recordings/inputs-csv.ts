// A table of controls against time, to fly in place of the autopilot.
import { InputError } from '../../layout/input-error.ts';
import { CONTROL_NAMES, type Controls, createControls } from '../../sim/controls.ts';
import type { TimedControls } from '../../sim/drivers/timed-controls.ts';
import { LONGEST_RUN } from '../../sim/tick.ts';
import { cellsUnder, mindingCut, plainName, type Row, readTable, type Table } from '../io/csv.ts';
import { decodeText, quote, toNumber } from '../io/text.ts';

const COLUMNS = ['time', ...CONTROL_NAMES] as const;
const MOST_ROWS = 1_000_000;

const RANGES: Record<'time' | keyof Controls, readonly [number, number]> = {
  time: [0, LONGEST_RUN],
  thrust: [0, 1],
  steer: [-1, 1],
  pitch: [-1, 1],
  leftBrake: [0, 1],
  rightBrake: [0, 1],
};

const isHeader = ({ cells }: Row) => cells.map(plainName).includes('time');

function rowReader(
  table: Table,
  header: Row,
  warnings: string[],
): (row: Row, last: boolean) => TimedControls {
  const names = header.cells.map(plainName);
  const columns = COLUMNS.map((name) => ({ name, column: names.indexOf(plainName(name)) }));
  const repeated = columns.find(({ name, column }) => names.lastIndexOf(plainName(name)) !== column);
  if (repeated) throw new InputError(`line ${header.line}: there are two ${repeated.name} columns`);
  const missing = columns.filter(({ column }) => column < 0).map(({ name }) => name);
  if (missing.length === CONTROL_NAMES.length) {
    throw new InputError(`line ${header.line}: the columns must be ${COLUMNS.join(', ')}`);
  }
  if (missing.length > 0) warnings.push(`there is no column for ${missing.join(', ')}; 0 is used`);
  const present = columns.filter(({ column }) => column >= 0);
  return (given, last) => {
    const cells = cellsUnder(names.length, given, table);
    const row = { time: 0, ...createControls() };
    for (const { name, column } of present) {
      // The last row only ends the run, so its time is all that it needs.
      if (last && name !== 'time' && !cells[column]) continue;
      const [low, high] = RANGES[name];
      row[name] = toNumber(cells[column] ?? '');
      if (row[name] >= low && row[name] <= high) continue;
      const found = cells[column] ? quote(cells[column]) : 'missing';
      throw new InputError(
        `line ${given.line}: ${name} is ${found}; it must be a number from ${low} to ${high}`,
      );
    }
    return row;
  };
}

function readBody(table: Table, header: Row, body: readonly Row[], warnings: string[]): TimedControls[] {
  const readRow = rowReader(table, header, warnings);
  const rows = body.map((row, i) => readRow(row, i > 0 && i === body.length - 1));
  if (rows.length === 0) throw new InputError('there are no rows of inputs under the header');
  const early = rows.findIndex((row, i) => i > 0 && row.time < rows[i - 1].time);
  if (early > 0) throw new InputError(`line ${body[early].line}: the time is earlier than the row before's`);
  return rows;
}

/** Columns may come in any order, and others are ignored, so a telemetry file will do. */
export function readInputs(bytes: Uint8Array): { rows: TimedControls[]; warnings: string[] } {
  const table = readTable(decodeText(bytes), 'a table of inputs', MOST_ROWS);
  const header = table.rows.find(isHeader);
  if (!header) throw new InputError(`no line names the columns ${COLUMNS.join(', ')}`);
  const warnings: string[] = [];
  const body = table.rows.filter(({ line, text }) => line > header.line && text !== header.text);
  const read = mindingCut(table, body, () => readBody(table, header, body, warnings));
  // A last row of a time alone is whole.
  if (body[body.length - 1].cells.length > 1) warnings.push(...read.warnings);
  return { rows: read.rows, warnings };
}
