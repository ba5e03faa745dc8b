import { hypot } from '../math/repeatable.ts';
import type { Triple } from '../math/vector.ts';
import { InputError } from './input-error.ts';
import type { ByClass, KeyTable, Limits, Row, Triangles } from './key-kinds.ts';
import { LAYOUT_KEYS } from './keys.ts';
import type { Layout, Route } from './layout.ts';
import { checkAtMost, checkCount, outOfRange } from './limits.ts';
import { findRoute, nodeCountOf } from './lookup.ts';
import { complaintAboutMesh } from './triangles.ts';

/** What is past a limit, and in which items of which lists. */
interface Excess {
  readonly place: string[];
  readonly complaint: string;
}

const LONGEST_NAME = 60;

type Check = (value: never) => Excess | undefined;

const excessOf = (complaint: string | undefined) => (complaint ? { place: [], complaint } : undefined);

function rangeCheck(what: string, limits: Limits): (value: number) => Excess | undefined {
  return (value) => excessOf(outOfRange(what, value, limits));
}

/** The editor names zone 0 "Zone 1". Among such names a number would point at the wrong one. */
export function nameOfItem(kind: string, items: readonly object[], index: number): string {
  const names = items.map((item) => ('name' in item ? String(item.name) : ''));
  const numbered = new RegExp(`^${kind} \\d+$`, 'i');
  if (kind === 'route' || !names.some((name) => numbered.test(name))) return `${kind} ${index}`;
  const name = `the ${kind} ${JSON.stringify(names[index].slice(0, LONGEST_NAME))}`;
  return names.filter((other) => other === names[index]).length > 1 ? `${name} at index ${index}` : name;
}

function checkOfRow(row: Row): Check | undefined {
  if (row.kind === 'number') return rangeCheck(row.name, row.limits);
  if (row.kind === 'vector') {
    const check = rangeCheck(row.name, row.limits);
    return (vector: Triple) => check(vector[0]) ?? check(vector[1]) ?? check(vector[2]);
  }
  if (row.kind === 'byClass') {
    const check = rangeCheck(row.name, row.limits);
    return (values: ByClass) => values.map(check).find(Boolean);
  }
  if (row.kind === 'triangles') return (mesh: Triangles) => excessOf(complaintAboutMesh(mesh));
  if (!('table' in row)) return undefined;
  const check = checkOf(row.table);
  if (row.kind === 'group') return check;
  return (items: readonly object[]) => {
    checkAtMost(`${row.item}s`, items.length, row.most ?? Infinity);
    for (let index = 0; index < items.length; index++) {
      const excess = check(items[index]);
      if (excess) return { ...excess, place: [nameOfItem(row.item, items, index), ...excess.place] };
    }
    return undefined;
  };
}

/** Made once, since it is run on every node. */
function checkOf({ rows }: KeyTable): (values: object) => Excess | undefined {
  const limited = rows.map((row) => ({ row, check: checkOfRow(row) })).filter(({ check }) => check);
  return (values) => {
    for (const { row, check } of limited) {
      const value = (values as Record<string, unknown>)[row.key];
      const absent = (value === undefined || value === null) && (row.later || 'table' in row);
      // No default stands in for a mesh.
      const unused = (absent || value === row.usual) && row.kind !== 'triangles';
      const excess = unused ? undefined : check?.(value as never);
      if (excess) return excess;
    }
    return undefined;
  };
}

const checkKeys = checkOf(LAYOUT_KEYS);

/** From chords and handles, so that nothing has to be built to refuse a layout. */
function estimateSections(layout: Layout, route: Route): number {
  const { nodes } = route;
  const afterLast = route.closed ? nodes[0] : findRoute(layout, route.link)?.nodes[0];
  let sections = 0;
  for (const [index, from] of nodes.entries()) {
    const to = nodes[index + 1] ?? afterLast;
    if (!to || from.jump || from.teleporter) continue;
    const [a, b] = [from.position, to.position];
    const stretch = Math.max(1, (from.tangentDistance + to.tangentDistance) / 4);
    const length = hypot(b[0] - a[0], b[1] - a[1], b[2] - a[2]) * stretch;
    sections += Math.max(1, Math.round(length / layout.sectionLength));
  }
  return sections;
}

export const estimatedSections = (layout: Layout): number =>
  layout.routes.reduce((sum, route) => sum + estimateSections(layout, route), 0);

/** Throws an InputError that names the first value that is past a limit, NaN or infinite. */
export function checkLimits(layout: Layout): void {
  checkCount('nodes', nodeCountOf(layout));
  const excess = checkKeys(layout);
  if (excess) throw new InputError([excess.place.join(', '), excess.complaint].filter(Boolean).join(': '));
  checkCount('sections', estimatedSections(layout));
}
