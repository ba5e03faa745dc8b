import { VERSION_1_STATE } from '../../layout/version-1.ts';
import { Craft } from '../craft/craft.ts';
import { readField, writeField } from '../craft/state-fields.ts';
import { Standing } from '../race/progress.ts';
import { Tally } from '../race/tally.ts';
import { hashValues } from './hash.ts';

/** A simulation's whole state, as plain data that survives JSON. */
export interface Snapshot {
  readonly tick: number;
  /** Indices of the route, span and section that the craft is on. */
  readonly floor: readonly [number, number, number];
  /** Above that section, to tell whether an edit has since moved it. */
  readonly height: number;
  /** The fields that version 1 had, in its order. */
  readonly values: readonly number[];
  /** Any later fields that are not as they start, under names such as `craft.boost`. */
  readonly named?: Readonly<Record<string, readonly number[]>>;
  readonly lapTimes: readonly number[];
}

type Fields = Pick<Snapshot, 'values' | 'named'>;
type Part = keyof typeof VERSION_1_STATE;
type State = Readonly<Record<Part, object>>;

const FRESH: State = { craft: new Craft(), tally: new Tally(), standing: new Standing() };
const PARTS = Object.keys(VERSION_1_STATE) as Part[];

const VERSION_1 = PARTS.flatMap((part) => VERSION_1_STATE[part].map((field: string) => ({ part, field })));

const LATER = PARTS.flatMap((part) =>
  Object.keys(FRESH[part])
    .filter((field) => !VERSION_1.some((known) => known.part === part && known.field === field))
    .sort()
    .map((field) => ({ part, field, name: `${part}.${field}`, usual: readField(FRESH[part], field) })),
);

/** @internal */
export function fieldsOf(state: State): Fields {
  const values = VERSION_1.flatMap(({ part, field }) => readField(state[part], field));
  const named = LATER.flatMap(({ part, field, name, usual }) => {
    const numbers = readField(state[part], field);
    return numbers.some((value, at) => value !== usual[at]) ? [[name, numbers]] : [];
  });
  return named.length > 0 ? { values, named: Object.fromEntries(named) } : { values };
}

/** @internal */
export function restoreFields(state: State, { values, named }: Fields): void {
  let at = 0;
  for (const { part, field } of VERSION_1) at += writeField(state[part], field, values, at);
  for (const { part, field, name, usual } of LATER) {
    writeField(state[part], field, named?.[name]?.length === usual.length ? named[name] : usual);
  }
}

/** @internal */
export const SNAPSHOT_SIZE = fieldsOf(FRESH).values.length;

/**
 * A later field of the tally is left out. It only counts what the flight did, so it may move in a run that was
 * recorded before it existed, and that run must keep its hash.
 * @internal
 */
export function hashOfRun({ values, named = {}, lapTimes }: Fields & Pick<Snapshot, 'lapTimes'>): string {
  const flown = Object.entries(named).filter(([name]) => !name.startsWith('tally.'));
  return hashValues([values, lapTimes], flown.length > 0 ? flown : undefined);
}
