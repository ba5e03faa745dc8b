// The commands of the races' pins. The pins load when the first race is over.
import type { Incidents } from '../../../sim/field/incidents.ts';
import type { App } from '../../app.ts';
import { readPreference, writePreference } from '../../storage/preferences.ts';
import { report } from '../../widgets/notices.ts';
import type { PinBoard } from './pin-board.ts';

declare module '../../app.ts' {
  interface Features {
    racePins: RacePins;
  }
}

class RacePins {
  /** Null until there has been a race. */
  board: PinBoard | null = null;
  shown = readPreference('race-pins', true);

  constructor(private readonly app: App) {}

  /** Takes a race that is being left, whether or not it is over. */
  note(incidents: Incidents): void {
    const { app } = this;
    const { raced } = incidents;
    if (!raced) return;
    const { whileOpen } = app;
    const [log, open] = [incidents.log(), app.session.layout];
    import('./pin-board.ts')
      .then(({ PinBoard }) => {
        this.board ??= new PinBoard(app, this);
        if (!whileOpen.aborted) this.board.add(log, raced, open);
      })
      .catch(report);
  }
}

export function installRacePins(app: App): void {
  const pins = new RacePins(app);
  app.features.racePins = pins;
  const listing = { group: 'Races on the track', menu: 'View/Races' } as const;
  app.commands.add(
    {
      id: 'race.show-pins',
      title: 'Pile-ups and Passes',
      description: 'After a race, pins where craft touched and where they passed.',
      ...listing,
      checked: () => pins.shown,
      run() {
        pins.shown = !pins.shown;
        writePreference('race-pins', pins.shown);
      },
    },
    {
      id: 'race.forget',
      title: 'Forget Races',
      description: 'Takes the pins away, so that the next race is counted alone.',
      ...listing,
      enabled: () => pins.board?.book.empty === false,
      run: () => pins.board?.book.clear(),
    },
  );
}
