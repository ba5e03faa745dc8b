// What the names of a table's columns say that they hold.
import { InputError } from '../../layout/input-error.ts';
import { DEGREE } from '../../math/scalar.ts';
import { cellsOfLine, isNumber, plainName, type Row, type Table } from '../io/csv.ts';
import { quote } from '../io/text.ts';

const axis = (letter: string, others = '') => {
  const word = '(pos|position|point|p|coord|coordinate|loc|location|cent(er|re)(line)?|ref|worldposition)';
  return new RegExp(`^(${word}?${letter}|${letter}${word}${others})$`);
};
const side = (word: string) =>
  new RegExp(`^((wtr|w|(track|half)?width)(${word}|${word[0]})|${word}(w|(half)?width)?)$`);

/** Of names without their units, spaces or letter case. */
const ROLES = {
  x: axis('x', '|east|easting'),
  y: axis('y', '|north|northing'),
  z: axis('z'),
  height: /^(gps)?(height|h|ele|elev|elevation|alt|altitude)$/,
  latitude: /^(gps|position)?lat(itude)?$/,
  longitude: /^(gps|position)?(lon|lng|long|longitude)$/,
  width: /^(w|wtr|(track|road|total)?width)$/,
  left: side('left'),
  right: side('right'),
  bank: /^(bank|banking|tilt|roll|camber)(angle)?$/,
  time: /^(t|(gps|utc|date|elapsed)?time(stamp)?)$/,
  counter: /^(i|n|no|nr|id|idx|index|number|point|row|s|dist|distance|station)$/,
};

export type Role = keyof typeof ROLES;

/** In metres or degrees. */
const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(m|met(er|re)s?)$/, 1],
  [/^mm$/, 0.001],
  [/^cm$/, 0.01],
  [/^km$/, 1000],
  [/^(ft|feet)$/, 0.3048],
  [/^(yd|yards)$/, 0.9144],
  [/^(in|inches)$/, 0.0254],
  [/^(°|deg(rees?)?)$/, 1],
  [/^rad(ians?)?$/, 1 / DEGREE],
];

export interface Column {
  /** From 0. */
  readonly index: number;
  readonly name: string;
  readonly role?: Role;
  /** Metres or degrees in its unit, if it states one that is known. */
  readonly unit?: number;
}

export interface Header {
  readonly row: Row;
  readonly columns: readonly Column[];
  /** The line of its units, if they stand under the names, and else its own. */
  readonly lastLine: number;
}

const unitOf = (word = '') => UNITS.find(([pattern]) => pattern.test(word.toLowerCase()))?.[1];
const roleOf = (name: string) =>
  /\d/.test(name)
    ? undefined
    : (Object.keys(ROLES) as Role[]).find((role) => ROLES[role].test(plainName(name)));

const BRACKETED = /^([^([]*)[([]\s*([^)\]]*?)\s*[)\]]$/;
const SUFFIXED = /^(.*?)(?:[ _/-]+in)?(?:[ _/-]+|(?=[A-Z][a-z]+$))([A-Za-z°]+)$/;

function columnOf(name: string, index: number, unitBelow = ''): Column {
  const [, stem, word] = BRACKETED.exec(name) ?? SUFFIXED.exec(name) ?? [];
  const hasUnit = unitOf(word) !== undefined || BRACKETED.test(name) || /^m?s$/i.test(word);
  const role = name === '#' ? 'counter' : ((hasUnit ? roleOf(stem) : undefined) ?? roleOf(name));
  return { index, name, role, unit: unitOf(word) ?? unitOf(unitBelow.replace(/[()[\]]/g, '')) };
}

function namesPlaces(names: readonly string[]): boolean {
  const roles = new Set(names.map((name, index) => columnOf(name, index).role));
  return (
    (roles.has('x') && (roles.has('y') || roles.has('z'))) ||
    (roles.has('latitude') && roles.has('longitude'))
  );
}

/** A commented header need not have the rows' separator. */
function namesIn({ text, cells }: Row, below: Row | undefined): string[] {
  const [first = ''] = cells;
  if (first === '#' && cells.length === below?.cells.length) return [...cells];
  const uncommented = (name: string) => name.replace(/^[#%/]+\s*/, '');
  const names = cells.length > 1 ? cells.with(0, uncommented(first)) : cellsOfLine(uncommented(text));
  const kept = first === '#' && cells.length > 1 ? names.slice(1) : names;
  // Where spaces separate the cells, a unit in brackets has come away from its name.
  return kept.flatMap((name, index) => {
    if (/^[([]/.test(name) && index > 0) return [];
    return /^[([]/.test(kept[index + 1]) ? `${name} ${kept[index + 1]}` : name;
  });
}

/** A dash stands for none. */
const isUnit = (cell: string) => /^(-|°|[([].*[)\]])$/.test(cell) || unitOf(cell) !== undefined;

/** Loggers write a page about the session first. */
const ROWS_SEARCHED = 200;

/** The row that names x and y, x and z, or a latitude and a longitude. It may be a comment. */
export function findHeader({ rows, comments }: Table): Header | undefined {
  const top = rows.slice(0, ROWS_SEARCHED);
  const numbers = top.find(({ cells }) => cells.length > 1 && cells.every(isNumber))?.line ?? Infinity;
  const above = [...top, ...comments.slice(0, ROWS_SEARCHED).reverse()].filter(({ line }) => line < numbers);
  for (const row of above) {
    const below = rows.find(({ line }) => line > row.line);
    const names = [namesIn(row, below), cellsOfLine(row.text.replace(/^[#%/\s]+/, ''))].find(namesPlaces);
    if (!names) continue;
    const units = below?.cells.some(isNumber) === false && below.cells.some(isUnit);
    const columns = names.map((name, index) => columnOf(name, index, units ? below.cells[index] : ''));
    return { row, columns, lastLine: units ? below.line : row.line };
  }
  return undefined;
}

/** Two columns for one thing leave it open which is meant. */
export function columnFor(role: Role, { row, columns }: Header): Column | undefined {
  const [column, other] = columns.filter((each) => each.role === role);
  if (!other || role === 'time' || role === 'counter') return column;
  throw new InputError(
    `line ${row.line}: ${quote(column.name)} and ${quote(other.name)} both name the ${role} column; remove or rename one`,
  );
}
