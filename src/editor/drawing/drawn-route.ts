// Which route the Draw tool lays nodes on.
import type { Layout, Route, RouteId } from '../../layout/layout.ts';
import { findRoute, type NodePlace } from '../../layout/lookup.ts';
import type { RouteEnd } from '../../track/joins/junction.ts';
import { chainsOf, type RouteChain } from '../../track/plan/route-chain.ts';
import type { Track } from '../../track/track.ts';
import type { LayoutChange, Session } from '../session.ts';
import type { Tool, Workbench } from '../workbench.ts';

const hasEnd = ({ nodes, closed, link }: Route) => nodes.length > 0 && !closed && link === null;

/** The route and those that section links join on to it in one direction, as the parts of a split route are. */
export function linkedRun(layout: Layout, id: RouteId | null, way: 'before' | 'after'): Route[] {
  const first = id === null ? undefined : chainsOf(layout).get(id);
  const run = new Set<RouteChain>(first && [first]);
  for (const chain of run) run.add(chain[way] ?? chain);
  return [...run].map(({ route }) => route);
}

/** Where drawing goes on from a route: itself, or the last that it runs on to. A circuit has none. */
const openEndOf = (layout: Layout, id: RouteId | null) => linkedRun(layout, id, 'after').find(hasEnd);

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
  return openEndOf(session.layout, drawing) ?? routeOfSelectedEnd(session);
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
  const layouts = [before, session.layout];
  if (!layouts.every((layout) => findRoute(layout, drawing))) return;
  const [was, is] = layouts.map((layout) => (openEndOf(layout, drawing) ? 'draw' : 'move'));
  if (was !== is) tools.tool = is;
}
