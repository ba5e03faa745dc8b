// Play mode's commands, button and window. The simulation and all that needs it load with the first run.
import type { Programme } from '../../play/play-session.ts';
import type { Place } from '../../track/span.ts';
import type { App } from '../app.ts';
import { ALWAYS } from '../commands/commands.ts';
import { commandButton } from '../widgets/buttons.ts';
import { addPlayCommands } from './play-commands.ts';
import type { PlayMode } from './play-mode.ts';

declare module '../app.ts' {
  interface Features {
    play: Play;
  }
}

export class Play {
  /** Null until it is first needed. */
  mode: PlayMode | null = null;

  constructor(private readonly app: App) {}

  async load(): Promise<PlayMode> {
    const { PlayMode } = await import('./play-mode.ts');
    this.mode ??= new PlayMode(this.app);
    return this.mode;
  }

  async start(programme: Programme): Promise<void> {
    await (await this.load()).start(programme);
  }

  /** Starts a run at any place, at the speed with which the class would arrive there. */
  flyFrom({ span, section }: Place): Promise<void> {
    return this.start({ origin: { node: span.from.id, along: span.isGap ? 0 : section / span.sections } });
  }

  /** Watches a replay, or takes a ghost to race. */
  async openRecording(file: File): Promise<void> {
    const { openRecording } = await import('./recordings.ts');
    await openRecording(this.app, await this.load(), file);
  }
}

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
