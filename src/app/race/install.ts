// The race's commands and button. All the rest loads with the first race.
import type { RaceSession } from '../../play/race/race-session.ts';
import type { App } from '../app.ts';
import { ALWAYS, type PressCommand } from '../commands/commands.ts';
import { keepKeysFor } from '../play/early-keys.ts';
import { commandButton } from '../widgets/buttons.ts';
import type { RaceMode } from './race-mode.ts';

declare module '../app.ts' {
  interface Features {
    race: Racing;
  }
}

/** The way in to races. */
class Racing {
  /** Null until it is first needed. */
  mode: RaceMode | null = null;

  constructor(private readonly app: App) {}

  /** The race that is on, if one is. */
  get session(): RaceSession | undefined {
    return this.mode?.session;
  }

  async load(): Promise<RaceMode> {
    const { RaceMode } = await import('./race-mode.ts');
    this.mode ??= new RaceMode(this.app);
    return this.mode;
  }
}

function commandsDuring(racing: Racing): Omit<PressCommand, 'group'>[] {
  const follow = (places: number) => ({
    enabled: () => racing.session?.driving === false,
    run: () => racing.session?.followNext(places),
  });
  return [
    {
      id: 'race.again',
      title: 'Race Again',
      description: 'Starts the same kind of race with a new seed. Retry keeps the seed.',
      keys: ['Shift+R'],
      enabled: () => racing.session?.watching === false,
      run: () => racing.mode?.again(),
    },
    {
      id: 'race.skip',
      title: 'Skip to the End',
      description: 'Flies the rest of a race at once, when you are not flying in it.',
      keys: ['Enter'],
      enabled: () => racing.session?.canSkip === true,
      run: () => racing.session?.skip(),
    },
    { id: 'race.next', title: 'Follow Next Craft', keys: ['N'], ...follow(1) },
    { id: 'race.previous', title: 'Follow Previous Craft', keys: ['B'], ...follow(-1) },
  ];
}

export function installRace(app: App): void {
  const racing = new Racing(app);
  app.features.race = racing;
  app.commands.add(
    {
      id: 'race.start',
      title: 'Race…',
      description: 'Races up to seven modelled rivals, or watches them.',
      group: 'Play',
      menu: 'Play',
      keys: ['Alt+R'],
      contexts: ALWAYS,
      run: () => keepKeysFor(async (calledOff) => (await racing.load()).setUp(calledOff)),
    },
    ...commandsDuring(racing).map(
      (entry): PressCommand => ({
        ...entry,
        group: 'During a race',
        menu: 'Play/During a Race',
        contexts: ['play'],
      }),
    ),
  );
  const button = commandButton(app, 'race.start', {
    icon: 'flag',
    label: 'Race',
    className: 'button race-button',
  });
  app.slots.actions.querySelector('[data-command="play.toggle"]')?.before(button);
}
