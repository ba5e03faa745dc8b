// The playtest's commands, layers and windows. Windows and tools load when they are first used.
import type { App } from '../app.ts';
import type { Command } from '../commands/commands.ts';
import { installArcsLayer } from './layers/arcs-layer.ts';
import { installCirculatingCraft } from './layers/circulating-craft.ts';
import { installColouring } from './layers/colouring.ts';
import { installMarksLayer } from './layers/marks-layer.ts';
import { MEASURES } from './look.ts';
import { Playtesting } from './playtesting.ts';
import { awaitsAsking } from './standing.ts';
import { installStatusChips } from './status-chips.ts';

const SWITCHES = [
  ['arcs', 'Jump Arcs', "Draws every class's flight over each jump, with its margin."],
  ['pins', 'Playtest Pins', 'Marks wall hits, take-offs, respawns and problems on the track.'],
  ['line', 'Racing Line', 'Draws the autopilot’s line: green under thrust, amber easing off, red braking.'],
  [
    'craft',
    'Circulating Craft',
    'Keeps an autopilot craft lapping while you edit, by way of the selected node’s route.',
  ],
] as const;

function viewCommands(playtesting: Playtesting): Command[] {
  const group = 'Playtest';
  return [
    ...SWITCHES.map(
      ([key, title, description]): Command => ({
        id: `playtest.${key}`,
        title,
        description,
        group,
        menu: 'View',
        checked: () => playtesting.settings[key],
        run: () => playtesting.set({ [key]: !playtesting.settings[key] }),
      }),
    ),
    ...[null, ...MEASURES].map(
      (colour): Command => ({
        id: `playtest.colour-${colour?.toLowerCase() ?? 'none'}`,
        title: colour ? `Colour by ${colour}` : 'Own Colours',
        group,
        menu: 'View/Colour Track',
        checked: () => playtesting.settings.colour === colour,
        run: () => playtesting.set({ colour }),
      }),
    ),
  ];
}

function toolCommands(playtesting: Playtesting): Command[] {
  const { app, live } = playtesting;
  const group = 'Playtest';
  return [
    {
      id: 'playtest.automatic',
      title: 'Playtest Every Edit',
      description: 'Flies all five classes after each edit. Without it, only geometry is checked.',
      group,
      menu: 'Play',
      checked: () => playtesting.settings.automatic,
      run() {
        playtesting.set({ automatic: !playtesting.settings.automatic });
        return playtesting.settings.automatic && live.flyNow();
      },
    },
    {
      id: 'playtest.now',
      title: 'Playtest Now',
      group,
      menu: 'Play',
      enabled: () => !live.current,
      run: () => live.flyNow(),
    },
    {
      id: 'playtest.pin',
      title: 'Pin Baseline',
      description: 'Measures changes from the layout as it is now, and not from the last edit.',
      group,
      menu: 'Play',
      enabled: () => live.baseline !== null || playtesting.standing.unflown !== 'empty',
      checked: () => live.baseline !== null,
      run() {
        playtesting.baselines.pin(live.baseline ? null : app.session.settledLayout);
        return live.baseline && awaitsAsking(playtesting.standing) && live.flyNow();
      },
    },
    {
      id: 'route.sprint',
      title: 'Sprint',
      description: 'Marks the track as meant to be open: it is raced from its start to its end.',
      group,
      menu: 'Route',
      checked: () => app.session.layout.sprint ?? false,
      run: () => app.session.edit('Sprint', (layout) => ({ ...layout, sprint: !layout.sprint })),
    },
    {
      id: 'playtest.fit-jump',
      title: 'Fit to Jump',
      description:
        'Adds the gravity with which every class lands the selected or worst jump, with room to spare.',
      group,
      menu: 'Zone',
      run: async () => (await import('./suggested-edits.ts')).fitGravity(playtesting),
    },
    {
      id: 'playtest.fit-jump-zone',
      title: 'Fit Jump Zone',
      description:
        'Changes the engine, at the selected or worst jump, of only those classes that need it to land.',
      group,
      menu: 'Zone',
      run: async () => (await import('./suggested-edits.ts')).fitEngines(playtesting),
    },
    {
      id: 'playtest.bank',
      title: 'Bank for Class',
      description: 'Tilts the selected nodes for the speed of the class that is chosen in the playtest.',
      group,
      menu: 'Node',
      enabled: () => app.session.selection.nodes.length > 0,
      run: async () => (await import('./suggested-edits.ts')).bankForClass(playtesting),
    },
  ];
}

function addWindows(playtesting: Playtesting): void {
  const windows = [
    {
      id: 'playtest',
      title: 'Playtest',
      dock: 'left',
      key: 'F6',
      load: () => import('./windows/playtest-window.ts'),
    },
    {
      id: 'problems',
      title: 'Problems',
      dock: 'left',
      key: 'F7',
      load: () => import('./windows/problems-window.ts'),
    },
    {
      id: 'plots',
      title: 'Plots',
      dock: 'bottom',
      key: 'F8',
      load: () => import('./windows/plots-window.ts'),
    },
    {
      id: 'tuning',
      title: 'Zone Tuning',
      dock: 'bottom',
      key: 'F9',
      load: () => import('./windows/tuning-window.ts'),
    },
  ] as const;
  for (const { key, load, ...options } of windows) {
    playtesting.app.windows.add({
      ...options,
      keys: [key],
      async mount(body, toolWindow) {
        const update = (await load()).mount(playtesting, body);
        playtesting.follow(() => toolWindow.visible && update());
      },
    });
  }
}

export function installPlaytest(app: App): void {
  const playtesting = new Playtesting(app);
  app.features.playtest = playtesting;
  app.commands.add(...viewCommands(playtesting), ...toolCommands(playtesting));
  addWindows(playtesting);
  installStatusChips(playtesting);
  installColouring(playtesting);
  installArcsLayer(playtesting);
  installMarksLayer(playtesting);
  installCirculatingCraft(playtesting);
}
