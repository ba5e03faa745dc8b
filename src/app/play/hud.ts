import type { PlaySettings } from '../../layout/layout.ts';
import { settingsLabel } from '../../play/kept-ghosts.ts';
import type { Blemish, LapResult } from '../../play/lap-timer.ts';
import { type PlaySession, SLOW_MOTION } from '../../play/play-session.ts';
import {
  describeHold,
  describeResult,
  describeRival,
  describeZone,
  formatGap,
  formatTime,
  headline,
  standingOf,
} from '../../play/wording.ts';
import type { App } from '../app.ts';
import { el } from '../widgets/dom.ts';
import { keyLegend, padLegend, runButtons } from './hud-keys.ts';
import { Minimap } from './minimap.ts';
import { Readout } from './readout.ts';
import { Speedometer } from './speedometer.ts';

/** Laying the HUD out is dear, so its figures change only as fast as they can be read. */
const UPDATE_SECONDS = 1 / 16;
const FRAME_RATE_SECONDS = 0.5;
/** Seconds of the next lap for which the last one's result stays up. */
const RESULT_SECONDS = 3;

const asIs = (text: string) => text;
const labelled = (label: string, { element }: { element: HTMLElement }, className = 'hud-row') =>
  el('div', className, el('span', 'hud-label', label), element);

function driverOf({ watching, autopilot }: PlaySession): string {
  if (watching) return 'Replay';
  return autopilot ? 'Autopilot' : '';
}

export class Hud {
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
  private readonly headline = new Readout('hud-headline', asIs, asIs);
  private readonly hold = new Readout('hud-chip hud-hold', asIs, asIs);
  private readonly zone = new Readout('hud-chip hud-zone', describeZone);
  private readonly driver = new Readout('hud-chip hud-driver', asIs);
  private readonly pace = new Readout<boolean>('hud-chip hud-driver', (slow) =>
    slow ? `Slow motion ×${SLOW_MOTION}` : '',
  );
  private readonly settings = new Readout('hud-settings', settingsLabel);
  private readonly ship = new Readout<PlaySettings>('hud-ship', ({ ship }) => ship.name);
  private readonly frameRate = new Readout<number>('hud-frame-rate', (rate) => `${rate} fps`);
  private readonly speedometer = new Speedometer();
  private readonly minimap = new Minimap();
  private readonly legend: HTMLElement;
  private readonly padLegend = padLegend();
  private readonly element: HTMLElement;
  private session: PlaySession | null = null;
  private sinceUpdate = 0;
  private readonly count = { seconds: 0, frames: 0 };

  constructor(
    private readonly app: App,
    private readonly hasPad: () => boolean,
  ) {
    const group = (className: string, ...parts: { element: HTMLElement }[]) =>
      el('div', className, ...parts.map(({ element }) => element));
    this.legend = keyLegend(app);
    this.element = el(
      'div',
      { id: 'hud', hidden: true },
      el(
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
      ),
      el(
        'div',
        'hud-messages',
        group('hud-top', this.gap, this.result),
        this.headline.element,
        this.legend,
        this.padLegend,
      ),
      group('hud-map', this.minimap, this.frameRate),
      el(
        'div',
        'hud-state',
        group('hud-chips', this.driver, this.pace, this.zone, this.hold),
        group('hud-plate hud-class', this.settings, this.ship),
      ),
      this.speedometer.element,
    );
    app.viewport.overlay.append(this.element);
    app.slots.status.before(runButtons(app));
  }

  /** Null hides the HUD. */
  show(session: PlaySession | null): void {
    this.session = session;
    this.element.hidden = !session;
    this.count.seconds = 0;
    this.count.frames = this.app.viewport.framesDrawn;
    if (session) this.refresh(session);
  }

  update(seconds: number): void {
    if (!this.session) return;
    this.countFrames(seconds);
    this.sinceUpdate += seconds;
    if (this.sinceUpdate >= UPDATE_SECONDS) this.refresh(this.session);
  }

  private countFrames(seconds: number): void {
    const { count } = this;
    const { framesDrawn } = this.app.viewport;
    count.seconds += seconds;
    if (count.seconds < FRAME_RATE_SECONDS) return;
    this.frameRate.show(Math.round((framesDrawn - count.frames) / count.seconds));
    count.seconds = 0;
    count.frames = framesDrawn;
  }

  private refresh(session: PlaySession): void {
    const { sim, phase } = session;
    const waiting = !session.watching && (phase === 'ready' || phase === 'paused');
    this.sinceUpdate = 0;
    this.showTiming(session);
    this.headline.show(headline(session));
    if (this.legend.hidden === waiting) this.legend.hidden = !waiting;
    const onPad = waiting && this.hasPad();
    if (this.padLegend.hidden === onPad) this.padLegend.hidden = !onPad;
    this.hold.show(describeHold(sim));
    this.zone.show(sim.zone);
    this.driver.show(driverOf(session));
    this.pace.show(session.slowMotion);
    this.settings.show(sim.conditions.play);
    this.ship.show(sim.conditions.play);
    this.speedometer.show(sim);
    this.minimap.show(sim.track, session.stage);
  }

  private showTiming({ sim, timer, watching, phase }: PlaySession): void {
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
  }
}
