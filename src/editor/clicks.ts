// What the left button does in the view.

import { insertNode } from '../edits/insert-node.ts';
import { setClosed, toggleLink } from '../edits/route-edits.ts';
import type { NodeId, TrackNode } from '../layout/layout.ts';
import { findNode, type NodePlace, rangeOf } from '../layout/lookup.ts';
import type { Drag, Pointer, Press } from './drag.ts';
import { chooseTool } from './drawing/drawn-route.ts';
import { type Laying, layingAt, strokeAt, type Touch } from './drawing/strokes.ts';
import { describePoint, levelMotion, moveDrag } from './node-drags.ts';
import { padPress, padTarget } from './pads/pad-press.ts';
import {
  crossingAt,
  nodesInMarquee,
  nodeUnder,
  pickTrack,
  pickZone,
  placeUnder,
  type TrackHit,
} from './picking.ts';
import { combine, type SelectionMode } from './selection.ts';
import type { Session } from './session.ts';
import type { Workbench } from './workbench.ts';

/** A node is not inserted nearer a span's end than this part of it. */
const END_CLEARANCE = 0.1;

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
      const inside = nodesInMarquee(session.layout, from, now);
      const nodes = combine(
        had.nodes,
        inside.map(({ node }) => node.id),
        mode,
      );
      const { selection } = session;
      const same =
        nodes.length === selection.nodes.length && nodes.every((id, at) => id === selection.nodes[at]);
      if (!same || selection.crossing || selection.pad)
        session.select({ nodes, crossing: null, pad: null }, inside);
      return `${session.selection.nodes.length} selected`;
    },
    finish: () => {
      finished = true;
    },
    dispose: () => finished || session.select(had),
  };
}

function layingPress(bench: Workbench, laying: Laying): Press {
  const { session } = bench;
  let shown = laying;
  const show = (now: Laying) => {
    const { layout, route, node } = now;
    session.preview('Add node', () => ({ layout, select: { nodes: [node.id], drawing: route } }));
    shown = now;
    return describePoint(node.position);
  };
  const finish = () => shown.refusal && bench.say?.(`${shown.refusal}.`);
  return {
    click() {
      show(laying);
      session.commit();
      finish();
      return true;
    },
    drag: () => ({ title: 'Add node', move: (now) => show(layingAt(bench, now, laying.from)), finish }),
  };
}

function touch({ session, tools }: Workbench, { kind, route, node }: Touch): void {
  if (kind === 'close') {
    session.select({ drawing: route.id });
    const head = (findNode(session.layout, node.id) as NodePlace).route;
    session.edit('Close route', (layout) =>
      head === route ? setClosed(layout, route, true) : toggleLink(layout, route, head),
    );
    tools.tool = 'move';
  } else session.select({ nodes: [node.id], crossing: null, drawing: route.id });
}

/** Only the far end of a route's closing span or link has to be looked for. */
function placeAtEnd({ layout }: Session, { span }: TrackHit, node: TrackNode): NodePlace | undefined {
  const routeIndex = layout.routes.findIndex(({ id }) => id === span.route);
  const [route, nodeIndex] = [layout.routes[routeIndex], span.index + Number(node !== span.from)];
  return route.nodes[nodeIndex] === node ? { route, node, routeIndex, nodeIndex } : findNode(layout, node.id);
}

/** The node under the pointer, or else the nearer end of the span there, unless that is a crossing. */
function selectAt({ session }: Workbench, pointer: Pointer, mode: SelectionMode | 'range'): boolean {
  const under = placeUnder(session.track, pointer);
  const direct = under?.node;
  const hit = direct ? null : pickTrack(session.track, pointer);
  const point = direct?.position ?? hit?.point;
  const crossing = point && crossingAt(session.track, point);
  const node =
    direct ?? (hit && !crossing && (hit.section < hit.span.sections / 2 ? hit.span.from : hit.span.to));
  let picked: NodeId[] = node ? [node.id] : [];
  const anchor = session.selectedNodes.at(-1);
  const place = node ? (under ?? placeAtEnd(session, hit as TrackHit, node)) : undefined;
  if (mode === 'range' && place && anchor?.route === place.route)
    picked = rangeOf(place.route, anchor.nodeIndex, place.nodeIndex);
  const nodes = combine(session.selection.nodes, picked, mode === 'range' ? 'add' : mode);
  const known = [...(mode === 'replace' ? [] : session.selectedNodes), ...(place ? [place] : [])];
  session.select({ nodes, crossing: crossing?.position ?? null, pad: null }, known);
  return Boolean(direct ?? crossing);
}

export function splinePress(bench: Workbench, start: Pointer, mode: SelectionMode | 'range'): Press {
  const { session, tools } = bench;
  const tile = mode === 'replace' || mode === 'range' ? padTarget(bench, start) : undefined;
  if (tile) return padPress(bench, tile, mode === 'range');
  const node = nodeUnder(session.track, start);
  const stroke = tools.tool === 'draw' && mode === 'replace' ? strokeAt(bench, start) : undefined;
  const laying = stroke?.kind === 'lay' ? layingPress(bench, stroke) : undefined;
  return {
    click() {
      if (!stroke) return selectAt(bench, start, mode);
      if (stroke.kind !== 'lay') touch(bench, stroke);
      return laying?.click() ?? true;
    },
    drag() {
      if (laying && !node) return laying.drag();
      if (!node || mode !== 'replace') return marqueeDrag(bench, start, mode === 'range' ? 'add' : mode);
      if (!session.selection.nodes.includes(node.id)) session.select({ nodes: [node.id], crossing: null });
      return moveDrag(bench, node.position, levelMotion(start));
    },
  };
}

/** On a node, selects its route. On track, inserts a node there. */
export function splineDoubleClick(bench: Workbench, pointer: Pointer): void {
  const { session, tools } = bench;
  if (tools.tool === 'pad') return;
  const node = nodeUnder(session.track, pointer);
  const hit = node ? null : pickTrack(session.track, pointer);
  if (tools.tool === 'draw') chooseTool(bench, 'move');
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
      if (nodeUnder(session.track, start)) return selectAt(bench, start, mode);
      const zone = pickZone(session.layout, start);
      session.select({ zone: zone?.id ?? null });
      return zone !== undefined;
    },
    drag: () => marqueeDrag(bench, start, mode === 'range' ? 'add' : mode),
  };
}
