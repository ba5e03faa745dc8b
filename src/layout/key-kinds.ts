// What a row of the key table can say. keys.ts has the rows.
import type { Triple } from '../math/vector.ts';

/** The formats that hold less than a project does. */
export const EXPORTS = ['ctl', 'trm', 'obj', 'splitObj', 'glb', 'nolimits'] as const;
export type Export = (typeof EXPORTS)[number];

export interface Facts {
  /** Each does what those after it do: `track` replans, `run` is hashed, and `verdict` is sent to the workers. */
  readonly changes: 'track' | 'run' | 'verdict' | 'nothing';
  /** Every other export names the key among its losses, if the layout uses it. */
  readonly keptBy: readonly Export[];
  /** In the designer's words, for messages. By default the key itself. */
  readonly name?: string;
  /** A phrase for its loss, in place of one made from the name and a count. */
  readonly lostAs?: string;
  /** A project leaves out a key that has its default, unless it is `always` written, or `required` too. */
  readonly written?: 'always' | 'required';
}

export type Limits = readonly [least: number, greatest: number];

/** A factor multiplies something, or is a share of it. */
export type Unit = 'length' | 'angle' | 'factor';

/** What a field or a drag needs to know of a number. */
export interface Quantity {
  readonly limits?: Limits;
  readonly unit?: Unit;
  readonly whole?: boolean;
}

interface Numeric extends Quantity {
  /** A layout with a value past these is refused. They can never tighten, since stored files must go on opening. */
  readonly limits: Limits;
  /** Where fields and drags stop, if that is sooner. A stored value past these opens as it is, with a warning. */
  readonly working?: Limits;
}

interface Textual {
  readonly form?: { readonly pattern: RegExp; readonly described: string };
}

interface Listed {
  /** What one item is called. */
  readonly item: string;
  readonly most?: number;
  /** A project gives each item one line. The line is cached, so the item may hold no `idOf` key. */
  readonly oneLine?: boolean;
}

type Kind =
  | { readonly kind: 'flag' | 'routeId' | 'nodeId' | 'triangles' }
  | ({ readonly kind: 'number' | 'vector' | 'byClass' } & Numeric)
  | ({ readonly kind: 'text' } & Textual)
  | { readonly kind: 'choice'; readonly choices: readonly string[] }
  | { readonly kind: 'group'; readonly table: KeyTable }
  | ({ readonly kind: 'list'; readonly table: KeyTable } & Listed);

/** `usual` is the default. */
export type Key<Value = unknown> = Facts & Kind & { readonly usual: Value };

/** A key in its table. A `later` one came after version 1, so a program's own objects may lack it. */
export type Row = Key & { readonly key: string; readonly name: string; readonly later: boolean };

export interface KeyTable<Values extends object = object> {
  /** In the order in which a project writes them. */
  readonly rows: readonly Row[];
  /** The rows that version 1 had, in its order. */
  readonly version1: readonly Row[];
  readonly defaults: Values;
}

type Keys = Readonly<Record<string, Key>>;

type Declared<Table extends Keys, Released> = {
  readonly [Name in keyof Table as Name extends Released ? Name : never]: Table[Name]['usual'];
} & { readonly [Name in keyof Table as Name extends Released ? never : Name]?: Table[Name]['usual'] };

/** The type of the objects that a table describes. */
export type ValuesOf<Table extends KeyTable> = Table['defaults'];

export function keyTable<Table extends Keys, Released extends keyof Table & string = never>(
  keys: Table,
  released: readonly Released[] = [],
): KeyTable<Declared<Table, Released>> {
  const rows = Object.entries<Key>(keys).map(
    ([key, facts]): Row => ({ name: key, ...facts, key, later: !released.includes(key as Released) }),
  );
  const defaults = rows.filter(({ usual }) => usual !== undefined).map(({ key, usual }) => [key, usual]);
  return {
    rows,
    version1: released.map((name) => rows.find(({ key }) => key === name) as Row),
    defaults: Object.fromEntries(defaults),
  };
}

export const flag = (usual: boolean, facts: Facts): Key<boolean> => ({ kind: 'flag', usual, ...facts });

export function number(usual: number, facts: Facts & Numeric): Key<number> {
  return { kind: 'number', usual, ...facts };
}

export function vector(usual: Triple, facts: Facts & Numeric): Key<Triple> {
  return { kind: 'vector', usual, ...facts };
}

/** A number for each speed class, from Toxic. */
export type ByClass = readonly [number, number, number, number, number];

export function byClass(usual: number, facts: Facts & Numeric): Key<ByClass> {
  return { kind: 'byClass', usual: [usual, usual, usual, usual, usual], ...facts };
}

/** The kinds that are lists of numbers: how many each has, and what a message calls it. */
export const TUPLES = {
  vector: { size: 3, described: 'a list of three numbers' },
  byClass: { size: 5, described: 'a list of five numbers, one for each class from Toxic' },
} as const;

export function isTuple(kind: keyof typeof TUPLES, value: unknown): boolean {
  return (
    Array.isArray(value) &&
    value.length === TUPLES[kind].size &&
    value.every((part) => typeof part === 'number')
  );
}

export const text = (usual: string, facts: Facts & Textual): Key<string> => ({
  kind: 'text',
  usual,
  ...facts,
});

export function choice<Choice extends string>(
  choices: readonly Choice[],
  usual: NoInfer<Choice>,
  facts: Facts,
): Key<Choice> {
  return { kind: 'choice', choices, usual, ...facts };
}

/** A mesh, which is never changed once it is made. */
export interface Triangles {
  /** Three numbers a vertex. */
  readonly positions: Float32Array;
  /** Three vertices a triangle. */
  readonly indices: Uint32Array;
}

export function triangles(facts: Facts): Key<Triangles> {
  const usual = { positions: new Float32Array(), indices: new Uint32Array() };
  return { kind: 'triangles', usual, ...facts };
}

/** Points at a route or a node, or at nothing. Files and hashes hold its index in place of the id. */
export function idOf(part: 'route' | 'node', facts: Facts): Key<number | null> {
  return { kind: `${part}Id`, usual: null, ...facts };
}

export function group<Values extends object>(table: KeyTable<Values>, facts: Facts): Key<Values> {
  return { kind: 'group', table, usual: table.defaults, ...facts };
}

export function list<Values extends object>(
  table: KeyTable<Values>,
  facts: Facts & Listed,
): Key<readonly Values[]> {
  return { kind: 'list', table, usual: [], ...facts };
}

/** The same key, but by default null, or left out. */
export function orElse<Value, Absent extends null | undefined>(
  usual: Absent,
  key: Key<Value>,
): Key<Value | Absent> {
  return { ...key, usual };
}

/** A number's or a vector's unit, and the limits at which editing it stops. */
export function quantityOf<Values extends object>(
  { rows }: KeyTable<Values>,
  key: keyof Values,
): Quantity & { readonly limits: Limits } {
  const { working, limits, unit, whole } = rows.find((row) => row.key === key) as Row & Numeric;
  return { limits: working ?? limits, unit, whole };
}

export function valueIn(values: object, { key, usual }: Row): unknown {
  const value = (values as Record<string, unknown>)[key];
  return value === undefined ? usual : value;
}

/** The objects that a group or a list holds. Any other key has none. */
export function partsIn(values: object, row: Row): readonly object[] {
  const value = valueIn(values, row);
  if (!value || !('table' in row)) return [];
  return row.kind === 'list' ? (value as object[]) : [value];
}

export function differsFromDefault(values: object, row: Row): boolean {
  const value = valueIn(values, row);
  if (value === row.usual) return false;
  if (!value || !row.usual) return true;
  if (row.kind in TUPLES) return (value as number[]).some((part, at) => part !== (row.usual as number[])[at]);
  if (row.kind === 'group') return row.table.rows.some((inner) => differsFromDefault(value, inner));
  return row.kind !== 'list' || (value as object[]).length > 0;
}

/** Edits share what they leave alone, so identity says what is the same. */
export function agreeOn(rows: readonly Row[], a: object, b: object): boolean {
  return rows.every((row) => valueIn(a, row) === valueIn(b, row));
}

/** Gives the defaults to all that `given` leaves out, at every depth. */
export function withDefaults<Values extends object>(
  { rows, defaults }: KeyTable<Values>,
  given: object,
): Values {
  const values = { ...defaults, ...given } as Record<string, unknown>;
  for (const row of rows) {
    if (!('table' in row) || !values[row.key] || values[row.key] === row.usual) continue;
    const parts = partsIn(values, row).map((part) => withDefaults(row.table, part));
    values[row.key] = row.kind === 'list' ? parts : parts[0];
  }
  return values as Values;
}
