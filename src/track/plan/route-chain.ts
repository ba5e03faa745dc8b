import { vec3d } from 'wgpu-matrix';
import type { Layout, Route, RouteId, TrackNode } from '../../layout/layout.ts';
import { compareVectors } from '../../math/vector.ts';
import type { Chain } from './node-frames.ts';

/** A route's nodes, continued round its closure or through its section links. */
export class RouteChain implements Chain {
  /** The route that this one runs on to: itself if closed, else its link. */
  after: RouteChain | null = null;
  /** The route that runs on to this one. Of several links, the nearest sets the tangent. */
  before: RouteChain | null = null;
  private readonly nodes: readonly TrackNode[];

  constructor(readonly route: Route) {
    this.nodes = route.nodes;
    if (route.closed && route.nodes.length > 1) this.after = this.before = this;
  }

  get spanCount(): number {
    return Math.max(0, this.nodes.length - (this.after ? 0 : 1));
  }

  nodeAt(index: number): TrackNode | undefined {
    const { nodes } = this;
    if (index < 0) return this.before?.nodeAt(index + this.before.nodes.length);
    return index < nodes.length ? nodes[index] : this.after?.nodeAt(index - nodes.length);
  }

  wraps(index: number): boolean {
    return index === -1 || index === this.nodes.length - 1;
  }
}

function endsNearer(a: RouteChain, b: RouteChain, target: RouteChain): boolean {
  const start = target.route.nodes[0].position;
  const [endA, endB] = [a, b].map(({ route }) => route.nodes[route.nodes.length - 1].position);
  return (vec3d.distSq(endA, start) - vec3d.distSq(endB, start) || compareVectors(endA, endB)) < 0;
}

/** Every route's chain, in the layout's order. */
export function chainsOf(layout: Layout): Map<RouteId, RouteChain> {
  const chains = new Map(layout.routes.map((route) => [route.id, new RouteChain(route)]));
  for (const chain of chains.values()) {
    const { link, closed, nodes } = chain.route;
    const target = link === null || closed ? undefined : chains.get(link);
    if (!target || target === chain || nodes.length === 0 || target.route.nodes.length === 0) continue;
    chain.after = target;
    if (!target.before || (target.before !== target && endsNearer(chain, target.before, target))) {
      target.before = chain;
    }
  }
  return chains;
}
