// The crowd's commands, chip and windows. All that flies it or shows it loads when it is first needed.
import type { App, Features } from '../app.ts';
import { type Playtesting, whenChanged } from '../playtest/playtesting.ts';
import { report } from '../widgets/notices.ts';
import { installCrowdLayers } from './layers/install.ts';
import { LiveCrowd } from './live-crowd.ts';

declare module '../app.ts' {
  interface Features {
    crowd: LiveCrowd;
  }
}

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

function addWindows(crowd: LiveCrowd, playtesting: Playtesting): void {
  for (const { load, ...options } of WINDOWS) {
    const added = playtesting.app.windows.add({
      ...options,
      mount: async (_, toolWindow) => (await load()).mount(crowd, playtesting, toolWindow),
    });
    added.visibilityChanged.on((visible) => crowd.showIn(options.id, visible));
  }
}

/** The crowd's code is no part of the first load, so a page that nobody has touched does without it. */
function startAtFirstTouch(crowd: LiveCrowd, playtesting: Playtesting): void {
  const untouched = new AbortController();
  const start = () => {
    untouched.abort();
    crowd.attend();
    import('./status-chip.ts').then(({ installStatusChip }) => installStatusChip(crowd, playtesting), report);
  };
  for (const type of ['pointermove', 'pointerdown', 'keydown', 'drop'])
    addEventListener(type, start, { capture: true, signal: untouched.signal });
}

export function installCrowd(app: App): void {
  const { commands, session } = app;
  const { playtest: playtesting } = app.features as Features;
  const crowd = new LiveCrowd(session, playtesting, () => import('./fly.ts'));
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
      enabled: () => crowd.awaitsAsking,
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
    {
      id: 'crowd.renumber',
      title: 'Renumber Corners',
      description: 'Numbers the corners from 1 again. Until then, each keeps its number through edits.',
      group: 'Crowd',
      menu: 'Play',
      enabled: () => crowd.canRenumber,
      run: () => crowd.renumber(),
    },
  );
  // Only then, since a refresh for each of the crowd's reports would keep the whole page busy.
  crowd.changed.on(
    whenChanged(
      () => [crowd.awaitsAsking, crowd.canRenumber],
      () => app.refresh(),
    ),
  );
  addWindows(crowd, playtesting);
  startAtFirstTouch(crowd, playtesting);
  installCrowdLayers(crowd, playtesting);
}
