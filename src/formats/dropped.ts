// What an export leaves out: the keys that a layout uses, and whose rows do not say that the format keeps them.
import {
  differsFromDefault,
  type Export,
  type KeyTable,
  partsIn,
  type Row,
  valueIn,
} from '../layout/key-kinds.ts';
import { LAYOUT_KEYS } from '../layout/keys.ts';
import type { Layout, NodeId } from '../layout/layout.ts';
import { unlessFirst } from '../layout/lookup.ts';
import { counted } from './io/text.ts';

/** The losses that matter most are named first, and any other after these. */
const ORDER = [
  'nodes',
  'zones',
  'jumpZones',
  'pads',
  'recharge',
  'maglock',
  'noTiltLock',
  'allowOob',
  'jump',
  'teleporter',
  'interpolation',
  'network',
  'colours',
  'start',
  'sectionLength',
  'speedClass',
  'physics',
  'speedMode',
  'hyperspeed',
  'meshFloor',
  'stats',
  'blockout',
  'reference',
  'supports',
  'rules',
];

const rankOf = ({ key }: Row) => (ORDER.includes(key) ? ORDER.indexOf(key) : ORDER.length);

/** A key, with all the layout's objects that can have it, and what one of them is called if they are listed. */
interface Usage {
  readonly row: Row;
  readonly holders: readonly object[];
  readonly holder?: string;
}

function usagesOf({ rows }: KeyTable, holders: readonly object[], holder?: string): Usage[] {
  return rows.flatMap((row) => {
    const own = { row, holders, holder };
    if (!('table' in row)) return own;
    const parts = holders.flatMap((values) => partsIn(values, row));
    return [own, ...usagesOf(row.table, parts, row.kind === 'list' ? row.item : holder)];
  });
}

function phraseOf({ row, holders, holder }: Usage, layout: Layout): string | [] {
  const users = holders.filter((values) =>
    row.kind === 'nodeId'
      ? unlessFirst(layout, valueIn(values, row) as NodeId | null)
      : differsFromDefault(values, row),
  );
  if (users.length === 0) return [];
  if (row.lostAs) return row.lostAs;
  if (row.kind === 'list') return counted(users.flatMap((values) => partsIn(values, row)).length, row.item);
  return holder ? `${row.name} on ${counted(users.length, holder)}` : row.name;
}

/** Phrases such as "2 zones" and "maglock on 3 nodes". */
export function droppedBy(format: Export, layout: Layout): string[] {
  const lost = usagesOf(LAYOUT_KEYS, [layout]).filter(({ row }) => !row.keptBy.includes(format));
  lost.sort((a, b) => rankOf(a.row) - rankOf(b.row));
  return [...new Set(lost.flatMap((usage) => phraseOf(usage, layout)))];
}
