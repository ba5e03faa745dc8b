import { InputError } from '../layout/input-error.ts';
import { isTuple, type KeyTable, partsIn, type Row, TUPLES } from '../layout/key-kinds.ts';
import { isMesh, MESH_FORM } from '../layout/triangles.ts';

const isNumber = (value: unknown) => typeof value === 'number';

/** What the value should have been, if it is not. */
function wanted(row: Row, value: unknown): string | false {
  switch (row.kind) {
    case 'flag':
      return typeof value !== 'boolean' && 'true or false';
    case 'vector':
    case 'byClass':
      return !isTuple(row.kind, value) && TUPLES[row.kind].described;
    case 'text':
      return typeof value === 'string'
        ? row.form?.pattern.test(value) === false && row.form.described
        : 'text';
    case 'choice':
      return !row.choices.includes(value as string) && `one of ${row.choices.join(', ')}`;
    case 'triangles':
      return !isMesh(value as object) && MESH_FORM;
    case 'group':
      return (typeof value !== 'object' || value === null) && 'an object';
    case 'list':
      return !Array.isArray(value) && 'a list';
    default:
      return row.kind === 'number' && row.whole
        ? !Number.isInteger(value) && 'a whole number'
        : !isNumber(value) && 'a number';
  }
}

function checkKind(row: Row, values: object): void {
  const value = (values as Record<string, unknown>)[row.key];
  if (value === row.usual || (value === undefined && row.later)) return;
  const form = wanted(row, value);
  if (form) throw new InputError(`${row.key} must be ${form}`);
  if (!('table' in row)) return;
  for (const part of partsIn(values, row)) for (const inner of row.table.rows) checkKind(inner, part);
}

/** A change that a project could be saved with and opened from again. Its undefined keys, and any id, are left out. */
export function checkedChange<Change extends object>({ rows }: KeyTable, change: Change): Change {
  const given = Object.entries(change).filter(([key, value]) => key !== 'id' && value !== undefined);
  for (const [key] of given) {
    const row = rows.find((each) => each.key === key);
    if (!row) throw new InputError(`there is no key ${key}`);
    checkKind(row, change);
  }
  return Object.fromEntries(given) as Change;
}
