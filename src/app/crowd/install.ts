// The crowd's commands, chip and window. All that flies it or shows it loads when there is a track to fly.
import type { App, Features } from '../app.ts';
import { LiveCrowd } from './live-crowd.ts';

declare module '../app.ts' {
  interface Features {
    crowd: LiveCrowd;
  }
}

export function installCrowd(app: App): void {
  const { commands, session } = app;
  const { playtest: playtesting } = app.features as Features;
  const crowd = new LiveCrowd(session, playtesting, async (errand) => (await import('./fly.ts')).fly(errand));
  app.features.crowd = crowd;
  const yieldCores = () =>
    crowd.hold(
      document.hidden || commands.mode === 'play' || commands.get('window.benchmark').checked?.() === true,
    );
  document.addEventListener('visibilitychange', yieldCores);
  app.refreshed.on(yieldCores);
  commands.add(
    {
      id: 'crowd.now',
      title: 'Fly Crowd Now',
      description: 'Has modelled players fly the layout, whatever the settings and its size.',
      group: 'Crowd',
      menu: 'Play',
      enabled: () => crowd.excuse !== null && crowd.excuse !== 'no-track' && crowd.excuse !== 'held',
      run: () => crowd.flyNow(),
    },
    {
      id: 'crowd.unseen',
      title: 'Crowd in the Background',
      description: 'Keeps the difficulty in the status line up to date while nothing else shows the crowd.',
      group: 'Crowd',
      menu: 'Play',
      checked: () => playtesting.settings.crowdUnseen,
      run: () => playtesting.set({ crowdUnseen: !playtesting.settings.crowdUnseen }),
    },
  );
}
