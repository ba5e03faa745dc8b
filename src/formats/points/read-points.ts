// A table of points as a drawing of one line.
import { InputError } from '../../layout/input-error.ts';
import type { Triple } from '../../math/vector.ts';
import type { LineSource, ReadOptions } from '../format.ts';
import { mindingCut, numberIn, type Row, type Table } from '../io/csv.ts';
import { counted, listed, quote } from '../io/text.ts';
import type { Drawing, LinePoint } from '../lines/drawing.ts';
import { checkPlace, inLocalMetres, isNoFix, TOO_FAR } from '../maps/projection.ts';
import { bodyUnder, columnReader } from './cells.ts';
import { type Column, columnFor, type Header, type Role } from './header.ts';
import { areComputed, lengthOf, looksLikeDegrees, strayOf } from './shape.ts';
import { guessHeader } from './unnamed.ts';

type Guesses = LineSource['guesses'][number][];
type Plan = Pick<Drawing, 'units' | 'up' | 'precision'> & { readonly positions: readonly Triple[] };

/** Any other column may be left wholly blank. */
const PLACES: readonly Role[] = ['x', 'y', 'latitude', 'longitude'];

class PointTable {
  readonly guesses: Guesses = [];
  private readonly unused: Set<Column>;
  private readonly read: ReturnType<typeof columnReader>;

  constructor(
    table: Table,
    private readonly header: Header,
    private readonly body: readonly Row[],
  ) {
    this.unused = new Set(
      header.columns.filter(({ name, role }) => name && role !== 'time' && role !== 'counter'),
    );
    this.read = columnReader(table, header, body);
  }

  private column(role: Role): Column | undefined {
    const column = columnFor(role, this.header);
    const isBlank = column && !PLACES.includes(role) && this.body.every(({ cells }) => !cells[column.index]);
    return isBlank ? undefined : column;
  }

  private values(role: Role, blanks?: 'may be blank'): number[] | undefined {
    const column = this.column(role);
    if (!column) return undefined;
    this.unused.delete(column);
    // Lengths that state no unit share that of x, but no floor is measured in kilometres.
    const shared = role === 'bank' || this.column('latitude') ? 1 : Math.min(this.column('x')?.unit ?? 1, 1);
    return this.read({ ...column, unit: column.unit ?? shared }, blanks);
  }

  private onGlobe(longitudes: number[], latitudes: number[], heights?: number[]): Plan {
    const places = this.body.map(({ line }, row) =>
      checkPlace([longitudes[row], latitudes[row], heights?.[row] ?? Number.NaN], `line ${line}`),
    );
    const positions = inLocalMetres(places);
    if (!positions) throw new InputError(TOO_FAR);
    return {
      positions,
      units: 'metres',
      up: 'fixed',
      precision: this.column('time') ? 'recorded' : 'traced',
    };
  }

  private plan(): Plan {
    if (this.column('latitude') && this.column('longitude')) {
      const [longitudes = [], latitudes = []] = [this.values('longitude'), this.values('latitude')];
      // Beside a logger's places, x, y and z are its accelerations.
      const height = this.column('height') || this.column('x') ? 'height' : 'z';
      return this.onGlobe(longitudes, latitudes, this.values(height, 'may be blank'));
    }
    const [x = [], y, z] = [this.values('x'), this.values('y'), this.values('z')];
    if (!y && !z) throw new InputError(`line ${this.body[0].line}: z is missing; it must be a number`);
    const height = y && z ? undefined : this.values('height');
    const inMetres = this.column('x')?.unit !== undefined;
    if (y && looksLikeDegrees(x, y)) return this.degreesAsXY(x, y, z ?? height);
    const positions = x.map((east, row): Triple => {
      if (y) return [east, y[row], (z ?? height)?.[row] ?? 0];
      // With Y up in a right-handed space, Z points south.
      return height ? [east, height[row], z?.[row] ?? 0] : [east, 0 - (z?.[row] ?? 0), 0];
    });
    const upward = y ? 'z' : 'y';
    return {
      positions,
      units: inMetres ? 'metres' : 'model',
      up: y && z ? undefined : height ? upward : 'fixed',
      precision: !inMetres && areComputed(positions) ? 'exact' : 'traced',
    };
  }

  /** Maps' programs write a longitude as X. Without a header, the wrong order would mirror the track. */
  private degreesAsXY(x: number[], y: number[], heights?: number[]): Plan {
    if (this.header.row.cells.length === 0) {
      throw new InputError(
        `line ${this.header.row.line}: these look like degrees, which come in either order; add the header lat,lon or lon,lat`,
      );
    }
    this.guesses.push({
      about: 'file',
      text: 'X and Y look like degrees, and are read as longitude and latitude',
    });
    return this.onGlobe(x, y, heights);
  }

  private widths(): (readonly [number, number])[] | undefined {
    const hasSides = this.column('left') && this.column('right');
    const halves = hasSides ? undefined : this.values('width')?.map((width) => width / 2);
    const [left, right] = hasSides ? [this.values('left'), this.values('right')] : [halves, halves];
    if (!left || !right) return undefined;
    return this.body.map(({ line }, row) => {
      if (left[row] >= 0 && right[row] >= 0 && left[row] + right[row] > 0) return [left[row], right[row]];
      throw new InputError(`line ${line}: a width must be more than 0`);
    });
  }

  private banks(flip: boolean): number[] | undefined {
    const name = this.column('bank')?.name ?? '';
    // A logger's roll is its vehicle's.
    if (/^roll/i.test(name) && this.column('latitude')) return undefined;
    // In the race-track form it is a right-handed turn about the line, which raises the left edge.
    const raisesLeft = /^banking_rad$/i.test(name) !== flip;
    const banks = this.values('bank');
    if (banks?.some(Boolean)) {
      const unit = (this.column('bank')?.unit ?? 1) === 1 ? 'degrees' : 'radians';
      const text = `The bank is read as ${unit} that raise the ${raisesLeft ? 'left' : 'right'} edge`;
      this.guesses.push({ about: 'bank', text });
    }
    return banks?.map((bank) => (raisesLeft ? 0 - bank : bank));
  }

  /** Rows that a spreadsheet has sorted by another column are put back in the order of their numbers. */
  private inOrder(points: LinePoint[]): LinePoint[] {
    const counter = this.column('counter');
    if (!counter) return points;
    const numbers = this.body.map(({ cells }) => numberIn(cells[counter.index]));
    if (!numbers.every(Number.isInteger) || new Set(numbers).size < numbers.length) return points;
    const sorted = [...points.keys()].sort((a, b) => numbers[a] - numbers[b]).map((row) => points[row]);
    if (2 * lengthOf(sorted) >= lengthOf(points)) return points;
    this.guesses.push({ about: 'file', text: `The rows are put in the order of ${quote(counter.name)}` });
    return sorted;
  }

  drawing({ flipBank = false }: ReadOptions): Drawing {
    const { positions, ...plan } = this.plan();
    const stray = this.body[strayOf(positions)];
    if (stray)
      throw new InputError(`line ${stray.line}: this point lies far from all the others; check its numbers`);
    const [widths, banks] = [this.widths(), this.banks(flipBank)];
    const points = this.inOrder(
      positions.map((position, row) => ({ position, widths: widths?.[row], bank: banks?.[row] })),
    );
    const unused = [...this.unused].map(({ name }) => quote(name));
    if (unused.length > 0) this.guesses.push({ about: 'file', text: `No use is made of ${listed(unused)}` });
    return { format: 'CSV points', lines: [{ name: '', points }], ...plan, guesses: this.guesses };
  }
}

/** A logger goes on writing rows while its receiver has no fix. */
function withFix(rows: Row[], header: Header): Row[] {
  const [longitude, latitude] = [columnFor('longitude', header), columnFor('latitude', header)];
  if (!longitude || !latitude) return rows;
  const placeIn = ({ cells }: Row) => [longitude, latitude].map(({ index }) => numberIn(cells[index] || '0'));
  return rows.filter((row) => !isNoFix(placeIn(row)));
}

/** `named` is the table's own header, if it has one. */
export function drawingOfTable(table: Table, named: Header | undefined, options: ReadOptions): Drawing {
  const { header, guess } = named ? { header: named, guess: undefined } : guessHeader(table);
  const rows = bodyUnder(header, table);
  const body = withFix(rows, header);
  if (body.length === 0)
    throw new InputError(`line ${header.row.line}: there are no points under the header`);
  const { rows: drawing, warnings } = mindingCut(table, body, () =>
    new PointTable(table, header, body).drawing(options),
  );
  if (body.length < rows.length)
    warnings.push(`left out: ${counted(rows.length - body.length, 'row')} with no place`);
  const guesses: Guesses = guess ? [{ about: 'file', text: guess }] : [];
  return { ...drawing, guesses: [...guesses, ...(drawing.guesses ?? [])], warnings };
}
