// What a project file may hold, from the key table. The reader adds the defaults.
import * as v from 'valibot';
import { isTuple, type KeyTable, type Row, TUPLES } from '../../layout/key-kinds.ts';
import { LAYOUT_KEYS, NODE_KEYS } from '../../layout/keys.ts';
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

/** Makes a node of what a file gives for one, as soon as that is found sound. */
type NodeMaker = (given: object) => object;

function schemaOf(row: Row, makeNode: NodeMaker): v.GenericSchema {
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
      return object(entriesOf(row.table, makeNode));
    case 'list': {
      const item: v.GenericSchema<object> = object(entriesOf(row.table, makeNode));
      return v.array(row.table === NODE_KEYS ? v.pipe(item, v.transform(makeNode)) : item, 'a list');
    }
  }
}

function entriesOf({ rows }: KeyTable, makeNode: NodeMaker): v.ObjectEntries {
  const entryOf = (row: Row) => {
    const schema = schemaOf(row, makeNode);
    if (row.written === 'required') return schema;
    return row.usual === null ? v.nullish(schema) : v.optional(schema);
  };
  return Object.fromEntries(rows.map((row) => [row.key, entryOf(row)]));
}

/** Nodes are made one at a time, so that a large file is never held in several forms at once. */
export const projectSchema = (makeNode: NodeMaker) =>
  object({ format: text, version: number, ...entriesOf(LAYOUT_KEYS, makeNode) });

/** Where an issue lies, such as `routes[0].nodes[3].tilt`, and what is wrong there. */
export function describeIssue({ path, message, input }: v.BaseIssue<unknown>): string {
  const steps = (path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${key}`));
  const place = steps.join('').slice(1);
  return input === undefined ? `${place} is missing` : `${place} must be ${message}`;
}
