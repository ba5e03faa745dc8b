// The stored values that no field or drag would give. They open as they are, and are named.
import { nameOfItem } from './check-limits.ts';
import { type KeyTable, type Limits, partsIn, valueIn } from './key-kinds.ts';
import { FLOOR_WIDTH, LAYOUT_KEYS, SHAPE_KEYS } from './keys.ts';
import type { Layout, Shape } from './layout.ts';
import { withCommas } from './limits.ts';
import { floorWidth } from './shapes.ts';

/** So many are named for each key, and the rest are counted. */
const MOST_NAMED = 3;
/** A width is a difference, and a CTL rounds both of its terms. */
const WIDTH_DECIMALS = 4;

/** `place` is only asked for where there is something to say. */
type Visit = (what: string, numbers: readonly number[], limits: Limits, place: () => string[]) => void;

/** Those of a table's rows that have working limits, or hold something that has. */
function limitedRows({ rows }: KeyTable): KeyTable['rows'] {
  return rows.flatMap((row) => {
    if (!('table' in row)) return 'working' in row && row.working ? row : [];
    if (row.table === SHAPE_KEYS) return row;
    const inner = limitedRows(row.table);
    return inner.length > 0 ? { ...row, table: { ...row.table, rows: inner } } : [];
  });
}

const LIMITED = limitedRows(LAYOUT_KEYS);

function visitAll(rows: KeyTable['rows'], values: object, place: () => string[], visit: Visit): void {
  for (const row of rows) {
    if ('working' in row && row.working)
      visit(row.name, [valueIn(values, row) as number].flat(), row.working, place);
    if (!('table' in row)) continue;
    const parts = partsIn(values, row);
    for (const [index, part] of parts.entries()) {
      if (row.table === SHAPE_KEYS) {
        const width = Number(floorWidth(part as Shape).toFixed(WIDTH_DECIMALS));
        visit('the floor width', [width], FLOOR_WIDTH.limits, place);
      }
      const within = row.kind === 'list' ? () => [...place(), nameOfItem(row.item, parts, index)] : place;
      visitAll(row.table.rows, part, within, visit);
    }
  }
}

/** A warning for each value past its key's working limits, such as "zone 0: drag is -5, outside …". */
export function pastWorkingLimits(layout: Layout): string[] {
  const warnings: string[] = [];
  const counts = new Map<string, number>();
  visitAll(
    LIMITED,
    layout,
    () => [],
    (what, numbers, limits, place) => {
      const value = numbers.find((number) => number < limits[0] || number > limits[1]);
      if (value === undefined) return;
      const count = (counts.get(what) ?? 0) + 1;
      counts.set(what, count);
      if (count > MOST_NAMED) return;
      const complaint = `${what} is ${value}, outside the working limits of ${limits.map(withCommas).join(' to ')}`;
      warnings.push([place().join(', '), complaint].filter(Boolean).join(': '));
    },
  );
  for (const [what, count] of counts) {
    if (count > MOST_NAMED)
      warnings.push(`${what} is outside its working limits in ${withCommas(count)} places in all`);
  }
  return warnings;
}
