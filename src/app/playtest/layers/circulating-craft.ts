// An autopilot craft that laps while one edits. A worker flies it, and the page only plays its ghost.
import { rgba } from '../../../gpu/colour.ts';
import { DrawList } from '../../../gpu/draw-list.ts';
import type { CraftDrawing } from '../../../gpu/scene.ts';
import { GhostLoop } from '../../../play/ghost-loop.ts';
import { report } from '../../widgets/notices.ts';
import { CLASS_COLOURS } from '../look.ts';
import { type Playtesting, whenChanged } from '../playtesting.ts';

export function installCirculatingCraft(playtesting: Playtesting): void {
  const { app, live, pool } = playtesting;
  const { viewport } = app;
  // From far off the craft itself is smaller than a pixel.
  const halo = new DrawList('top');
  const crafts: CraftDrawing[] = [];
  let loop: GhostLoop | null = null;
  let flying: AbortController | undefined;

  const show = (next: GhostLoop | null) => {
    if (!next) crafts.length = 0;
    if (loop || next) viewport.invalidate();
    loop = next;
    halo.clear();
  };
  /** The detour that a selected node is on. */
  const via = () => {
    const route = playtesting.settings.craft && app.session.selectedNodes[0]?.route.id;
    return live.result?.detours.find(({ id }) => id === route)?.id;
  };
  const fly = async () => {
    flying?.abort();
    const layout = playtesting.settings.craft && live.result?.layout;
    if (!layout) return show(null);
    flying = new AbortController();
    const { signal } = flying;
    try {
      const lap = await pool.run(
        layout,
        { kind: 'ghost', speedClass: playtesting.focus, via: via() },
        { signal, urgent: true },
      );
      if (lap) loop?.load(lap);
      show(lap && (loop ?? new GhostLoop(lap)));
    } catch (error) {
      if (!signal.aborted) report(error);
    }
  };
  const update = whenChanged(() => [playtesting.settings.craft, live.result, playtesting.focus, via()], fly);
  playtesting.changed.on(update);
  app.session.selectionChanged.on(update);
  viewport.addLayer({
    lists: [halo],
    crafts,
    advance(seconds) {
      if (!loop) return false;
      loop.advance(seconds);
      const { pose, thrust } = loop;
      const colour = rgba(CLASS_COLOURS[playtesting.focus]);
      crafts[0] = { ...pose, thrust, colour, ghost: false };
      halo.clear();
      halo.marker(pose.position, colour, 22, 'ring');
      return true;
    },
  });
}
