import type { Layout, Route, RouteId } from '../../layout/layout.ts';
import type { RouteChain } from '../plan/route-chain.ts';
import type { RouteSpans } from '../plan/route-spans.ts';
import { boundsOf } from '../rings/bounds.ts';
import type { Place, Span } from '../span.ts';
import { findJunction, type JunctionRequest } from './find-junction.ts';
import type { Junction, RouteEnd } from './junction.ts';
import type { Modifiers } from './modifiers.ts';
import { isOnSeam, NO_SEAM, type Seam } from './near-strips.ts';
import type { OverlapSearch } from './overlap-search.ts';
import { ROUNDING } from './rounding.ts';
import { connectSides, isNearFlag, type SideConnection } from './side-connections.ts';
import type { Weld } from './weld.ts';

const ROUTE_ENDS: readonly RouteEnd[] = ['entrance', 'exit'];

interface JunctionRecord {
  readonly request: JunctionRequest;
  readonly junction: Junction | null;
  readonly weld: Weld;
}

/** What an update changed, for the parts that follow it. */
export interface Disturbance {
  readonly added: readonly Span[];
  /** The welds that changed or read a span that is gone or has new neighbours. */
  readonly outdated: ReadonlySet<Weld>;
  /** So much is new that it is quicker to start again. */
  readonly everything: boolean;
}

/** Whether that end of a route is free to make a junction. */
export function snapsAt({ route, before, after }: RouteChain, end: RouteEnd): boolean {
  return end === 'entrance' ? route.snapEntrance && !before : route.snapExit && !after;
}

export function requestFor(
  { spans, chain }: Pick<RouteSpans, 'spans' | 'chain'>,
  end: RouteEnd,
  layout: Layout,
): JunctionRequest | null {
  const { route } = chain;
  const entrance = end === 'entrance';
  const span = entrance ? spans[0] : spans.at(-1);
  if (!snapsAt(chain, end) || !span || span.isGap) return null;
  const smoothing = entrance ? route.entranceSmoothing : route.exitSmoothing;
  return { span, end, smoothing, threshold: layout.junctionThreshold, sectionLength: layout.sectionLength };
}

const flaggedRoutes = new WeakMap<Route, boolean>();

function hasSideConnection(route: Route): boolean {
  if (!flaggedRoutes.has(route))
    flaggedRoutes.set(
      route,
      route.nodes.some((node) => node.sideConnect),
    );
  return flaggedRoutes.get(route) as boolean;
}

/** The track's junctions and side connections, found again only where an edit reaches. */
export class Joins {
  sideConnections: readonly SideConnection[] = [];
  private readonly ends = {
    entrance: new Map<RouteId, JunctionRecord>(),
    exit: new Map<RouteId, JunctionRecord>(),
  };
  private sides: Weld | null = null;
  /** The routes with side connections, whose order says which of two moves. */
  private flagged: RouteId[] = [];

  constructor(
    private readonly routes: ReadonlyMap<RouteId, RouteSpans>,
    private readonly search: OverlapSearch,
    private readonly modifiers: Modifiers,
  ) {}

  junctionsOf(route: RouteId): Junction[] {
    return ROUTE_ENDS.flatMap((end) => this.ends[end].get(route)?.junction ?? []);
  }

  /** Whether a junction or side connection accounts for the overlap of two strips. */
  areJoined(a: Place, b: Place): boolean {
    return isOnSeam(this.seamBetween(a.span, b.span), a, b);
  }

  /** The sections of each of two spans along which a join accounts for any overlap with the other. */
  seamBetween(a: Span, b: Span): Seam {
    let seam = NO_SEAM;
    if (a.route === b.route) return seam;
    for (const weld of this.modifiers.on(a)) {
      if (weld.changes(a) && weld.changes(b))
        seam = { first: seam.first.concat(weld.on(a).seam), second: seam.second.concat(weld.on(b).seam) };
    }
    return seam;
  }

  clear(): void {
    for (const end of ROUTE_ENDS) this.ends[end].clear();
    this.sides = null;
    this.sideConnections = [];
  }

  /** Returns the welds that came or went. */
  update(layout: Layout, disturbance: Disturbance): Weld[] {
    const changed: Weld[] = [];
    const replace = (old: Weld | null | undefined, weld: Weld | null | undefined) => {
      if (old) {
        this.modifiers.remove(old);
        changed.push(old);
      }
      if (weld) {
        this.modifiers.add(weld);
        changed.push(weld);
      }
    };
    const near = this.spansNear(disturbance, layout.junctionThreshold);
    for (const end of ROUTE_ENDS) {
      const records = this.ends[end];
      for (const id of new Set([...records.keys(), ...this.routes.keys()])) {
        const route = this.routes.get(id);
        const request = route && this.routes.size > 1 ? requestFor(route, end, layout) : null;
        const old = records.get(id);
        const current = old?.request.span === request?.span && old?.request.smoothing === request?.smoothing;
        const disturbed =
          old && (disturbance.everything || disturbance.outdated.has(old.weld) || near.has(old.request.span));
        if (current && !disturbed) continue;
        const record = request && { request, ...findJunction(request, this.search) };
        replace(old?.weld, record?.weld);
        if (record) records.set(id, record);
        else records.delete(id);
      }
    }
    if (this.sidesAreReordered(layout) || this.sidesAreDisturbed(disturbance, layout.junctionThreshold)) {
      this.flagged = layout.routes.filter(hasSideConnection).map(({ id }) => id);
      const spans = new Map(this.flagged.map((id) => [id, (this.routes.get(id) as RouteSpans).spans]));
      const sides = spans.size > 0 ? connectSides(spans, layout.junctionThreshold, this.search) : null;
      replace(this.sides, sides?.weld);
      this.sides = sides?.weld ?? null;
      this.sideConnections = sides?.connections ?? [];
    }
    return changed;
  }

  private spansNear({ added, everything }: Disturbance, threshold: number): Set<Span> {
    const near = new Set<Span>();
    if (everything || this.routes.size < 2) return near;
    for (const span of added) {
      this.search.query(
        boundsOf(span, threshold + ROUNDING),
        (other) => other.route !== span.route && near.add(other),
      );
    }
    return near;
  }

  private sidesAreReordered({ routes }: Layout): boolean {
    if (this.flagged.length < 2) return false;
    const flagged = new Set(this.flagged);
    return routes.filter(({ id }) => flagged.has(id)).some(({ id }, rank) => id !== this.flagged[rank]);
  }

  private sidesAreDisturbed({ added, outdated, everything }: Disturbance, threshold: number): boolean {
    if (this.routes.size < 2) return this.sides !== null;
    if (everything || (this.sides && outdated.has(this.sides))) return true;
    return added.some(
      (span) => span.from.sideConnect || span.to.sideConnect || isNearFlag(span, threshold, this.search),
    );
  }
}
