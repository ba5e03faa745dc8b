import type { Layout, NodeId, RouteId, TrackNode } from '../../layout/layout.ts';
import type { Triple } from '../../math/vector.ts';
import { aimNode, type NodeFrame, nodeFrame } from '../../track/plan/node-frames.ts';
import { planSpan } from '../../track/plan/plan-spans.ts';
import { chainsOf, type RouteChain } from '../../track/plan/route-chain.ts';
import type { Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { tidy } from '../aim.ts';
import { patched } from '../changes.ts';

/** The sine of a climb beyond which the level frame swings too fast for a tilt to go on meaning the same. */
const STEEP_CLIMB = 0.9;

/** For what Simplify and Smooth choose freely, since files read better without the last dozen digits. */
export const toThousandths = (value: number): number => Math.round(value * 1000) / 1000 + 0;

/** A node of the layout that is being refined, whether or not the draft still has it. */
export interface Station {
  readonly old: TrackNode;
  readonly frame: NodeFrame;
  /** The old span that leaves it. */
  readonly span: Span | undefined;
  readonly route: RouteId;
  /** Its index in the old route. */
  readonly order: number;
  /** Units by which the track of that span may move. */
  allowance: number;
  /** It may not be removed. */
  stays: boolean;
  /** Nor may it move, turn or have other handles. */
  fixed: boolean;
  node: TrackNode;
  /** Where it is to face, whatever its neighbours do. */
  forward: Triple;
}

interface DraftRoute {
  readonly chain: RouteChain;
  readonly nodes: TrackNode[];
  /** The stations of `nodes`. */
  readonly present: Station[];
  readonly all: readonly Station[];
}

/** A layout whose nodes are changed in place. Its spans come from the planner that will build them. */
export class Draft {
  readonly routes = new Map<RouteId, DraftRoute>();
  private readonly byId = new Map<NodeId, Station>();

  constructor(
    readonly track: Track,
    readonly tolerance: number,
  ) {
    const routes = track.layout.routes.map((route) => ({ ...route, nodes: route.nodes.slice() }));
    const chains = chainsOf({ ...track.layout, routes });
    for (const { id, nodes } of routes) {
      const all = nodes.map((old, order): Station => {
        const frame = nodeFrame(track.chainOf(id), order);
        const free = { allowance: tolerance, stays: false, fixed: false, node: old, forward: frame.forward };
        return { old, frame, span: track.spansOf(id)[order], route: id, order, ...free };
      });
      for (const station of all) this.byId.set(station.old.id, station);
      this.routes.set(id, { chain: chains.get(id) as RouteChain, nodes, present: all.slice(), all });
    }
  }

  get stations(): Iterable<Station> {
    return this.byId.values();
  }

  /** It shares with the old layout whatever is the same. */
  get layout(): Layout {
    const { layout } = this.track;
    const routes = layout.routes.map((route) => {
      const { nodes } = this.routes.get(route.id) as DraftRoute;
      const same = nodes.length === route.nodes.length && nodes.every((node, i) => node === route.nodes[i]);
      return same ? route : { ...route, nodes: nodes.slice() };
    });
    return routes.every((route, index) => route === layout.routes[index]) ? layout : { ...layout, routes };
  }

  stationOf({ id }: TrackNode): Station {
    return this.byId.get(id) as Station;
  }

  routeOf({ route }: Station): DraftRoute {
    return this.routes.get(route) as DraftRoute;
  }

  /** So many of the draft's nodes on or back, round a closure and through links. */
  beside(station: Station, steps: number): Station | undefined {
    const node = this.routeOf(station).chain.nodeAt(this.indexOf(station) + steps);
    return node && this.stationOf(node);
  }

  spanFrom(station: Station): Span | undefined {
    const [{ chain }, index] = [this.routeOf(station), this.indexOf(station)];
    return index < chain.spanCount ? planSpan(chain, index, this.track.layout.sectionLength) : undefined;
  }

  /** The old spans, by their stations, whose place a span of the draft takes. */
  replacedBy({ from, to }: Span): Station[] {
    const first = this.stationOf(from);
    const { all } = this.routeOf(first);
    const stretch = [first];
    while (stretch[stretch.length - 1].span?.to.id !== to.id)
      stretch.push(all[(first.order + stretch.length) % all.length]);
    return stretch;
  }

  /** Takes some nodes out and puts others back. Their neighbours then need aiming. */
  exchange(going: readonly Station[], coming: readonly Station[]): void {
    for (const station of going) {
      const [{ nodes, present }, index] = [this.routeOf(station), this.indexOf(station)];
      for (const list of [nodes, present]) list.splice(index, 1);
    }
    for (const station of coming) {
      const [{ nodes, present }, index] = [this.routeOf(station), this.indexOf(station)];
      nodes.splice(index, 0, station.node);
      present.splice(index, 0, station);
    }
  }

  put(station: Station, node: TrackNode): void {
    station.node = node;
    this.routeOf(station).nodes[this.indexOf(station)] = node;
  }

  /** Yaw and pitch count from the automatic tangent, so they change whenever a node's neighbours do. */
  aim(stations: readonly Station[]): void {
    for (const station of stations) this.routeOf(station).chain.forget();
    // A vertical node's tilt hangs on its neighbours', so it is aimed again once they have theirs.
    for (const station of [...stations, ...stations.filter(isSteep)]) {
      const { old, node, frame, forward, fixed } = station;
      const right = isSteep(station) ? frame.right : undefined;
      const angles = { ...aimNode(this.routeOf(station).chain, this.indexOf(station), forward, right) };
      const round = fixed || right ? tidy : toThousandths;
      for (const key of ['tangentYaw', 'tangentPitch', 'tilt'] as const)
        angles[key] = Math.abs(angles[key] - old[key]) < 1e-6 ? old[key] : round(angles[key]);
      const same = (key: keyof typeof angles) => angles[key] === node[key];
      if (same('tangentYaw') && same('tangentPitch') && same('tilt')) continue;
      this.put(station, patched(old, { ...node, ...angles }));
    }
  }

  /** Where it is among the draft's nodes, or would be. */
  private indexOf(station: Station): number {
    const { present } = this.routeOf(station);
    let [low, high] = [0, present.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (present[middle].order < station.order) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

export const isSteep = ({ frame }: Station): boolean => Math.abs(frame.forward[1]) > STEEP_CLIMB;
