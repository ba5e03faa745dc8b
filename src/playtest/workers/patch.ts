// A worker keeps its own copy of the layout. These bring it up to date with only what is different.

import { blankNode, EMPTY_LAYOUT } from '../../layout/create.ts';
import { agreeOn, type Triangles, valueIn } from '../../layout/key-kinds.ts';
import { LAYOUT_KEYS, PLAY_KEYS, ROUTE_KEYS } from '../../layout/keys.ts';
import type { Blockout, Layout, Route, RouteId, TrackNode } from '../../layout/layout.ts';
import { routesAgreeOn } from '../../layout/lookup.ts';
import { shapeSharer } from '../../layout/shared-shapes.ts';
import { blockoutKey, meshHash } from '../../layout/triangles.ts';
import type { Zone } from '../../layout/zone.ts';
import { differences } from '../../math/differences.ts';
import { EASINGS } from '../../math/easing.ts';

/** All that a flight depends on, besides the blockout. The rest, such as the reference image, is never sent. */
const FLOWN = LAYOUT_KEYS.rows.filter(({ key, changes }) => changes !== 'nothing' && key !== 'blockout');
/** These are sent whole; routes and zones go piece by piece. */
const SETTINGS = FLOWN.filter(({ key }) => key !== 'routes' && key !== 'zones');

/** Nodes, routes and zones in one patch: copying this many to a worker takes about a millisecond. */
export const PATCH_SIZE = 256;

interface Splice<Item> {
  readonly at: number;
  readonly removed: number;
  readonly items: readonly Item[];
}

type Step =
  | { readonly settings: Partial<Layout> }
  | { readonly mesh: Triangles }
  | { readonly blockout: Omit<Blockout, 'mesh'> | undefined }
  | { readonly order: readonly RouteId[] }
  | { readonly route: Omit<Route, 'nodes'> }
  | { readonly nodes: Splice<TrackNode>; readonly of: RouteId }
  | { readonly zones: Splice<Zone> };

export type Patch = readonly Step[];

/** Edits share what they leave alone, so identity says what is different. */
function* splicesBetween<Item>(before: readonly Item[], after: readonly Item[]): Generator<Splice<Item>> {
  for (const { at, removed, added } of differences(before, after)) {
    const inPlace = removed === added;
    if (!inPlace && removed > 0) yield { at, removed, items: [] };
    for (let from = at; from < at + added; from += PATCH_SIZE) {
      const items = after.slice(from, Math.min(from + PATCH_SIZE, at + added));
      yield { at: from, removed: inPlace ? items.length : 0, items };
    }
  }
}

const standAlike = (a: Layout, b: Layout) => blockoutKey(a.blockout) === blockoutKey(b.blockout);

function* blockoutSteps({ blockout }: Layout, held?: Triangles): Generator<Step> {
  if (!blockout) return yield { blockout };
  const { mesh, ...placing } = blockout;
  if (!held || meshHash(held) !== meshHash(mesh)) yield { mesh };
  yield { blockout: placing };
}

function* stepsBetween(before: Layout, after: Layout, held?: Triangles): Generator<Step> {
  if (!standAlike(before, after)) yield* blockoutSteps(after, held);
  for (const row of SETTINGS) {
    if (!agreeOn([row], before, after)) yield { settings: { [row.key]: valueIn(after, row) } };
  }
  for (const zones of splicesBetween(before.zones, after.zones)) yield { zones };
  if (before.routes === after.routes) return;
  const old = new Map(before.routes.map((route) => [route.id, route]));
  for (const route of after.routes) {
    const was = old.get(route.id);
    if (route === was) continue;
    const { nodes, ...settings } = route;
    yield { route: settings };
    for (const splice of splicesBetween(was?.nodes ?? [], nodes)) yield { nodes: splice, of: route.id };
  }
  yield { order: after.routes.map(({ id }) => id) };
}

function sizeOf(step: Step): number {
  const splice = 'nodes' in step ? step.nodes : 'zones' in step ? step.zones : undefined;
  return Math.max(1, splice?.items.length ?? 0);
}

/** Made one at a time, so that even the largest layout is sent without a long task. `held` is the copy's last mesh. */
export function* patchesBetween(
  before: Layout,
  after: Layout,
  held = before.blockout?.mesh,
): Generator<Patch> {
  let patch: Step[] = [];
  let size = 0;
  for (const step of stepsBetween(before, after, held)) {
    if (size + sizeOf(step) > PATCH_SIZE) {
      yield patch;
      [patch, size] = [[], 0];
    }
    patch.push(step);
    size += sizeOf(step);
  }
  if (patch.length > 0) yield patch;
}

const LAYOUT_ROWS = FLOWN.filter(({ key }) => key !== 'play' && key !== 'routes');
const ROUTE_ROWS = ROUTE_KEYS.rows.filter(({ changes }) => changes !== 'nothing');
const PLAY_ROWS = PLAY_KEYS.rows.filter(({ key, changes }) => changes !== 'nothing' && key !== 'speedClass');

/** Whether two layouts give the same five laps. The chosen class is no difference, since all are flown. */
export function flyAlike(a: Layout, b: Layout): boolean {
  return (
    a === b ||
    (routesAgreeOn(ROUTE_ROWS, a, b) &&
      agreeOn(LAYOUT_ROWS, a, b) &&
      agreeOn(PLAY_ROWS, a.play, b.play) &&
      standAlike(a, b))
  );
}

/** The worker's end. Like an edit, it shares what is unchanged, so that its Track updates incrementally. */
export class LayoutCopy {
  layout = EMPTY_LAYOUT;
  /** It outlasts its blockout, since an earlier layout without one may be flown in between. */
  private mesh?: Triangles;
  private readonly shared = shapeSharer();
  /** Routes that are being patched, until the new order of routes completes the change. */
  private readonly drafts = new Map<RouteId, Route & { nodes: TrackNode[] }>();

  apply(patch: Patch): void {
    for (const step of patch) this.take(step);
  }

  /** A message gives each node its own copy of every name, and a box round each number of a list. */
  private compact(node: TrackNode): TrackNode {
    const [x, y, z] = node.position;
    const interpolation = EASINGS.find((name) => name === node.interpolation) ?? node.interpolation;
    return Object.assign(blankNode(), node, {
      position: [x, y, z],
      shape: this.shared(node.shape),
      interpolation,
    });
  }

  private take(step: Step): void {
    const { layout, drafts } = this;
    if ('settings' in step) this.layout = { ...layout, ...step.settings };
    else if ('mesh' in step) this.mesh = step.mesh;
    else if ('blockout' in step) {
      this.layout = {
        ...layout,
        blockout: step.blockout && { ...step.blockout, mesh: this.mesh as Triangles },
      };
    } else if ('zones' in step) {
      const { at, removed, items } = step.zones;
      this.layout = { ...layout, zones: layout.zones.toSpliced(at, removed, ...items) };
    } else if ('route' in step) {
      const nodes = layout.routes.find(({ id }) => id === step.route.id)?.nodes.slice() ?? [];
      drafts.set(step.route.id, { ...step.route, nodes });
    } else if ('nodes' in step) {
      const { at, removed, items } = step.nodes;
      const nodes = items.map((node) => this.compact(node));
      drafts.get(step.of)?.nodes.splice(at, removed, ...nodes);
    } else {
      const routes = new Map([...layout.routes, ...drafts.values()].map((route) => [route.id, route]));
      this.layout = { ...layout, routes: step.order.map((id) => routes.get(id) as Route) };
      drafts.clear();
    }
  }
}
