import { vec3d } from 'wgpu-matrix';
import { createNode, createRoute } from '../layout/create.ts';
import type { Layout, Route, TrackNode } from '../layout/layout.ts';
import { clamp } from '../math/scalar.ts';
import { type Triple, triple, type Vec3 } from '../math/vector.ts';
import { nodeFrame } from '../track/plan/node-frames.ts';
import { chainsOf, type RouteChain } from '../track/plan/route-chain.ts';
import { keepHandAims, tidy } from './aim.ts';
import { changeRoute, keepPads } from './changes.ts';
import type { Edited } from './edited.ts';

/** Units between new nodes, when there is no span to take the measure from. */
export const NODE_SPACING = 20;
const SPACING_RANGE = [8, 60] as const;

export const tidyPoint = (point: Vec3): Triple => [tidy(point[0]), tidy(point[1]), tidy(point[2])];

/** A node that carries on from another: the same shape, tilt and walls, with bare floor and an automatic tangent. */
export function nodeAfter(last: TrackNode, position: Vec3, settings: Partial<TrackNode> = {}): TrackNode {
  const plain = { jump: false, teleporter: false, tangentDistance: 1, tangentYaw: 0, tangentPitch: 0 };
  return createNode(tidyPoint(position), { ...last, ...plain, pads: [], ...settings });
}

export function appendNode(layout: Layout, route: Route, position: Vec3): Edited {
  const last = route.nodes[route.nodes.length - 1];
  const node = nodeAfter(last, position);
  const longer = changeRoute(layout, route.id, { nodes: [...route.nodes, node] });
  const aimed = keepHandAims(layout, longer, [last.id]);
  return { layout: keepPads(layout, aimed, [last.id], [node.id]), select: { nodes: [node.id] } };
}

/** Straight on from the route's last node, as far as the span before it. */
export function positionAhead(layout: Layout, { id, nodes }: Route): Triple {
  const [last, previous] = [nodes[nodes.length - 1], nodes.at(-2)];
  const { forward } = nodeFrame(chainsOf(layout).get(id) as RouteChain, nodes.length - 1);
  const step = previous
    ? clamp(vec3d.distance(last.position, previous.position), ...SPACING_RANGE)
    : NODE_SPACING;
  return triple(vec3d.addScaled(last.position, forward, step));
}

export function addRoute(layout: Layout, positions: readonly Vec3[]): Edited {
  const route = createRoute(positions.map((position) => createNode(tidyPoint(position))));
  const nodes = [route.nodes[positions.length - 1].id];
  return { layout: { ...layout, routes: [...layout.routes, route] }, select: { nodes } };
}
