// What the Draw tool says that a click will do.
import { vec3d } from 'wgpu-matrix';
import type { Route } from '../../layout/layout.ts';
import { numberAndName } from '../../track/route-names.ts';
import type { Session } from '../session.ts';
import { isWelded, routeBeingDrawn } from './drawn-route.ts';
import type { Stroke } from './strokes.ts';

export const CLOSE = 'Click to close the circuit';

const nameOf = ({ layout }: Session, route: Route) =>
  `route ${numberAndName(layout, layout.routes.indexOf(route))}`;

/** Beside the pointer. */
export function labelOf(stroke: Stroke): string {
  if (stroke.kind !== 'lay') return { close: CLOSE, 'go-on': 'Go on from here', select: '' }[stroke.kind];
  const { from, node, joins, refusal } = stroke;
  const last = from?.nodes.at(-1);
  if (refusal) return refusal;
  if (joins) return `${last ? 'End' : 'Begin'} here for a junction`;
  return last ? vec3d.distance(last.position, node.position).toFixed(1) : 'New route';
}

export const describeClearance = (units: number): string =>
  `${Math.abs(units).toFixed(1)} ${units < -0.05 ? 'under' : 'above'} the blockout`;

function describeLaying(session: Session, from: Route | undefined): string {
  if (!from) return 'Click to begin a new route';
  const name = nameOf(session, from);
  return isWelded(session.track, from, 'exit')
    ? `Done: ${name} ends in a junction. A click would draw it further`
    : `Click to go on with ${name}`;
}

/** For the status line. With no stroke, the pointer is outside the view. */
export function describeStroke(session: Session, stroke: Stroke | undefined): string {
  switch (stroke?.kind) {
    case undefined:
      return describeLaying(session, routeBeingDrawn(session));
    case 'close':
      return CLOSE;
    case 'go-on':
      return `Click to go on from the end of ${nameOf(session, stroke.route)}`;
    case 'select':
      return stroke.node === stroke.route.nodes.at(-1) && isWelded(session.track, stroke.route, 'exit')
        ? `Done: ${nameOf(session, stroke.route)} ends in a junction`
        : 'Click to select this node, or drag it';
    case 'lay':
      if (!stroke.joins) return describeLaying(session, stroke.from);
      return `Click to ${stroke.from ? `end ${nameOf(session, stroke.from)}` : 'begin a new route'} at a junction`;
  }
}
