// What a click of the Draw tool would do. The preview, the status line and the click itself all ask here.
import { vec3d } from 'wgpu-matrix';
import { addRoute, appendNode, NODE_SPACING } from '../../edits/add-nodes.ts';
import { changeRoute } from '../../edits/changes.ts';
import { edgeNear, type Welding, weldEnd } from '../../edits/welds/edge.ts';
import type { Layout, Route, RouteId, TrackNode } from '../../layout/layout.ts';
import { findRoute } from '../../layout/lookup.ts';
import type { Triple } from '../../math/vector.ts';
import { outwardAt } from '../../track/joins/edges.ts';
import type { Track } from '../../track/track.ts';
import type { Pointer } from '../drag.ts';
import { placeAt, trackBeside } from '../node-drags.ts';
import { POINT_REACH, pixelsTo, placeUnder } from '../picking.ts';
import { isSideView } from '../pointer-geometry.ts';
import type { Workbench } from '../workbench.ts';
import { chosenRoute, isLooseEnd, isWelded, linkedRun, routeBeingDrawn } from './drawn-route.ts';

const ORIGIN: Triple = [0, 0, 0];
/** Fewer nodes than this make no circuit worth closing by a click. */
const SMALLEST_CIRCUIT = 3;
/** So many nodes decide the way in which a lane leaves its host. */
const ENTRANCE_NODES = 3;

/** A click that adds a node. */
export interface Laying {
  readonly kind: 'lay';
  /** The route that it goes on with, if it does not begin one. */
  readonly from: Route | undefined;
  readonly layout: Layout;
  readonly route: RouteId;
  readonly node: TrackNode;
  /** Whether the node makes a junction. */
  readonly joins: boolean;
  /** Why an end that lies at other track makes none, as a sentence without its full stop. */
  readonly refusal: string | null;
}

/** A click on a node: it closes its route, takes its route up, or only selects it. */
export interface Touch {
  readonly kind: 'close' | 'go-on' | 'select';
  readonly route: Route;
  readonly node: TrackNode;
}

export type Stroke = Laying | Touch;

/** Ends that were drawn to an edge, and how they were clicked. A last node that the route goes on from is put back. */
const asClicked = new WeakMap<TrackNode, TrackNode>();

const routeIn = (layout: Layout, id: RouteId) => findRoute(layout, id) as Route;
const endOf = ({ nodes }: Route) => nodes[nodes.length - 1];

/** The nodes on which a click closes the route: its first, then those of the routes from which it was split. */
export function closingNodes(track: Track, route: Route): TrackNode[] {
  let count = 0;
  return linkedRun(track.layout, route.id, 'before').flatMap((head) => {
    count += head.nodes.length;
    return count >= SMALLEST_CIRCUIT && !isWelded(track, head, 'entrance') ? [head.nodes[0]] : [];
  });
}

function withNode(layout: Layout, route: Route | undefined, at: Triple): Layout {
  if (!route) return addRoute(layout, [at]).layout;
  const clicked = route.nodes.length > 1 && asClicked.get(endOf(route));
  const nodes = clicked ? route.nodes.with(-1, clicked) : route.nodes;
  return appendNode(changeRoute(layout, route.id, { nodes }), { ...route, nodes }, at).layout;
}

/** A first node has no direction yet, so the edge is tried with a lane that leads straight away from it. */
function weldFirstNode(track: Track, layout: Layout, id: RouteId): Welding | null {
  const welding = weldEnd(track, layout, id, 'entrance');
  if (!welding) return null;
  const { position, place, side } = welding.edge;
  const away = vec3d.addScaled(position, outwardAt(place, side), NODE_SPACING);
  const trial = appendNode(welding.layout, routeIn(welding.layout, id), away).layout;
  return { ...welding, refusal: weldEnd(track, trial, id, 'entrance')?.refusal ?? null };
}

/** The layout with a node at `at` and its route's beginning on an edge, and how that node would weld. */
function weldedAt(track: Track, before: Layout, from: Route | undefined, at: Triple) {
  const longer = withNode(before, from, at);
  const { id } = from ?? longer.routes[longer.routes.length - 1];
  const entrance = from && from.nodes.length < ENTRANCE_NODES ? weldEnd(track, longer, id, 'entrance') : null;
  const layout = entrance && !entrance.refusal ? entrance.layout : longer;
  return {
    id,
    layout,
    entrance,
    end: from ? weldEnd(track, layout, id, 'exit') : weldFirstNode(track, layout, id),
  };
}

function refusalOf(entrance: Welding | null, end: Welding | null): string | null {
  if (entrance?.refusal) return `No junction where the route begins: ${entrance.refusal}`;
  return end?.refusal ? `No junction: ${end.refusal}` : null;
}

/** `host` is a node of other track that the pointer is on. */
export function layingAt(
  bench: Workbench,
  pointer: Pointer,
  from: Route | undefined,
  host?: TrackNode,
): Laying {
  const { track, settledLayout, activeRoute } = bench.session;
  const free = placeAt(bench, pointer, (from ?? activeRoute)?.nodes.at(-1)?.position ?? ORIGIN, from?.id);
  // The grid must not round an end out of its host's reach, and from afar a node's marker is wider than its floor.
  const follows = !bench.tools.lock && !isSideView(pointer.view) && !edgeNear(track, free, from?.id);
  const aimed = (follows && (trackBeside(bench, pointer, from?.id)?.point ?? host?.position)) || free;
  const clicked = weldedAt(track, settledLayout, from, free);
  const { id, entrance, end } = aimed === free ? clicked : weldedAt(track, settledLayout, from, aimed);
  const joins = end !== null && end.refusal === null;
  const [layout, route] = joins ? [end.layout, id] : [clicked.layout, clicked.id];
  const node = endOf(routeIn(layout, route));
  if (joins) asClicked.set(node, { ...endOf(routeIn(clicked.layout, clicked.id)), id: node.id });
  return { kind: 'lay', from, layout, route, node, joins, refusal: refusalOf(entrance, end) };
}

/** Where nobody chose to go on with a route, a click at its side begins a branch. */
function routeToLayOn(bench: Workbench, pointer: Pointer): Route | undefined {
  const { session } = bench;
  const route = routeBeingDrawn(session);
  const span = route && !chosenRoute(session) && trackBeside(bench, pointer)?.span;
  return span && span.route === route.id && span.next ? undefined : route;
}

export function strokeAt(bench: Workbench, pointer: Pointer): Stroke {
  const { layout, track } = bench.session;
  const drawn = routeBeingDrawn(bench.session);
  const place = placeUnder(track, pointer);
  if (place) {
    const { route, node } = place;
    if (drawn && closingNodes(track, drawn).includes(node)) return { kind: 'close', route: drawn, node };
    if (drawn && linkedRun(layout, drawn.id, 'before').includes(route))
      return { kind: 'select', route: drawn, node };
    if (isLooseEnd(track, place)) return { kind: 'go-on', route, node };
  }
  // The second click of a double click is on the node that the first laid, although that went to the edge.
  const clicked = drawn && asClicked.get(endOf(drawn));
  if (drawn && clicked && pixelsTo(pointer, clicked.position) < POINT_REACH)
    return { kind: 'select', route: drawn, node: endOf(drawn) };
  return layingAt(bench, pointer, routeToLayOn(bench, pointer), place?.node);
}
