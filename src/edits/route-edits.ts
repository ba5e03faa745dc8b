import { vec3d } from 'wgpu-matrix';
import { createRoute } from '../layout/create.ts';
import { InputError } from '../layout/input-error.ts';
import { type Layout, NODE_FLAGS, type NodeId, type Route, type TrackNode } from '../layout/layout.ts';
import { findStart, type NodePlace, placesOf } from '../layout/lookup.ts';
import type { Pad } from '../layout/pad.ts';
import { mirrorShape } from '../layout/shapes.ts';
import { reverseEasing } from '../math/easing.ts';
import { nodeFrame } from '../track/plan/node-frames.ts';
import { planSpan } from '../track/plan/plan-spans.ts';
import { chainsOf, type RouteChain } from '../track/plan/route-chain.ts';
import { freeRouteName } from '../track/route-names.ts';
import { type Aim, aimNodes, astrayOf, keepHandAims } from './aim.ts';
import { changeNodes, changeRoute, pinStart } from './changes.ts';
import type { Edited } from './edited.ts';
import { reversedPads } from './pads/tiles.ts';

const endsOf = ({ nodes }: Route): NodeId[] => [nodes[0].id, nodes[nodes.length - 1].id];

export function setClosed(layout: Layout, route: Route, closed: boolean): Layout {
  return keepHandAims(layout, changeRoute(layout, route.id, { closed }), endsOf(route));
}

export function toggleLink(layout: Layout, from: Route, to: Route): Layout {
  if (from.link === to.id) return changeRoute(layout, from.id, { link: null });
  if (from.closed) throw new InputError('a closed route has no end to link from; open it first');
  return keepHandAims(layout, changeRoute(layout, from.id, { link: to.id }), [
    endsOf(from)[1],
    endsOf(to)[0],
  ]);
}

/** The node begins a new route. Section links join the two, so the track stays as it is until one is removed. */
export function splitRoute(layout: Layout, { route, routeIndex, node, nodeIndex }: NodePlace): Edited {
  if (nodeIndex === 0) throw new InputError('this node already begins its route; split at a later one');
  if (Math.abs(node.tilt - route.nodes[nodeIndex - 1].tilt) > 180) {
    throw new InputError(
      'a section link cannot roll more than half a turn; insert a node before this one first',
    );
  }
  const link = route.closed ? route.id : route.link;
  const name = freeRouteName(layout.routes, route.name);
  const tail = createRoute(route.nodes.slice(nodeIndex), { ...route, name, closed: false, link });
  const head = { ...route, nodes: route.nodes.slice(0, nodeIndex), closed: false, link: tail.id };
  return { layout: { ...layout, routes: layout.routes.toSpliced(routeIndex, 1, head, tail) }, select: {} };
}

/** The route and all that are joined to it by section links. */
function linkedFamily(layout: Layout, route: Route): Set<RouteChain> {
  const chains = chainsOf(layout);
  const family = new Set([chains.get(route.id) as RouteChain]);
  for (const member of family) {
    if (member.after) family.add(member.after);
    for (const other of chains.values()) if (other.after === member) family.add(other);
    if (member.after && member.after.before !== member) {
      throw new InputError(
        'two routes run on to the same one, which cannot be reversed; remove a link first',
      );
    }
  }
  return family;
}

/** Degrees that send every node of a wholly vertical route the same way round, when its tilt must turn over. */
const TILT_NUDGE = 45;

/** The pads of the span that arrives at a node. At an open beginning, those of the span that would close the circuit. */
function arrivingPads(chain: RouteChain, index: number, sectionLength: number): Pad[] {
  let owner = index > 0 ? chain : (chain.before ?? chain);
  if (index === 0 && !chain.before) while (owner.after) owner = owner.after;
  const from = index > 0 ? index - 1 : owner.route.nodes.length - 1;
  const { pads = [] } = owner.route.nodes[from];
  const span = pads.length > 0 && from < owner.spanCount ? planSpan(owner, from, sectionLength) : undefined;
  return reversedPads(pads, span);
}

function reversedNode(chain: RouteChain, index: number, sectionLength: number): TrackNode {
  const node = chain.route.nodes[index];
  // The span that used to arrive now leaves, and takes its flags along.
  const arriving = chain.nodeAt(index - 1);
  const governor = arriving ?? chain.route.nodes[chain.route.nodes.length - 1];
  return {
    ...node,
    ...Object.fromEntries(NODE_FLAGS.map((flag) => [flag, governor[flag]])),
    leftWall: governor.rightWall,
    rightWall: governor.leftWall,
    pads: arrivingPads(chain, index, sectionLength),
    interpolation: reverseEasing(governor.interpolation),
    shape: mirrorShape(node.shape, -1),
    tilt: 0 - node.tilt,
    tangentPitch: 0 - node.tangentPitch,
  };
}

function reversedRoute(chain: RouteChain, sectionLength: number): Route {
  const { route } = chain;
  return {
    ...route,
    nodes: route.nodes.map((_, index) => reversedNode(chain, index, sectionLength)).reverse(),
    link: route.closed ? null : (chain.before?.route.id ?? null),
    snapEntrance: route.snapExit,
    snapExit: route.snapEntrance,
    entranceSmoothing: route.exitSmoothing,
    exitSmoothing: route.entranceSmoothing,
  };
}

/** The same surface, walls, pads and gaps, travelled the other way. Linked routes turn round with it. */
export function reverseRoute(layout: Layout, route: Route): Layout {
  return reverseChains(layout, [...linkedFamily(layout, route)]);
}

/** `family` are routes with all that they are linked to. */
export function reverseChains(layout: Layout, family: readonly RouteChain[]): Layout {
  const aims = new Map<NodeId, Aim>();
  for (const chain of family) {
    for (const [index, { id }] of chain.route.nodes.entries()) {
      const { forward, right } = nodeFrame(chain, index);
      aims.set(id, { forward: vec3d.negate(forward), right: vec3d.negate(right) });
    }
  }
  const reversed = new Map(
    family.map((chain) => [chain.route.id, reversedRoute(chain, layout.sectionLength)]),
  );
  const routes = layout.routes.map((each) => reversed.get(each.id) ?? each);
  // A start at the head of an open stretch would be left at its dead end.
  const first = findStart(layout)?.node;
  let tail = family.find(({ before, route }) => !before && route.nodes[0] === first);
  while (tail?.after) tail = tail.after;
  const start = tail ? endsOf(tail.route)[1] : pinStart(layout).start;
  const turned = { ...layout, routes, start };
  // Negated angles do for all but a few nodes, such as one where the route turns straight back.
  const astray = astrayOf(turned, aims);
  const nudged = changeNodes(turned, placesOf(turned, [...astray.keys()]), ({ tilt }) => ({
    tilt: tilt + TILT_NUDGE,
  }));
  return aimNodes(nudged, astray);
}
