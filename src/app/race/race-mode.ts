import { InputError } from '../../layout/input-error.ts';
import { roomOn } from '../../play/race/hindrances.ts';
import { type RaceProgramme, RaceSession } from '../../play/race/race-session.ts';
import { RaceStage } from '../../play/race/race-stage.ts';
import { checkFlyable } from '../../sim/race/flyable.ts';
import type { Track } from '../../track/track.ts';
import type { App } from '../app.ts';
import type { Board } from '../play/hud/board.ts';
import { report } from '../widgets/notices.ts';
import { RaceBoard } from './race-board.ts';
import { askForRace, newSeed } from './set-up.ts';

/** Joins races to play mode, which runs them as it does a time trial. */
export class RaceMode {
  private readonly stage = new RaceStage();

  constructor(private readonly app: App) {
    app.viewport.addLayer({ contexts: ['play'], lists: this.stage.lists });
  }

  get session(): RaceSession | undefined {
    const session = this.app.features.play?.mode?.session;
    return session instanceof RaceSession ? session : undefined;
  }

  /** Shows the set-up card, and says whether it did. The race starts when the card is accepted. */
  setUp(calledOff: AbortSignal): boolean {
    const { app } = this;
    const { track } = app.session;
    if (calledOff.aborted) return false;
    checkFlyable(track);
    if (roomOn(track) === 0)
      throw new InputError('the lap is too short for a race: it has no room for a grid');
    askForRace(app)
      .then(async (programme) => programme && app.features.play?.start(programme))
      .catch(report);
    return true;
  }

  async again(): Promise<void> {
    const { session } = this;
    if (!session?.programme.order) return;
    const { programme } = session;
    await this.app.features.play?.start({ ...programme, order: { ...programme.order, seed: newSeed() } });
  }

  /** For play mode to run. */
  open(track: Track, programme: RaceProgramme): Board {
    const session = new RaceSession(track, this.stage, programme);
    session.onEnd = (incidents) => this.app.features.racePins?.note(incidents);
    return new RaceBoard(this.app, session);
  }
}
