import type { SpeedClass } from '../../layout/modes.ts';
import type { AnyProgramme } from '../../play/programmes.ts';
import type { Place } from '../../track/span.ts';
import type { App } from '../app.ts';
import { keepKeysFor } from './early-keys.ts';
import type { PlayMode } from './play-mode.ts';

declare module '../app.ts' {
  interface Features {
    play: Play;
  }
}

/** The way in to play mode, which loads when it is first needed. */
export class Play {
  /** Null until it is first needed. */
  mode: PlayMode | null = null;

  constructor(private readonly app: App) {}

  async load(): Promise<PlayMode> {
    const { PlayMode } = await import('./play-mode.ts');
    this.mode ??= new PlayMode(this.app);
    return this.mode;
  }

  start(programme: AnyProgramme): Promise<void> {
    const { whileOpen } = this.app;
    return keepKeysFor(async (calledOff) =>
      (await this.load()).start(programme, AbortSignal.any([whileOpen, calledOff])),
    );
  }

  /** Starts a run at any place, at the speed with which the class, by default the layout's, would arrive there. */
  flyFrom({ span, section }: Place, speedClass?: SpeedClass): Promise<void> {
    const { id: node, position } = span.from;
    return this.start({
      origin: { node, position, along: span.isGap ? 0 : section / span.sections },
      speedClass,
    });
  }

  /** Watches a replay, or takes a ghost to race. */
  async openRecording(file: File): Promise<void> {
    const { openRecording } = await import('./recordings/recordings.ts');
    await openRecording(this.app, await this.load(), file);
  }
}
