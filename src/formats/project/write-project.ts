// A project has a node or a zone on each line and leaves defaults out, so that a diff shows only the edit.
import {
  differsFromDefault,
  type KeyTable,
  partsIn,
  type Row,
  type Triangles,
  valueIn,
} from '../../layout/key-kinds.ts';
import { LAYOUT_KEYS } from '../../layout/keys.ts';
import type { Layout, NodeId } from '../../layout/layout.ts';
import { LIMITS } from '../../layout/limits.ts';
import { unlessFirst } from '../../layout/lookup.ts';
import type { WriteResult } from '../format.ts';
import { encodeText } from '../io/text.ts';
import { FILE_MIGRATIONS } from '../migrations.ts';
import { storedMesh } from './stored-mesh.ts';

type Json = Record<string, unknown>;

function membersOf(json: object): [string, unknown][] {
  return Object.entries(json).filter(([, value]) => value !== undefined);
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{ ${membersOf(value)
    .map(([key, member]) => `"${key}": ${inline(member)}`)
    .join(', ')} }`;
}

/** JSON that is already written. */
export class Line {
  constructor(readonly text: string) {}
}

function indented(value: unknown, indent: string): string {
  if (value instanceof Line) return value.text;
  if (typeof value !== 'object' || value === null) return inline(value);
  const inner = `${indent}  `;
  if (!Array.isArray(value)) {
    const members = membersOf(value).map(([key, member]) => `${inner}"${key}": ${indented(member, inner)}`);
    return `{\n${members.join(',\n')}\n${indent}}`;
  }
  if (typeof value[0] !== 'object') return inline(value);
  return `[\n${value.map((item) => inner + indented(item, inner)).join(',\n')}\n${indent}]`;
}

/** Nodes and zones never change, so an autosave writes only those that the last edit made. */
const lines = new WeakMap<object, Line>();

function lineOf(table: KeyTable, item: object, layout: Layout): Line {
  let line = item instanceof Line ? item : lines.get(item);
  if (!line) {
    line = new Line(inline(jsonOf(table, item, layout)));
    lines.set(item, line);
  }
  return line;
}

function memberOf(values: object, row: Row, layout: Layout): unknown {
  const value = valueIn(values, row);
  switch (row.kind) {
    case 'routeId': {
      const index = layout.routes.findIndex(({ id }) => id === value);
      return index < 0 ? undefined : index;
    }
    case 'nodeId': {
      const place = unlessFirst(layout, value as NodeId | null);
      return place && new Line(inline({ route: place.routeIndex, node: place.nodeIndex }));
    }
    case 'triangles':
      return storedMesh(value as Triangles);
    case 'group':
      return jsonOf(row.table, value as object, layout);
    case 'list':
      return partsIn(values, row).map((item) => (row.oneLine ? lineOf : jsonOf)(row.table, item, layout));
    default:
      return value;
  }
}

function jsonOf({ rows }: KeyTable, values: object, layout: Layout): Json {
  const json: Json = {};
  for (const row of rows) {
    if (row.written || differsFromDefault(values, row)) json[row.key] = memberOf(values, row, layout);
  }
  return json;
}

/** `values` is the layout, or a copy with Lines in place of some nodes. */
export function projectText(layout: Layout, values: object = layout): string {
  const { version } = FILE_MIGRATIONS.project;
  return `${indented({ format: 'hoverline', version, ...jsonOf(LAYOUT_KEYS, values, layout) }, '')}\n`;
}

export function writeProject(layout: Layout): WriteResult {
  const bytes = encodeText(projectText(layout));
  const tooLarge =
    'The file is over the limit for opening; clear the reference image, the blockout or the rules, and save again.';
  return { bytes, dropped: [], notes: bytes.length > LIMITS.fileBytes ? [tooLarge] : [] };
}
