import { vec3d } from 'wgpu-matrix';
import { followClosure, routeBeingDrawn } from '../../editor/drawing/drawn-route.ts';
import type { Workbench } from '../../editor/workbench.ts';
import type { Triple } from '../../math/vector.ts';
import type { App } from '../app.ts';
import { readPreference, writePreference } from '../storage/preferences.ts';

/** An empty layout opens with the Draw tool in hand, and so does one that was left in mid-drawing. */
export function installResumeDrawing({ session, commands, refreshed }: App, bench: Workbench): void {
  const { tools } = bench;
  /** Ids do not outlast the page, so the route is known by where it ends. */
  let kept: Triple | null = null;
  const resume = () => {
    const end = readPreference<Triple | null>('drawing', null);
    const { routes } = session.layout;
    const route = routes.findLast(
      ({ nodes, closed }) =>
        end && !closed && nodes.length > 0 && vec3d.equals(nodes[nodes.length - 1].position, end),
    );
    tools.tool = route || routes.length === 0 ? 'draw' : 'move';
    if (route) session.select({ drawing: route.id, route: route.id });
    if (tools.tool === 'draw' && commands.mode === 'zones') commands.mode = 'splines';
  };
  session.changed.on((change) => (change.cause === 'replace' ? resume() : followClosure(bench, change)));
  const keep = () => {
    const end = (tools.tool === 'draw' && routeBeingDrawn(session)?.nodes.at(-1)?.position) || null;
    // Only a change is written, so that a tab that is not drawing leaves another's alone.
    if (end !== kept) writePreference('drawing', end);
    kept = end;
  };
  session.settled.on(keep);
  refreshed.on(keep);
}
