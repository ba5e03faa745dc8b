// What a project file may hold, from the key table. The reader adds the defaults.
import * as v from 'valibot';
import { isTuple, type KeyTable, type Row, TUPLES } from '../../layout/key-kinds.ts';
import { LAYOUT_KEYS } from '../../layout/keys.ts';
import { choiceNamed, listed } from '../io/text.ts';

const number = v.number('a number');
const text = v.string('text');
const index = v.pipe(number, v.integer('a whole number'), v.minValue(0, '0 or more'));

const object = (entries: v.ObjectEntries) => v.object(entries, 'an object');

const tuple = (kind: keyof typeof TUPLES) =>
  v.custom((value) => isTuple(kind, value), TUPLES[kind].described);

function choice(choices: readonly string[]): v.GenericSchema {
  // The physics modes look like numbers, and get written as such.
  const spelled = v.transform((name: unknown) =>
    typeof name === 'object' ? name : (choiceNamed(choices, `${name}`) ?? name),
  );
  return v.pipe(v.unknown(), spelled, v.picklist(choices, `one of ${listed(choices)}`));
}

function schemaOf(row: Row): v.GenericSchema {
  switch (row.kind) {
    case 'flag':
      return v.boolean('true or false');
    case 'number':
      return row.whole ? index : number;
    case 'vector':
    case 'byClass':
      return tuple(row.kind);
    case 'text':
      return row.form ? v.pipe(text, v.regex(row.form.pattern, row.form.described)) : text;
    case 'choice':
      return choice(row.choices);
    case 'routeId':
      return index;
    case 'nodeId':
      return object({ route: v.optional(index, 0), node: v.optional(index, 0) });
    case 'triangles':
      return object({ positions: text, indices: text });
    case 'group':
      return object(entriesOf(row.table));
    case 'list':
      return v.array(object(entriesOf(row.table)), 'a list');
  }
}

function entriesOf({ rows }: KeyTable): v.ObjectEntries {
  const entryOf = (row: Row) => {
    if (row.written === 'required') return schemaOf(row);
    return row.usual === null ? v.nullish(schemaOf(row)) : v.optional(schemaOf(row));
  };
  return Object.fromEntries(rows.map((row) => [row.key, entryOf(row)]));
}

export const PROJECT = object({ format: text, version: number, ...entriesOf(LAYOUT_KEYS) });

/** Where an issue lies, such as `routes[0].nodes[3].tilt`, and what is wrong there. */
export function describeIssue({ path, message, input }: v.BaseIssue<unknown>): string {
  const steps = (path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${key}`));
  const place = steps.join('').slice(1);
  return input === undefined ? `${place} is missing` : `${place} must be ${message}`;
}
