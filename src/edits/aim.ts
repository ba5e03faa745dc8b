import { vec3d } from 'wgpu-matrix';
import type { Layout, NodeId, TrackNode } from '../layout/layout.ts';
import type { NodePlace } from '../layout/lookup.ts';
import { placesOf } from '../layout/lookup.ts';
import type { Vec3 } from '../math/vector.ts';
import { aimNode, isVertical, type NodeFrame, nodeFrame } from '../track/plan/node-frames.ts';
import { chainsOf, type RouteChain } from '../track/plan/route-chain.ts';
import { changeNodes } from './changes.ts';

/** Where a node should face. Without `right` it keeps its tilt. */
export interface Aim {
  readonly forward: Vec3;
  readonly right?: Vec3;
}

/** Radians by which a node may miss its aim. */
const ON_AIM = 1e-4;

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

/** The aims that their nodes miss by more than rounding. */
export function astrayOf(layout: Layout, aims: ReadonlyMap<NodeId, Aim>): Map<NodeId, Aim> {
  const frames = aimsOf(layout, placesOf(layout, [...aims.keys()]));
  const misses = ([id, { forward, right }]: [NodeId, Aim]) => {
    const frame = frames.get(id) as NodeFrame;
    return (
      Math.max(vec3d.dist(frame.forward, forward), vec3d.dist(frame.right, right ?? frame.right)) > ON_AIM
    );
  };
  return new Map([...aims].filter(misses));
}

/** Sets tangent yaw, pitch and tilt so that each node faces as it is told. */
export function aimNodes(layout: Layout, aims: ReadonlyMap<NodeId, Aim>): Layout {
  const aimOf = ({ id }: TrackNode) => aims.get(id) as Aim;
  const aim = (before: Layout, places: readonly NodePlace[]) => {
    const chains = chainsOf(before);
    return changeNodes(before, places, (node, order) => {
      const { route, nodeIndex } = places[order];
      const { forward, right } = aimOf(node);
      const aimed = aimNode(chains.get(route.id) as RouteChain, nodeIndex, forward, right);
      return {
        tangentYaw: tidy(aimed.tangentYaw),
        tangentPitch: tidy(aimed.tangentPitch),
        tilt: tidy(aimed.tilt),
      };
    });
  };
  const places = placesOf(layout, [...aims.keys()]);
  const vertical = places.filter(({ node }) => isVertical(aimOf(node).forward));
  // A vertical node's tilt hangs on its neighbours', so it is aimed again once they have theirs.
  return vertical.length > 0 ? aim(aim(layout, places), vertical) : aim(layout, places);
}

/**
 * Yaw and pitch count from the automatic tangent, which turns when a node gains or loses a neighbour. Nodes
 * that were aimed by hand keep facing as they did in `before`; automatic ones stay automatic.
 */
export function keepHandAims(before: Layout, after: Layout, ids: readonly NodeId[]): Layout {
  const aimed = placesOf(before, ids).filter(({ node }) => node.tangentYaw !== 0 || node.tangentPitch !== 0);
  return aimed.length > 0 ? aimNodes(after, aimsOf(before, aimed)) : after;
}
