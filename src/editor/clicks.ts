// What the left button does in the view.

import { addRoute, appendNode } from '../edits/add-nodes.ts';
import { insertNode } from '../edits/insert-node.ts';
import { setClosed } from '../edits/route-edits.ts';
import type { NodeId, Route, TrackNode } from '../layout/layout.ts';
import { findNode, rangeOf } from '../layout/lookup.ts';
import type { Triple } from '../math/vector.ts';
import type { Drag, Pointer } from './drag.ts';
import { describePoint, levelMotion, moveDrag, placeAt, trackBeside } from './node-drags.ts';
import { crossingAt, nodesInMarquee, pickNode, pickTrack, pickZone } from './picking.ts';
import { combine, type SelectionMode } from './selection.ts';
import type { Workbench } from './workbench.ts';

const ORIGIN: Triple = [0, 0, 0];
/** Fewer nodes than this make no circuit worth closing by a click. */
const SMALLEST_CIRCUIT = 3;
/** A node is not inserted nearer a span's end than this part of it. */
const END_CLEARANCE = 0.1;

/** What a press does if it is released where it began, and what it does if it moves on. */
export interface Press {
  /** Says whether it hit anything. */
  click(): boolean;
  drag(): Drag;
}

export interface Marquee extends Drag {
  readonly from: Pointer;
  to: Pointer;
}

function marqueeDrag({ session }: Workbench, from: Pointer, mode: SelectionMode): Marquee {
  const had = session.selection;
  let finished = false;
  return {
    title: 'Select',
    from,
    to: from,
    move(now) {
      this.to = now;
      session.select({
        nodes: combine(had.nodes, nodesInMarquee(session.layout, from, now), mode),
        crossing: null,
      });
      return `${session.selection.nodes.length} selected`;
    },
    finish: () => {
      finished = true;
    },
    dispose: () => finished || session.select(had),
  };
}

/** The open route that the draw tool would add to: the one whose last node alone is selected. */
export function routeBeingDrawn({ session }: Workbench): Route | undefined {
  const [place, another] = session.selectedNodes;
  return place && !another && !place.route.closed && place.node === place.route.nodes.at(-1)
    ? place.route
    : undefined;
}

export function closesRoute(route: Route | undefined, node: TrackNode | undefined): route is Route {
  return route !== undefined && route.nodes[0] === node && route.nodes.length >= SMALLEST_CIRCUIT;
}

/** Where the draw tool would put a node. */
export function drawingPoint(bench: Workbench, pointer: Pointer): Triple {
  const route = routeBeingDrawn(bench);
  const near = (route ?? bench.session.activeRoute)?.nodes.at(-1)?.position ?? ORIGIN;
  return placeAt(bench, pointer, near, route?.id);
}

/** Whether a route that began or ended at the pointer would be near enough to other track to join it. */
export function wouldJoin(bench: Workbench, pointer: Pointer): boolean {
  return trackBeside(bench, pointer, routeBeingDrawn(bench)?.id) !== null;
}

function drawPress(bench: Workbench, start: Pointer): Press {
  const { session } = bench;
  const route = routeBeingDrawn(bench);
  const first = drawingPoint(bench, start);
  const motion = levelMotion(start);
  const add = (at: Triple) => {
    session.preview('Add node', (layout) => (route ? appendNode(layout, route, at) : addRoute(layout, [at])));
    return describePoint(at);
  };
  return {
    click: () => {
      add(first);
      session.commit();
      return true;
    },
    drag: () => ({
      title: 'Add node',
      move: (now) => add(bench.tools.constrain(motion.to(first, now), motion.axes)),
    }),
  };
}

/** The node under the pointer, or else the nearer end of the span there, unless that is a crossing. */
function selectAt({ session }: Workbench, pointer: Pointer, mode: SelectionMode | 'range'): boolean {
  const direct = pickNode(session.layout, pointer);
  const hit = direct ? null : pickTrack(session.track, pointer);
  const point = direct?.position ?? hit?.point;
  const crossing = point && crossingAt(session.track, point);
  const node =
    direct ?? (hit && !crossing && (hit.section < hit.span.sections / 2 ? hit.span.from : hit.span.to));
  let picked: NodeId[] = node ? [node.id] : [];
  const anchor = session.selectedNodes.at(-1);
  const place = mode === 'range' && node ? findNode(session.layout, node.id) : undefined;
  if (place && anchor?.route === place.route)
    picked = rangeOf(place.route, anchor.nodeIndex, place.nodeIndex);
  const nodes = combine(session.selection.nodes, picked, mode === 'range' ? 'add' : mode);
  session.select({ nodes, crossing: crossing?.position ?? null });
  return Boolean(direct ?? crossing);
}

export function splinePress(bench: Workbench, start: Pointer, mode: SelectionMode | 'range'): Press {
  const { session, tools } = bench;
  const node = pickNode(session.layout, start);
  const drawing = tools.tool === 'draw' && mode === 'replace';
  if (drawing && !node) return drawPress(bench, start);
  return {
    click() {
      const route = routeBeingDrawn(bench);
      if (!drawing || !closesRoute(route, node)) return selectAt(bench, start, mode);
      session.edit('Close route', (layout) => setClosed(layout, route, true));
      tools.tool = 'move';
      return true;
    },
    drag() {
      if (!node || mode !== 'replace') return marqueeDrag(bench, start, mode === 'range' ? 'add' : mode);
      if (!session.selection.nodes.includes(node.id)) session.select({ nodes: [node.id], crossing: null });
      return moveDrag(bench, node.position, levelMotion(start));
    },
  };
}

/** On a node, selects its route. On track, inserts a node there. */
export function splineDoubleClick({ session, tools }: Workbench, pointer: Pointer): void {
  const node = pickNode(session.layout, pointer);
  const hit = node ? null : pickTrack(session.track, pointer);
  if (tools.tool === 'draw') tools.tool = 'move';
  else if (node)
    session.select({ nodes: findNode(session.layout, node.id)?.route.nodes.map(({ id }) => id) });
  else if (hit) {
    const fraction = Math.min(1 - END_CLEARANCE, Math.max(END_CLEARANCE, hit.section / hit.span.sections));
    session.edit('Insert node', (layout) => insertNode(layout, hit.span, fraction));
  }
}

/** Zones are picked by their edges. Nodes can still be selected, to fit a zone round them. */
export function zonePress(bench: Workbench, start: Pointer, mode: SelectionMode | 'range'): Press {
  const { session } = bench;
  return {
    click() {
      if (pickNode(session.layout, start)) return selectAt(bench, start, mode);
      const zone = pickZone(session.layout, start);
      session.select({ zone: zone?.id ?? null });
      return zone !== undefined;
    },
    drag: () => marqueeDrag(bench, start, mode === 'range' ? 'add' : mode),
  };
}
