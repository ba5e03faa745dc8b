// Hashes of layouts and ships. Version 1's values come first, in its order, and later keys follow by name where
// they are used. So a new key leaves the hash of a layout that does not use it as it was.
import { EMPTY_LAYOUT } from '../../layout/create.ts';
import { differsFromDefault, type KeyTable, partsIn, type Row, valueIn } from '../../layout/key-kinds.ts';
import { LAYOUT_KEYS, PLAY_KEYS, STAT_KEYS } from '../../layout/keys.ts';
import type { Layout, NodeId, PlaySettings } from '../../layout/layout.ts';
import { findStart } from '../../layout/lookup.ts';

/** Sixteen hex digits from two multiplicative hashes. It reveals a difference; it is no defence against forgery. */
function hashText(text: string): string {
  let first = 0x811c9dc5;
  let second = 0x9e3779b9;
  for (let i = 0; i < text.length; i++) {
    first = Math.imul(first ^ text.charCodeAt(i), 0x01000193);
    second = Math.imul(second ^ text.charCodeAt(i), 0x85ebca6b);
    second ^= second >>> 13;
  }
  return [first, second].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

/** `later` is left out where there is none, as version 1 had none. */
export function hashValues(version1: readonly unknown[], later: object | undefined): string {
  return hashText(JSON.stringify(later ? [...version1, later] : version1));
}

/** The play settings are no part of a layout's hash: a ghost's contest and ship say what they were. */
const isHashed = ({ changes, key }: Row) => (changes === 'track' || changes === 'run') && key !== 'play';

/** A value that holds no keys. Ids last only for a run of the program, so their indices stand for them. */
function plainValues(values: object, row: Row, layout: Layout): unknown[] {
  const value = valueIn(values, row);
  if (row.kind === 'routeId') return [layout.routes.findIndex(({ id }) => id === value)];
  if (row.kind !== 'nodeId') return [value];
  const place = findStart({ ...layout, start: value as NodeId | null });
  return [place?.routeIndex, place?.nodeIndex];
}

function version1Values({ version1 }: KeyTable, values: object, layout: Layout): unknown[] {
  const listed: unknown[] = [];
  for (const row of version1) {
    if (!isHashed(row)) continue;
    if (!('table' in row) || !valueIn(values, row)) listed.push(...plainValues(values, row, layout));
    else {
      const parts = partsIn(values, row).map((part) => version1Values(row.table, part, layout));
      listed.push(row.kind === 'list' ? parts : parts[0]);
    }
  }
  return listed;
}

function laterValueOf(values: object, row: Row, layout: Layout): unknown {
  if (!('table' in row))
    return row.later && differsFromDefault(values, row) ? plainValues(values, row, layout) : undefined;
  const parts = partsIn(values, row).map((part) => laterValues(row.table, part, layout));
  // That a later list has an item counts, even if all its keys have their defaults.
  const counts = row.later && (row.kind === 'list' || !row.usual);
  return parts.some((part) => part || counts) ? parts : undefined;
}

/** By name, so that the order of the table's rows does not matter. */
function laterValues({ rows }: KeyTable, values: object, layout: Layout): object | undefined {
  const named: [string, unknown][] = [];
  for (const row of rows) {
    const value = isHashed(row) ? laterValueOf(values, row, layout) : undefined;
    if (value) named.push([row.key, value]);
  }
  return named.length > 0 ? named.sort(([a], [b]) => (a < b ? -1 : 1)) : undefined;
}

/** Covers the track and the zones, and survives saving and opening. */
export function layoutHash(layout: Layout): string {
  return hashValues(version1Values(LAYOUT_KEYS, layout, layout), laterValues(LAYOUT_KEYS, layout, layout));
}

/** Covers the play settings that do not tell one contest from another. */
export function shipHash(play: PlaySettings): string {
  const stats = STAT_KEYS.version1.map((row) => [row.key, valueIn(play.ship.stats, row)]);
  return hashValues([stats, play.meshFloor], laterValues(PLAY_KEYS, play, EMPTY_LAYOUT));
}
