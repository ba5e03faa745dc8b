// What the crowd needs whether or not its windows are open: its place among the page's work, and its chip.
import { type Playtesting, whenChanged } from '../playtest/playtesting.ts';
import { report } from '../widgets/notices.ts';
import type { CrowdLayers } from './layers/crowd-layers.ts';
import type { CrowdView } from './layers/crowd-view.ts';
import { LiveCrowd } from './live-crowd.ts';
import { installStatusChip } from './status-chip.ts';

declare module '../app.ts' {
  interface Features {
    crowd: LiveCrowd;
    crowdLayers: CrowdLayers;
  }
}

export function startCrowd(playtesting: Playtesting, view: CrowdView): LiveCrowd {
  const { app } = playtesting;
  const { commands, features, session } = app;
  const crowd = new LiveCrowd(session, playtesting, () => import('./fly.ts'));
  features.crowd = crowd;
  const isInView = (id: string) => commands.get(`window.${id}`).checked?.() === true;
  const followPage = () => {
    crowd.hold(document.hidden || commands.mode === 'play' || isInView('benchmark'));
    crowd.showIn('track', view.showsAny);
    for (const id of ['corners', 'crowd'] as const) crowd.showIn(id, isInView(id));
  };
  document.addEventListener('visibilitychange', followPage);
  app.refreshed.on(followPage);
  // Only then, since a refresh for each of the crowd's reports would keep the whole page busy.
  crowd.changed.on(
    whenChanged(
      () => [crowd.awaitsAsking, crowd.canStop, crowd.canRenumber],
      () => app.refresh(),
    ),
  );
  view.onceShown(app, () =>
    import('./layers/crowd-layers.ts').then(({ CrowdLayers }) => {
      features.crowdLayers = new CrowdLayers(crowd, playtesting, view);
    }, report),
  );
  followPage();
  crowd.reconsider();
  installStatusChip(crowd, playtesting);
  return crowd;
}
