import { vec3d } from 'wgpu-matrix';
import type { Layout, Route, RouteId, TrackNode } from '../../layout/layout.ts';
import { type Chain, COINCIDENT } from './node-frames.ts';
import { type Approach, VERTICAL } from './vertical.ts';

/** Links whose lengths are within this are as near as each other, and the earlier route's counts. */
const AS_NEAR = 1e-5;

/** Whether the chord between two nodes has any length, and is not vertical. */
export function hasHeading(from: TrackNode, to: TrackNode): boolean {
  const x = to.position[0] - from.position[0];
  const y = to.position[1] - from.position[1];
  const z = to.position[2] - from.position[2];
  const level = x * x + z * z;
  return level + y * y > COINCIDENT * COINCIDENT && level >= VERTICAL * VERTICAL * (level + y * y);
}

/** A route's nodes, continued round its closure or through its section links. */
export class RouteChain implements Chain {
  /** The route that this one runs on to: itself if closed, else its link. */
  after: RouteChain | null = null;
  /** The route that runs on to this one. Of several links, the nearest sets the tangent. */
  before: RouteChain | null = null;
  private readonly nodes: readonly TrackNode[];
  /** For the nodes within verticals, by index and step, so that a long one is walked once and not for each. */
  private approaches?: Map<number, Approach | null>;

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

  /** @internal For a draft, whose nodes are changed in place. */
  forget(): void {
    this.approaches = undefined;
  }

  /** @internal */
  approach(index: number, step: 1 | -1): Approach | null {
    const passed: { known: Map<number, Approach | null>; key: number; teleported: boolean }[] = [];
    let found: Approach | null = null;
    for (let chain: RouteChain = this, at = index; ; ) {
      const [near, far] = [chain.nodes[at], chain.nodeAt(at + step)];
      if (!near || !far) break;
      const teleported = (step > 0 ? near : far).teleporter;
      const key = step > 0 ? at : -1 - at;
      const known = hasHeading(near, far) ? { near, far, teleported } : chain.approaches?.get(key);
      if (known !== undefined) {
        found = known;
        break;
      }
      // This also ends the walk round a closed route that is wholly vertical.
      chain.approaches ??= new Map();
      passed.push({ known: chain.approaches.set(key, null), key, teleported });
      at += step;
      if (at < 0 || at === chain.nodes.length) {
        chain = (step > 0 ? chain.after : chain.before) as RouteChain;
        at = step > 0 ? 0 : chain.nodes.length - 1;
      }
    }
    for (const { known, key, teleported } of passed.reverse()) {
      if (found && teleported) found = { ...found, teleported };
      known.set(key, found);
    }
    return found;
  }
}

function endsNearer(a: RouteChain, b: RouteChain, target: RouteChain): boolean {
  const start = target.route.nodes[0].position;
  const [endA, endB] = [a, b].map(({ route }) => route.nodes[route.nodes.length - 1].position);
  return vec3d.dist(endA, start) < vec3d.dist(endB, start) - AS_NEAR;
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
