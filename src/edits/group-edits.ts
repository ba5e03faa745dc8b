// Edits of several nodes as one thing.

import { vec3d } from 'wgpu-matrix';
import { createNode, createRoute } from '../layout/create.ts';
import { InputError } from '../layout/input-error.ts';
import type { Layout, NodeId, Route, TrackNode } from '../layout/layout.ts';
import type { NodePlace } from '../layout/lookup.ts';
import { placesOf, rangeOf } from '../layout/lookup.ts';
import { floorWidth, mirrorShape, withFloorWidth } from '../layout/shapes.ts';
import { hypot } from '../math/repeatable.ts';
import { DEGREE, lerp, nearestTurn } from '../math/scalar.ts';
import { type Triple, triple, turnAbout, type Vec3 } from '../math/vector.ts';
import { leavesSideways, type NodeFrame } from '../track/plan/node-frames.ts';
import { planSpan } from '../track/plan/plan-spans.ts';
import { chainsOf, type RouteChain } from '../track/plan/route-chain.ts';
import { twistOf } from '../track/plan/span-roll.ts';
import { freeRouteName } from '../track/route-names.ts';
import { tidyPoint } from './add-nodes.ts';
import { type Aim, aimNodes, framesOf, tidy } from './aim.ts';
import { changeNodes } from './changes.ts';
import type { Edited } from './edited.ts';
import { mirroredPads } from './pads/tiles.ts';
import { keepRollsAround } from './whole-turns.ts';

export const UP: Triple = [0, 1, 0];

export function boundsOf(points: readonly Vec3[]): { low: Triple; high: Triple; centre: Triple } {
  const [low, high] = [triple(points[0]), triple(points[0])];
  for (const point of points) {
    vec3d.min(low, point, low);
    vec3d.max(high, point, high);
  }
  return { low, high, centre: triple(vec3d.midpoint(low, high)) };
}

export const centreOf = (places: readonly NodePlace[]): Triple =>
  boundsOf(places.map(({ node }) => node.position)).centre;

export function moveNodes(layout: Layout, places: readonly NodePlace[], by: Vec3): Layout {
  if (vec3d.lengthSq(by) === 0) return layout;
  return changeNodes(layout, places, ({ position }) => ({ position: tidyPoint(vec3d.add(position, by)) }));
}

/** Nearer the vertical than this sine, the rounding of a position could be seen in a node's heading. */
const ALL_BUT_VERTICAL = 0.05;

/** How to round the nodes' new positions: not at all, if that could swing the floor of one that points up or down. */
function roundingFor(layout: Layout, places: readonly NodePlace[]): (point: Vec3) => Triple {
  const level = changeNodes(layout, places, () => ({ tangentPitch: 0 }));
  const frames = [...framesOf(layout, places), ...(level === layout ? [] : framesOf(level, places))];
  const swings = ({ forward }: NodeFrame) => hypot(forward[0], forward[2]) < ALL_BUT_VERTICAL;
  return frames.some(swings) ? triple : tidyPoint;
}

/** About their centre, to the right. One node alone has only its tangent to turn. */
export function rotateNodes(layout: Layout, places: readonly NodePlace[], degrees: number): Layout {
  if (degrees === 0) return layout;
  if (places.length === 1)
    return changeNodes(layout, places, (node) => ({ tangentYaw: tidy(node.tangentYaw + degrees) }));
  const centre = centreOf(places);
  const round = roundingFor(layout, places);
  return changeNodes(layout, places, ({ position }) => ({
    position: round(vec3d.add(centre, turnAbout(vec3d.subtract(position, centre), UP, degrees * DEGREE))),
  }));
}

/** Spreads the nodes from their centre. The track keeps its width. */
export function scaleNodes(layout: Layout, places: readonly NodePlace[], factor: number): Layout {
  if (factor === 1) return layout;
  const centre = centreOf(places);
  return changeNodes(layout, places, ({ position }) => ({
    position: tidyPoint(vec3d.lerp(centre, position, factor)),
  }));
}

/** Degrees of yaw, far too few to see, that say which way a half twist goes when nothing else does. */
const HINT = 1e-6;

/** A stretch that is its own mirror image still turns back, or twists half a turn, to one side. This swaps the side. */
function swapSides(before: Layout, after: Layout, places: readonly NodePlace[]): Layout {
  const [was, is] = [chainsOf(before), chainsOf(after)];
  const chosen = new Set<NodeId | undefined>(places.map(({ node }) => node.id));
  return changeNodes(after, places, ({ tangentYaw }, order) => {
    const { route, nodeIndex } = places[order];
    const [old, chain] = [was.get(route.id), is.get(route.id)] as RouteChain[];
    if (!chosen.has(chain.nodeAt(nodeIndex + 1)?.id)) return {};
    if (leavesSideways(chain, nodeIndex)) return { tangentYaw: tidy(nearestTurn(tangentYaw + 180, 0)) };
    const spanOf = (each: RouteChain) => planSpan(each, nodeIndex, 1);
    const span = spanOf(chain);
    const unswapped = span.undecided && twistOf(span) * twistOf(spanOf(old)) > 0;
    return unswapped ? { tangentYaw: tangentYaw - Math.sign(twistOf(span)) * HINT } : {};
  });
}

/** All but its position. Left and right change places, and so do the banks. */
export const mirrorImageOf = (node: TrackNode): Partial<TrackNode> => ({
  tilt: 0 - node.tilt,
  tangentYaw: 0 - node.tangentYaw,
  shape: mirrorShape(node.shape),
  leftWall: node.rightWall,
  rightWall: node.leftWall,
  pads: mirroredPads(node.pads),
});

/** Across their centre, along X (0) or Z (2). */
export function mirrorNodes(layout: Layout, places: readonly NodePlace[], axis: 0 | 2): Layout {
  const centre = centreOf(places);
  const round = roundingFor(layout, places);
  const mirrored = changeNodes(layout, places, (node) => ({
    position: round(node.position.with(axis, 2 * centre[axis] - node.position[axis])),
    ...mirrorImageOf(node),
  }));
  const chosen = new Set(places.map(({ node }) => node.id));
  return swapSides(layout, keepRollsAround(layout, mirrored, chosen), places);
}

/** Unbroken stretches of the nodes, each in travel order. One may run on round a route's closure. */
export function runsOf(places: readonly NodePlace[]): NodePlace[][] {
  const runs: NodePlace[][] = [];
  for (const place of places.toSorted((a, b) => a.routeIndex - b.routeIndex || a.nodeIndex - b.nodeIndex)) {
    const last = runs.at(-1)?.at(-1);
    if (last?.route === place.route && last.nodeIndex === place.nodeIndex - 1) runs.at(-1)?.push(place);
    else runs.push([place]);
  }
  for (const [index, run] of [...runs.entries()].reverse()) {
    const { route, nodeIndex } = run[0];
    const end = runs.find((other) => other[0].route === route && other.at(-1)?.node === route.nodes.at(-1));
    if (!route.closed || nodeIndex > 0 || !end || end === run) continue;
    for (const place of run) end.push(place);
    runs.splice(index, 1);
  }
  return runs;
}

/** The nodes from the first one picked to the last, or all that are selected if they are one unbroken stretch. */
export function stretchOf(layout: Layout, places: readonly NodePlace[]): NodePlace[] {
  const [first, last] = [places[0], places[places.length - 1]];
  if (first.route !== last.route) throw new InputError('select nodes of one route');
  const runs = runsOf(places);
  return runs.length === 1
    ? runs[0]
    : placesOf(layout, rangeOf(first.route, first.nodeIndex, last.nodeIndex));
}

export interface NodeValue {
  read(node: TrackNode): number;
  write(node: TrackNode, value: number): Partial<TrackNode>;
}

export const coordinate = (axis: number): NodeValue => ({
  read: (node) => node.position[axis],
  write: (node, value) => ({ position: triple(node.position.with(axis, value)) }),
});

export const numberOfNode = (key: 'tilt' | 'tangentDistance' | 'tangentYaw' | 'tangentPitch'): NodeValue => ({
  read: (node) => node[key],
  write: (_, value) => ({ [key]: value }),
});

export const WIDTH: NodeValue = {
  read: (node) => floorWidth(node.shape),
  write: (node, width) => ({ shape: withFloorWidth(node.shape, width) }),
};

/** Changes a value evenly, by level distance, from the stretch's first node to its last. */
export function rampNodes(layout: Layout, stretch: readonly NodePlace[], { read, write }: NodeValue): Layout {
  let run = 0;
  const distances = stretch.map(({ node }, order) => {
    const step = vec3d.subtract(node.position, stretch[Math.max(0, order - 1)].node.position);
    run += Math.hypot(step[0], step[2]);
    return run;
  });
  const [from, to] = [read(stretch[0].node), read(stretch[stretch.length - 1].node)];
  const fractionAt = (order: number) => (run > 0 ? distances[order] / run : order / (stretch.length - 1));
  return changeNodes(layout, stretch.slice(1, -1), (node, order) =>
    write(node, tidy(lerp(from, to, fractionAt(order + 1)))),
  );
}

/** A copied stretch, as a route of its own, and how its two ends faced. */
export interface Clip {
  readonly route: Route;
  readonly ends: readonly Aim[];
}

export function copyNodes(layout: Layout, places: readonly NodePlace[]): Clip[] {
  return runsOf(places).map((run) => {
    const { route } = run[0];
    const closed = route.closed && run.length === route.nodes.length;
    // The span that leaves the stretch stays behind, and so do its pads.
    const nodes = run.map(({ node }, order) =>
      closed || order < run.length - 1 ? node : { ...node, pads: [] },
    );
    // Past a closure the tilt may be whole turns away, which inside a route would be a roll.
    const seam = run.findLastIndex(({ nodeIndex }) => nodeIndex === 0);
    const turns = seam > 0 ? 360 * Math.round((nodes[seam - 1].tilt - nodes[seam].tilt) / 360) : 0;
    const unwound = nodes.map((node, order) => (order < seam ? node : { ...node, tilt: node.tilt + turns }));
    const ends = closed ? [] : framesOf(layout, [run[0], run[run.length - 1]]);
    return { route: { ...route, nodes: unwound, closed, link: null }, ends };
  });
}

export const centreOfClips = (clips: readonly Clip[]): Triple =>
  boundsOf(clips.flatMap(({ route }) => route.nodes.map(({ position }) => position))).centre;

/** Adds the clips as new routes, moved by `by`, and selects them. */
export function pasteNodes(layout: Layout, clips: readonly Clip[], by: Vec3): Edited {
  const aims = new Map<NodeId, Aim>();
  const routes = [...layout.routes];
  for (const { route, ends } of clips) {
    const nodes = route.nodes.map((node) => createNode(tidyPoint(vec3d.add(node.position, by)), node));
    for (const [end, aim] of ends.entries()) aims.set(nodes[end * (nodes.length - 1)].id, aim);
    routes.push(createRoute(nodes, { ...route, name: freeRouteName(routes, route.name) }));
  }
  const nodes = routes.slice(layout.routes.length).flatMap((route) => route.nodes.map(({ id }) => id));
  return { layout: aimNodes({ ...layout, routes }, aims), select: { nodes } };
}
