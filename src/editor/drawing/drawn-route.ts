// Which route the Draw tool lays nodes on.
import type { Route } from '../../layout/layout.ts';
import { findRoute, type NodePlace } from '../../layout/lookup.ts';
import type { RouteEnd } from '../../track/joins/junction.ts';
import type { Track } from '../../track/track.ts';
import type { LayoutChange, Session } from '../session.ts';
import type { Tool, Workbench } from '../workbench.ts';

const hasEnd = ({ nodes, closed, link }: Route) => nodes.length > 0 && !closed && link === null;

export const isWelded = (track: Track, { id }: Route, end: RouteEnd): boolean =>
  track.junctions.some((junction) => junction.route === id && junction.end === end);

const leadsNowhere = (track: Track, route: Route) => hasEnd(route) && !isWelded(track, route, 'exit');

/** Whether it is the last node of a route that leads nowhere. */
export const isLooseEnd = (track: Track, { route, node }: NodePlace): boolean =>
  node === route.nodes.at(-1) && leadsNowhere(track, route);

/** A lone node, a lane with no way out, or a lap that should close. A sprint and a cross street are meant to be open. */
function isUnfinished(track: Track, route: Route): boolean {
  if (!leadsNowhere(track, route)) return false;
  const { lap, layout } = track;
  const endsLap = !lap.closed && !layout.sprint && (lap.legs.at(-1)?.span.route ?? route.id) === route.id;
  return endsLap || route.nodes.length === 1 || isWelded(track, route, 'entrance');
}

function routeOfSelectedEnd({ track, selectedNodes: [place, another] }: Session): Route | undefined {
  return place && !another && isLooseEnd(track, place) ? place.route : undefined;
}

/** The route that the designer was drawing, or whose end they picked. */
export function chosenRoute(session: Session): Route | undefined {
  const { drawing } = session.selection;
  if (drawing === 'new') return undefined;
  const route = findRoute(session.layout, drawing);
  return route && hasEnd(route) ? route : routeOfSelectedEnd(session);
}

/** The route that a click goes on with: the chosen one, else the last that is unfinished. With none it begins one. */
export function routeBeingDrawn(session: Session): Route | undefined {
  const { layout, track, selection } = session;
  if (selection.drawing !== null) return chosenRoute(session);
  return chosenRoute(session) ?? layout.routes.findLast((route) => isUnfinished(track, route));
}

/** A route that leads nowhere yet is kept in mind while other tools are in hand. */
export function chooseTool({ session, tools }: Workbench, tool: Tool): void {
  if (tool === tools.tool) return;
  const route = (tool === 'draw' && routeOfSelectedEnd(session)) || chosenRoute(session);
  if (tool === 'draw' || tools.tool === 'draw')
    session.select({ drawing: route && leadsNowhere(session.track, route) ? route.id : null });
  tools.tool = tool;
}

export function beginNewRoute({ session, tools }: Workbench): void {
  session.select({ nodes: [], drawing: 'new' });
  tools.tool = 'draw';
}

/** Closing a circuit puts the Draw tool down, so undoing that takes it up again. */
export function followClosure({ session, tools }: Workbench, { cause, before }: LayoutChange): void {
  const { drawing } = session.selection;
  if ((cause !== 'undo' && cause !== 'redo') || drawing === 'new') return;
  const [was, is] = [before, session.layout].map((layout) => findRoute(layout, drawing));
  if (was && is && was.closed !== is.closed) tools.tool = is.closed ? 'move' : 'draw';
}
