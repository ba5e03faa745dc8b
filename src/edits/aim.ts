import type { Layout, NodeId } from '../layout/layout.ts';
import type { NodePlace } from '../layout/lookup.ts';
import { placesOf } from '../layout/lookup.ts';
import type { Vec3 } from '../math/vector.ts';
import { aimNode, type NodeFrame, nodeFrame } from '../track/plan/node-frames.ts';
import { chainsOf, type RouteChain } from '../track/plan/route-chain.ts';
import { changeNodes } from './changes.ts';

/** Where a node should face. Without `right` it keeps its tilt. */
export interface Aim {
  readonly forward: Vec3;
  readonly right?: Vec3;
}

/** To a millionth, so that rounding noise reaches neither a field nor a file. */
export const tidy = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;

export function framesOf(layout: Layout, places: readonly NodePlace[]): NodeFrame[] {
  const chains = chainsOf(layout);
  return places.map(({ route, nodeIndex }) => nodeFrame(chains.get(route.id) as RouteChain, nodeIndex));
}

/** How the nodes face now. */
export function aimsOf(layout: Layout, places: readonly NodePlace[]): Map<NodeId, Aim> {
  return new Map(framesOf(layout, places).map((frame, order) => [places[order].node.id, frame]));
}

/** Sets tangent yaw, pitch and tilt so that each node faces as it is told. */
export function aimNodes(layout: Layout, aims: ReadonlyMap<NodeId, Aim>): Layout {
  const chains = chainsOf(layout);
  const places = placesOf(layout, [...aims.keys()]);
  return changeNodes(layout, places, (node, order) => {
    const { route, nodeIndex } = places[order];
    const { forward, right } = aims.get(node.id) as Aim;
    const aimed = aimNode(chains.get(route.id) as RouteChain, nodeIndex, forward, right);
    return {
      tangentYaw: tidy(aimed.tangentYaw),
      tangentPitch: tidy(aimed.tangentPitch),
      tilt: tidy(aimed.tilt),
    };
  });
}

/**
 * Yaw and pitch count from the automatic tangent, which turns when a node gains or loses a neighbour. Nodes
 * that were aimed by hand keep facing as they did in `before`; automatic ones stay automatic.
 */
export function keepHandAims(before: Layout, after: Layout, ids: readonly NodeId[]): Layout {
  const aimed = placesOf(before, ids).filter(({ node }) => node.tangentYaw !== 0 || node.tangentPitch !== 0);
  return aimed.length > 0 ? aimNodes(after, aimsOf(before, aimed)) : after;
}
