import type { PlaySettings } from '../../../layout/layout.ts';
import { settingsLabel } from '../../../play/kept-ghosts.ts';
import { SLOW_MOTION } from '../../../play/outing.ts';
import { describeHold, describeZone } from '../../../play/wording.ts';
import type { App } from '../../app.ts';
import { el } from '../../widgets/dom.ts';
import { type Board, group } from './board.ts';
import { EnergyGauge } from './energy-gauge.ts';
import { keyLegend, padLegend, runButtons } from './hud-keys.ts';
import { Minimap } from './minimap.ts';
import { asIs, Readout } from './readout.ts';
import { Speedometer } from './speedometer.ts';

/** Laying the HUD out is dear, so its figures change only as fast as they can be read. */
const UPDATE_SECONDS = 1 / 16;
const FRAME_RATE_SECONDS = 0.5;

export class Hud {
  private readonly top = el('div', 'hud-top');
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
  private readonly energy = new EnergyGauge();
  private readonly minimap = new Minimap();
  private readonly legend: HTMLElement;
  private readonly padLegend = padLegend();
  private readonly element: HTMLElement;
  private board: Board | null = null;
  private sinceUpdate = 0;
  private readonly count = { seconds: 0, frames: 0 };

  constructor(
    private readonly app: App,
    private readonly hasPad: () => boolean,
  ) {
    this.legend = keyLegend(app);
    this.element = el(
      'div',
      { id: 'hud', hidden: true },
      el('div', 'hud-messages', this.top, this.headline.element, this.legend, this.padLegend),
      group('hud-map', this.minimap, this.frameRate),
      el(
        'div',
        'hud-state',
        group('hud-chips', this.driver, this.pace, this.zone, this.hold),
        group('hud-plate hud-class', this.settings, this.ship),
      ),
      this.energy.element,
      this.speedometer.element,
    );
    app.viewport.overlay.append(this.element);
    app.slots.status.before(runButtons(app));
  }

  /** With no board, or if it is not `wanted`, the HUD is hidden. */
  show(board: Board | null, wanted: boolean): void {
    if (board !== this.board) this.changeBoard(board);
    this.element.hidden = !board || !wanted;
    this.count.seconds = 0;
    this.count.frames = this.app.viewport.framesDrawn;
    if (board) this.refresh(board);
  }

  update(seconds: number): void {
    if (!this.board) return;
    this.countFrames(seconds);
    this.sinceUpdate += seconds;
    if (this.sinceUpdate >= UPDATE_SECONDS) this.refresh(this.board);
  }

  private changeBoard(board: Board | null): void {
    for (const part of [this.board?.corner, this.board?.top, this.board?.sheet]) part?.remove();
    this.board = board;
    this.minimap.unmark();
    if (!board) return;
    this.element.prepend(board.corner);
    if (board.top) this.top.append(board.top);
    if (board.sheet) this.element.after(board.sheet);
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

  private refresh(board: Board): void {
    const { sim, phase, seated, slowMotion } = board.session;
    const waiting = seated && (phase === 'ready' || phase === 'paused');
    this.sinceUpdate = 0;
    this.minimap.show(sim.track);
    board.refresh(this.minimap);
    this.headline.show(board.headline);
    if (this.legend.hidden === waiting) this.legend.hidden = !waiting;
    const onPad = waiting && this.hasPad();
    if (this.padLegend.hidden === onPad) this.padLegend.hidden = !onPad;
    this.hold.show(describeHold(sim));
    this.zone.show(sim.zone);
    this.driver.show(board.driver);
    this.pace.show(slowMotion);
    this.settings.show(sim.conditions.play);
    this.ship.show(sim.conditions.play);
    this.energy.show(sim, board.energy);
    this.speedometer.show(sim);
  }
}
