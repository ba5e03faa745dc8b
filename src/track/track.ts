import { EMPTY_LAYOUT } from '../layout/create.ts';
import { agreeOn } from '../layout/key-kinds.ts';
import { LAYOUT_KEYS, ROUTE_KEYS } from '../layout/keys.ts';
import type { Layout, NodeId, Route, RouteId } from '../layout/layout.ts';
import { findNode, findRoute, findStart, routesAgreeOn } from '../layout/lookup.ts';
import { BOX_SIZE, BoxTree } from '../math/box-tree.ts';
import type { Crossing } from './crossings/crossing.ts';
import { Intersections, type Replanned } from './intersections.ts';
import type { Junction } from './joins/junction.ts';
import type { SideConnection } from './joins/side-connections.ts';
import { findLap, type Lap } from './lap.ts';
import { PLAN } from './plan/plan.ts';
import { chainsOf, type RouteChain } from './plan/route-chain.ts';
import { linkSpans, RouteSpans, type SpanChanges } from './plan/route-spans.ts';
import { weldedBoundsOf } from './rings/bounds.ts';
import type { Place, Span } from './span.ts';

/** What an update did. No span is in two lists. */
export interface TrackChanges {
  readonly removed: readonly Span[];
  readonly added: readonly Span[];
  /** Spans that stay, but whose modifiers, or whose route's network or colours, are different. */
  readonly modified: readonly Span[];
}

/** The parts of a layout that the track is made from. */
const GEOMETRY = LAYOUT_KEYS.rows.filter(({ key, changes }) => changes === 'track' && key !== 'routes');
/** Those of a route, and of its look. */
const ROUTE_GEOMETRY = ROUTE_KEYS.rows.filter(({ key }) => key !== 'name');

function writeBounds(span: Span, boxes: Float64Array, to: number): void {
  if (span.modifiers) boxes.set(weldedBoundsOf(span), to);
  else for (let i = 0; i < BOX_SIZE; i++) boxes[to + i] = span.plan[span.at + PLAN.BOUNDS + i];
}

/** @internal Whether a track that goes from one layout to the other keeps none of its spans. */
export function replacesEverySpan(before: Layout, after: Layout): boolean {
  return (
    before.sectionLength !== after.sectionLength || !after.routes.some(({ id }) => findRoute(before, id))
  );
}

/**
 * The geometry of a layout, kept up to date edit by edit. However it got there, it equals the track built
 * afresh from the same layout. The layout must be within the limits (`checkLimits`).
 */
export class Track {
  layout: Layout = EMPTY_LAYOUT;
  /** Rises whenever spans, junctions, crossings or the start change: a key for whatever is derived. */
  revision = 0;
  /** Every span, gaps included, by the box round its floor and walls as welded. */
  readonly index = new BoxTree<Span>();
  private readonly routes = new Map<RouteId, RouteSpans>();
  private readonly intersections = new Intersections(this.routes, this.index);
  private derived: { junctions?: Junction[]; lap?: Lap } = {};

  constructor(layout?: Layout) {
    if (layout) this.update(layout);
  }

  update(layout: Layout): TrackChanges {
    const before = this.layout;
    this.layout = layout;
    if (agreeOn(GEOMETRY, layout, before) && routesAgreeOn(ROUTE_GEOMETRY, layout, before)) {
      // Every span stays, but must be told of a route that was renamed.
      if (layout.routes !== before.routes) this.planRoutes(before);
      return { removed: [], added: [], modified: [] };
    }
    this.revision++;
    this.derived = {};
    const replanned = this.planRoutes(before);
    const { removed, added } = replanned;
    const rebuilt = this.updateIndex(removed, added);
    const welded = this.intersections.update(layout, before, rebuilt ? null : replanned);
    for (const span of welded) this.index.resize(span.leaf, weldedBoundsOf(span));
    const modified = new Set([...welded, ...this.restyled(before)]);
    if (modified.size > 0) for (const span of added) modified.delete(span);
    return { removed, added, modified: [...modified] };
  }

  /** A route's spans in order; span i leaves node i. A closure or section link is the last. */
  spansOf(route: RouteId): readonly Span[] {
    return this.routes.get(route)?.spans ?? [];
  }

  /** Every span, in the layout's route order. */
  spans(): Span[] {
    return this.layout.routes.flatMap((route) => this.spansOf(route.id));
  }

  /** The route with what lies beyond its ends, for `nodeFrame`. */
  chainOf(route: RouteId): RouteChain {
    return (this.routes.get(route) as RouteSpans).chain;
  }

  routeOf(span: Span): Route {
    return this.chainOf(span.route).route;
  }

  /** The span that leaves a node. The last node of an open route has none. */
  spanFrom(node: NodeId): Span | undefined {
    const place = findNode(this.layout, node);
    return place && this.spansOf(place.route.id)[place.nodeIndex];
  }

  /** In route order, entrances first. */
  get junctions(): readonly Junction[] {
    this.derived.junctions ??= this.layout.routes.flatMap((route) =>
      this.intersections.joins.junctionsOf(route.id),
    );
    return this.derived.junctions;
  }

  /** @internal */
  get sideConnections(): readonly SideConnection[] {
    return this.intersections.joins.sideConnections;
  }

  get crossings(): readonly Crossing[] {
    return this.intersections.crossings.list(this.layout);
  }

  /** So much track lies in one place that junctions, side connections and crossings were given up. */
  get tangled(): boolean {
    return this.intersections.tangled;
  }

  /** Whether a junction or side connection makes two strips meet. */
  areJoined(a: Place, b: Place): boolean {
    return this.intersections.joins.areJoined(a, b);
  }

  get lap(): Lap {
    if (!this.derived.lap) {
      const start = findStart(this.layout);
      this.derived.lap = findLap(start && this.spansOf(start.route.id)[start.nodeIndex], this.junctions);
    }
    return this.derived.lap;
  }

  private planRoutes(before: Layout): Replanned {
    const { sectionLength } = this.layout;
    const changes: SpanChanges = { removed: [], added: [] };
    const chains = chainsOf(this.layout);
    for (const [id, route] of this.routes) {
      if (chains.has(id) && sectionLength === before.sectionLength) continue;
      for (const span of route.spans) changes.removed.push(span);
      this.routes.delete(id);
    }
    for (const [id, chain] of chains) {
      const route = this.routes.get(id);
      if (route) route.update(chain, sectionLength, changes);
      else this.routes.set(id, new RouteSpans(chain, sectionLength, changes));
    }
    for (const span of changes.removed) span.alive = false;
    return { ...changes, relinked: linkSpans(this.routes, changes.added) };
  }

  /** Says whether it built the index afresh, which is quicker when much has changed. */
  private updateIndex(removed: readonly Span[], added: readonly Span[]): boolean {
    if (added.length > this.index.size / 4 + 16 || this.index.size === 0) {
      const spans = this.index.size === 0 ? added : this.spans();
      this.index.load(spans, writeBounds);
      for (let leaf = 0; leaf < spans.length; leaf++) spans[leaf].leaf = leaf;
      return true;
    }
    for (const span of removed) this.index.remove(span.leaf);
    for (const span of added) span.leaf = this.index.insert(span, span.plan, span.at + PLAN.BOUNDS);
    return false;
  }

  /** The spans of the routes whose look has changed. */
  private restyled(before: Layout): Span[] {
    const { routes } = this.layout;
    return routes.flatMap((route, i) => {
      const old = before.routes[i]?.id === route.id ? before.routes[i] : findRoute(before, route.id);
      return old && (old.network !== route.network || old.colours !== route.colours)
        ? this.spansOf(route.id)
        : [];
    });
  }
}
