// A table of controls against time, to fly in place of the autopilot.
import { InputError } from '../../layout/input-error.ts';
import { CONTROL_NAMES, type Controls, createControls } from '../../sim/controls.ts';
import type { TimedControls } from '../../sim/drivers/timed-controls.ts';
import { LONGEST_RUN } from '../../sim/tick.ts';
import { cellsOf, filledLines, type Line, mindingCut, plainName, rowOf, separatorOf } from '../io/csv.ts';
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

const namesOf = (line: Line) => cellsOf(line, separatorOf(line));
const isHeader = (line: Line) => namesOf(line).map(plainName).includes('time');

function rowReader(header: Line, warnings: string[]): (line: Line, last: boolean) => TimedControls {
  const names = namesOf(header).map(plainName);
  const columns = COLUMNS.map((name) => ({ name, column: names.indexOf(plainName(name)) }));
  const repeated = columns.find(({ name, column }) => names.lastIndexOf(plainName(name)) !== column);
  if (repeated) throw new InputError(`line ${header.number}: there are two ${repeated.name} columns`);
  const missing = columns.filter(({ column }) => column < 0).map(({ name }) => name);
  if (missing.length === CONTROL_NAMES.length) {
    throw new InputError(`line ${header.number}: the columns must be ${COLUMNS.join(', ')}`);
  }
  if (missing.length > 0) warnings.push(`there is no column for ${missing.join(', ')}; 0 is used`);
  const present = columns.filter(({ column }) => column >= 0);
  const separator = separatorOf(header);
  return (line, last) => {
    const cells = rowOf(line, separator, names.length);
    const row = { time: 0, ...createControls() };
    for (const { name, column } of present) {
      // The last row only ends the run, so its time is all that it needs.
      if (last && name !== 'time' && !cells[column]) continue;
      const [low, high] = RANGES[name];
      row[name] = toNumber(cells[column] ?? '');
      if (row[name] >= low && row[name] <= high) continue;
      const found = cells[column] ? quote(cells[column]) : 'missing';
      throw new InputError(
        `line ${line.number}: ${name} is ${found}; it must be a number from ${low} to ${high}`,
      );
    }
    return row;
  };
}

function readBody(header: Line, body: readonly Line[], warnings: string[]): TimedControls[] {
  const readRow = rowReader(header, warnings);
  const rows = body.map((line, i) => readRow(line, i > 0 && i === body.length - 1));
  if (rows.length === 0) throw new InputError('there are no rows of inputs under the header');
  const early = rows.findIndex((row, i) => i > 0 && row.time < rows[i - 1].time);
  if (early > 0)
    throw new InputError(`line ${body[early].number}: the time is earlier than the row before's`);
  return rows;
}

/** Columns may come in any order, and others are ignored, so a telemetry file will do. */
export function readInputs(bytes: Uint8Array): { rows: TimedControls[]; warnings: string[] } {
  const table = decodeText(bytes);
  const lines = filledLines(table, 'a table of inputs', MOST_ROWS);
  const header = lines.find(isHeader);
  if (!header) throw new InputError(`no line names the columns ${COLUMNS.join(', ')}`);
  const warnings: string[] = [];
  const body = lines.filter(({ number, text }) => number > header.number && text !== header.text);
  const separator = separatorOf(header);
  const read = mindingCut(table, body, separator, () => readBody(header, body, warnings));
  // A last row of a time alone is whole.
  if (cellsOf(body[body.length - 1], separator).length > 1) warnings.push(...read.warnings);
  return { rows: read.rows, warnings };
}
