// An autopilot craft that laps while one edits. A worker flies it, and the page only plays the film.
import { rgba } from '../../../gpu/colour.ts';
import { DrawList } from '../../../gpu/draw-list.ts';
import { FilmReel } from '../../../play/ghost-loop.ts';
import { report } from '../../widgets/notices.ts';
import { CLASS_COLOURS } from '../look.ts';
import { type Playtesting, whenChanged } from '../playtesting.ts';

export function installCirculatingCraft(playtesting: Playtesting): void {
  const { app, live, pool } = playtesting;
  const { viewport } = app;
  // From far off the craft itself is smaller than a pixel.
  const halo = new DrawList('top');
  let reel: FilmReel | null = null;
  let filming: AbortController | undefined;

  const show = (next: FilmReel | null) => {
    if (reel && !next && app.commands.mode !== 'play') viewport.scene.crafts = [];
    if (reel || next) viewport.invalidate();
    reel = next;
    halo.clear();
  };
  const film = async () => {
    filming?.abort();
    const layout = playtesting.settings.craft && live.result?.layout;
    if (!layout) return show(null);
    filming = new AbortController();
    const { signal } = filming;
    try {
      const frames = await pool.run(
        layout,
        { kind: 'film', speedClass: playtesting.focus },
        { signal, urgent: true },
      );
      if (frames) reel?.load(frames);
      show(frames && (reel ?? new FilmReel(frames)));
    } catch (error) {
      if (!signal.aborted) report(error);
    }
  };
  playtesting.changed.on(
    whenChanged(() => [playtesting.settings.craft, live.result, playtesting.focus], film),
  );
  viewport.addLayer({
    lists: [halo],
    advance(seconds) {
      if (!reel) return false;
      reel.advance(seconds);
      const { position, forward, up, thrust } = reel;
      const colour = rgba(CLASS_COLOURS[playtesting.focus]);
      viewport.scene.crafts = [{ position, forward, up, thrust, colour, ghost: false }];
      halo.clear();
      halo.marker(position, colour, 22, 'ring');
      return true;
    },
  });
}
