// The crowd's commands and windows. All that flies it or shows it loads when it is first needed.
import type { App, Features } from '../app.ts';
import type { Playtesting } from '../playtest/playtesting.ts';
import { report } from '../widgets/notices.ts';
import { CrowdView } from './layers/crowd-view.ts';
import type { LiveCrowd } from './live-crowd.ts';

const WINDOWS = [
  {
    id: 'crowd',
    title: 'Crowd',
    dock: 'left',
    keys: ['F10'],
    load: () => import('./windows/crowd-window.ts'),
  },
  {
    id: 'corners',
    title: 'Corners',
    dock: 'bottom',
    keys: ['Shift+C'],
    load: () => import('./windows/corners-window.ts'),
  },
] as const;

function addCommands(playtesting: Playtesting): void {
  const { commands, features } = playtesting.app;
  commands.add(
    {
      id: 'crowd.now',
      title: 'Fly Crowd Now',
      description: 'Has modelled players fly the layout, whatever the settings and its size.',
      group: 'Crowd',
      menu: 'Play',
      enabled: () => features.crowd?.awaitsAsking === true,
      run: () => features.crowd?.flyNow(),
    },
    {
      id: 'crowd.stop',
      title: 'Stop Crowd',
      description: 'Stops the flight that was asked for, and keeps the drivers who are in.',
      group: 'Crowd',
      menu: 'Play',
      enabled: () => features.crowd?.canStop === true,
      run: () => features.crowd?.stop(),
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
    {
      id: 'crowd.renumber',
      title: 'Renumber Corners',
      description: 'Numbers the corners from 1 again. Until then, each keeps its number through edits.',
      group: 'Crowd',
      menu: 'Play',
      enabled: () => features.crowd?.canRenumber === true,
      run: () => features.crowd?.renumber(),
    },
  );
}

export function installCrowd(app: App): void {
  const { playtest: playtesting } = app.features as Features;
  addCommands(playtesting);
  const view = new CrowdView(app.commands);
  let started: Promise<LiveCrowd> | undefined;
  const start = () => {
    started ??= import('./start.ts').then(({ startCrowd }) => startCrowd(playtesting, view));
    return started;
  };
  for (const { load, ...options } of WINDOWS) {
    app.windows.add({
      ...options,
      async mount(_, toolWindow) {
        const [crowd, { mount }] = await Promise.all([start(), load()]);
        mount(crowd, playtesting, toolWindow);
      },
    });
  }
  // A page that nobody has touched, and that does not show the crowd, does without it.
  const waiting = new AbortController();
  const wake = () => {
    waiting.abort();
    start().catch(report);
  };
  for (const type of ['pointermove', 'pointerdown', 'keydown', 'drop'])
    addEventListener(type, wake, { capture: true, signal: waiting.signal });
  view.onceShown(app, wake);
}
