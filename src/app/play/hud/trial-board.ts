import type { Blemish, LapResult } from '../../../play/lap-timer.ts';
import type { PlaySession } from '../../../play/play-session.ts';
import {
  describeDriver,
  describeResult,
  describeRival,
  formatGap,
  formatTime,
  headline,
  standingOf,
} from '../../../play/wording.ts';
import { el } from '../../widgets/dom.ts';
import { type Board, group, labelled } from './board.ts';
import type { Minimap } from './minimap.ts';
import { Readout } from './readout.ts';

/** Seconds of the next lap for which the last one's result stays up. */
const RESULT_SECONDS = 3;

/** A time trial's laps, and how they stand to the ghost. */
export class TrialBoard implements Board {
  private readonly lap = new Readout<number>('hud-lap', (lap) => (lap > 0 ? String(lap) : '–'));
  private readonly time = new Readout('hud-time', formatTime);
  private readonly last = new Readout('hud-last', formatTime);
  private readonly best = new Readout('hud-best', formatTime);
  private readonly gap = new Readout('hud-gap', formatGap, standingOf);
  private readonly rival = new Readout('hud-note hud-rival', describeRival);
  private readonly blemish = new Readout<Blemish | null>('hud-note hud-blemish', (why) =>
    why ? `No best: ${why}` : '',
  );
  private readonly result = new Readout<LapResult | null>(
    'hud-result',
    (result) => (result ? describeResult(result) : ''),
    (result) => (result?.isBest ? 'best' : ''),
  );
  readonly corner = el(
    'div',
    'hud-timing',
    el(
      'div',
      'hud-plate hud-clock',
      labelled('Lap', this.lap, 'hud-cell'),
      labelled('Time', this.time, 'hud-cell'),
    ),
    el('div', 'hud-plate hud-laps', labelled('Last', this.last), labelled('Best', this.best)),
    this.rival.element,
    this.blemish.element,
  );
  readonly top = group('hud-gaps', this.gap, this.result);

  constructor(readonly session: PlaySession) {}

  get headline(): string {
    return headline(this.session);
  }

  get driver(): string {
    return describeDriver(this.session);
  }

  get energy(): number {
    return this.session.sim.tally.energy;
  }

  refresh(map: Minimap): void {
    const { sim, timer, watching, phase, stage } = this.session;
    const { lapTime, lapTimes, ended } = sim;
    const last = lapTimes.length > 0 ? lapTimes[lapTimes.length - 1] : null;
    const fresh = last !== null && (ended || (lapTime ?? 0) < RESULT_SECONDS);
    this.lap.show(lapTime === null ? 0 : lapTimes.length + Number(!ended));
    this.time.show(ended ? (last ?? sim.time) : (lapTime ?? sim.time));
    this.last.show(last);
    this.best.show(timer.best);
    this.gap.show(fresh || phase === 'ready' ? null : timer.gap(sim));
    this.result.show(fresh && timer.result?.time === last ? timer.result : null);
    this.rival.show(timer.rival);
    this.blemish.show(watching || lapTime === null ? null : timer.blemish);
    map.mark(0, 'ghost', stage.ghostShows ? stage.ghost : null);
    map.mark(1, 'craft', stage.craft);
  }
}
