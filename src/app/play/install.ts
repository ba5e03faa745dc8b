// Play mode's commands, button and window. The simulation and all that needs it load with the first run.

import type { App } from '../app.ts';
import { ALWAYS } from '../commands/commands.ts';
import { commandButton } from '../widgets/buttons.ts';
import { Play } from './play.ts';
import { addPlayCommands } from './play-commands.ts';

export function installPlay(app: App): void {
  const play = new Play(app);
  app.features.play = play;
  addPlayCommands(app, play);
  app.windows.add({
    id: 'play',
    title: 'Play Settings',
    tab: 'Play',
    dock: 'left',
    contexts: ALWAYS,
    keys: ['F4'],
    mount: async (body) => (await import('./play-settings.ts')).mountPlaySettings(app, play, body),
  });
  const className = 'button primary';
  const start = commandButton(app, 'play.toggle', { icon: 'play', label: 'Play', className });
  const stop = commandButton(app, 'play.leave', { icon: 'stop', label: 'Edit', className });
  stop.hidden = true;
  app.commands.modeChanged.on((mode) => {
    start.hidden = mode === 'play';
    stop.hidden = mode !== 'play';
  });
  app.slots.actions.append(start, stop);
}
