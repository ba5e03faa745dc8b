// What the columns of a table without a header hold, going by their numbers.
import { InputError } from '../../layout/input-error.ts';
import { hypot } from '../../math/repeatable.ts';
import { meanOf } from '../../math/statistics.ts';
import { isNumber, numberIn, type Row, type Table } from '../io/csv.ts';
import { listed, quote } from '../io/text.ts';
import type { Column, Header, Role } from './header.ts';
import { spreadOf } from './shape.ts';

type Values = readonly number[];

const NAME_THEM = 'add a header that names them, such as x,y,z,width,bank or lat,lon';

const stepsOf = (values: Values) => values.slice(1).map((value, index) => value - values[index]);
const isPositive = (values: Values) => values.every((value) => value > 0);

/** A row's number, its distance along the line, or a time that runs on while the line comes round. */
function isCounter(first: Values, rest: readonly Values[]): boolean {
  const steps = stepsOf(first);
  const [across, along] = rest.slice(0, 3).toSorted((a, b) => spreadOf(b) - spreadOf(a));
  if (!along || spreadOf(along) === 0) return false;
  const isNumbering = first.every(Number.isInteger) && new Set(first).size === first.length;
  if (isNumbering && spreadOf(first) === first.length - 1) return true;
  if (!isPositive(steps)) return false;
  const alongSteps = stepsOf(along);
  const length = stepsOf(across).reduce((sum, step, index) => sum + hypot(step, alongSteps[index]), 0);
  const gap = hypot(across[0] - across[steps.length], along[0] - along[steps.length]);
  return (
    Math.abs(spreadOf(first) - length) < 0.02 * length ||
    (gap < 0.05 * length && spreadOf(along) > 0.1 * length)
  );
}

/** Two half widths are alike, both vary or neither does, and they are small beside the plan. */
function areSides(right: Values, left: Values, [x, y]: readonly Values[]): boolean {
  if (!isPositive(right) || !isPositive(left) || (spreadOf(right) === 0) !== (spreadOf(left) === 0))
    return false;
  const [less, more] = [meanOf(right), meanOf(left)].sort((a, b) => a - b);
  return more < 2 * less && more + spreadOf(right) < Math.min(spreadOf(x), spreadOf(y)) / 2;
}

function rolesOf(values: readonly Values[]): Role[] | undefined {
  const [, , third, fourth, fifth] = values;
  const place: Role[] = ['x', 'y', 'z'];
  if (values.length <= 3) return place.slice(0, values.length);
  if (values.length === 4) {
    if (areSides(third, fourth, values)) return ['x', 'y', 'right', 'left'];
    return [...place, isPositive(fourth) ? 'width' : 'bank'];
  }
  const hasSides = areSides(fourth, fifth, [
    values[0],
    spreadOf(third) > spreadOf(values[1]) ? third : values[1],
  ]);
  if (values.length === 6 && hasSides) return [...place, 'right', 'left', 'bank'];
  if (values.length > 5) return undefined;
  // A width beside a steady bank looks the same, and is the commoner.
  if (hasSides && (spreadOf(fifth) > 0 || fourth[0] === fifth[0])) return [...place, 'right', 'left'];
  if (areSides(third, fourth, values)) return ['x', 'y', 'right', 'left', 'bank'];
  return isPositive(fourth) ? [...place, 'width', 'bank'] : undefined;
}

/** The halves of numbers whose decimal commas were taken for separators: whole, and every second one at random. */
function areHalves(body: readonly Row[], [, second]: readonly Values[]): boolean {
  if (body.some(({ text }) => text.includes('.')) || second.some((value) => value < 0)) return false;
  const jumps = body.length > 20 && meanOf(stepsOf(second), Math.abs) > spreadOf(second) / 5;
  return jumps || body.some(({ cells }) => /^0\d/.test(cells[1]));
}

/** Rows above the first that is like the middle one are a title. */
function bodyOf({ rows }: Table): { title?: Row; body: readonly Row[]; usual: Row } {
  const filled = rows.filter(({ cells }) => cells.filter(isNumber).length > 1);
  const usual = filled[(filled.length - 1) >> 1];
  if (!usual) {
    throw new InputError(
      'this is not a NoLimits 2 track spline or a table of points: no row has numbers for x and y',
    );
  }
  const first =
    filled.find(({ cells }) => cells.length === usual.cells.length || cells.every(isNumber)) ?? usual;
  const start = rows.indexOf(first);
  return { title: rows[start - 1], body: rows.slice(start), usual };
}

/** The header that the table would have had, and that in words. */
export function guessHeader(table: Table): { header: Header; guess: string } {
  const { title, body, usual } = bodyOf(table);
  const { line } = body[0];
  if (title?.cells.length === usual.cells.length && table.separator !== ' ') {
    throw new InputError(
      `line ${title.line}: the columns are ${listed(title.cells.slice(0, 5).map(quote))}; points need x and y, or lat and lon, and a NoLimits 2 track spline PosX, FrontX…`,
    );
  }
  const numeric = usual.cells.flatMap((cell, index) => (isNumber(cell) ? index : []));
  // A damaged row is refused later, with its line.
  const whole = body.filter(({ cells }) => numeric.every((index) => isNumber(cells[index])));
  const values = numeric.map((index) => whole.map(({ cells }) => numberIn(cells[index])));
  if (table.separator === ',' && values.length > 2 && areHalves(body, values)) {
    throw new InputError(
      `line ${line}: commas seem to be both the separator and the decimal mark; separate the cells by semicolons or tabs`,
    );
  }
  const counter: Role[] = isCounter(values[0], values.slice(1)) ? ['counter'] : [];
  const rest = rolesOf(values.slice(counter.length));
  if (!rest)
    throw new InputError(
      `line ${line}: it is not clear what the ${numeric.length} columns hold; ${NAME_THEM}`,
    );
  const roles = [...counter, ...rest];
  const columns = usual.cells.map((_, index): Column => {
    const role = roles[numeric.indexOf(index)];
    // Widths to the right and left are the form in which real circuits are published.
    return { index, name: role ?? '', role, unit: roles.includes('right') ? 1 : undefined };
  });
  const words = roles.map((role) => (role === 'right' || role === 'left' ? `width to the ${role}` : role));
  return {
    header: { row: { line, text: '', cells: [] }, columns, lastLine: line - 1 },
    guess: `The columns have no names, and are read as ${words.join(', ')}; a header would settle it`,
  };
}
