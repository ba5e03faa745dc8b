import type uPlot from 'uplot';
import { encodeText } from '../../../formats/io/text.ts';
import type { RouteId } from '../../../layout/layout.ts';
import type { SpeedClass } from '../../../layout/modes.ts';
import type { Triple } from '../../../math/vector.ts';
import { lapOf } from '../../../playtest/laps/find-lap.ts';
import { likeForLike } from '../../../playtest/laps/like-for-like.ts';
import { MOST_SIGHT_SECONDS, traceCsv } from '../../../playtest/laps/trace.ts';
import { flyAlike } from '../../../playtest/workers/patch.ts';
import { el, setText } from '../../widgets/dom.ts';
import { report } from '../../widgets/notices.ts';
import type { Result } from '../live.ts';
import { CLASS_COLOURS, fillSelect, swatch, TONES } from '../look.ts';
import { type Playtesting, whenChanged } from '../playtesting.ts';
import { Chart, columnOf } from './chart.ts';
import {
  indexOf,
  type Lap,
  type Line,
  linesOf,
  PLOTS,
  type Plot,
  samplesOf,
  speedRange,
} from './plot-lines.ts';

/** Seconds each way on the axis of time gained, at the least, so that a trifle looks like one. */
const LEAST_GAIN_SHOWN = 0.1;

const QUALIFIERS = { start: ', from this start', direction: ', this way round' };

function flownLap(
  result: Result | null,
  name: string,
  speedClass: SpeedClass,
  route?: RouteId,
): Lap | undefined {
  const trace = lapOf(result, speedClass, route)?.trace;
  return result && trace
    ? { name, colour: CLASS_COLOURS[speedClass], trace, outline: result.survey }
    : undefined;
}

/** The lap to plot, then the one to compare it with: for the player's lap, the autopilot's. */
function lapsOf({ live, focus, playerLaps, app }: Playtesting, byPlayer: boolean): (Lap | undefined)[] {
  if (!byPlayer) {
    const route = app.session.activeRoute?.id;
    const { caveat } = live.comparison;
    const qualifier = caveat === 'start' || caveat === 'direction' ? QUALIFIERS[caveat] : '';
    return [
      flownLap(live.result, focus, focus, route),
      flownLap(live.reference, (live.baseline ? 'Baseline' : 'Before') + qualifier, focus, route),
    ];
  }
  if (!playerLaps.latest) return [];
  const { trace, speedClass, layout, runUp } = playerLaps.latest;
  const outline = { lapLength: trace.lapLength, landmarks: { nodes: [], distances: [] } };
  // The player's lap cannot be flown again from a new start, or the other way round.
  const comparable = live.result && likeForLike(layout, live.result.layout)?.changed === null;
  return [
    { name: 'You', colour: CLASS_COLOURS[speedClass], trace, outline, runUp },
    comparable ? flownLap(live.result, 'Autopilot', speedClass) : undefined,
  ];
}

/** The lap that the sight was found for, which may be a moment older than the playtest's. */
function sightLapOf(playtesting: Playtesting): Lap | undefined {
  const sights = playtesting.sights();
  if (!sights) return undefined;
  const { result, speedClass } = sights;
  const route = playtesting.app.session.activeRoute?.id;
  const lap = flownLap(result, speedClass, speedClass, route);
  return lap && { ...lap, sight: sights.traceBy(route) };
}

/** Level in the middle, so that `gainPaint` knows where a gain turns into a loss. */
function gainRange(_plot: unknown, low: number, high: number): [number, number] {
  const reach = 1.1 * Math.max(LEAST_GAIN_SHOWN, -low, high);
  return [-reach, reach];
}

/** Green for time gained, and red for time lost. */
const gainPaint =
  (opacity: string) =>
  ({ ctx: context, bbox: { top, height } }: uPlot) => {
    const paint = context.createLinearGradient(0, top, 0, top + height);
    // A line that is level lies on the green side.
    const level = Math.min(1, 0.5 + devicePixelRatio / height);
    paint.addColorStop(level, TONES.good + opacity);
    paint.addColorStop(level, TONES.error + opacity);
    return paint;
  };

const STYLES: Record<Line['role'], uPlot.Series> = {
  own: { width: 1.75 },
  other: { width: 1.25, dash: [4, 3] },
  gain: { width: 1, scale: 'gain', stroke: gainPaint(''), fill: gainPaint('26'), fillTo: 0 },
  need: { width: 1, fill: `${TONES.error}55` },
};

class PlotsWindow {
  private readonly chart = new Chart();
  private readonly source = el('select', {
    ariaLabel: 'Lap to plot',
    onchange: () => this.playtesting.app.refresh(),
  });
  private readonly key = el('div', 'chart-key');
  private readonly note = el('p', 'empty');
  private readonly buttons: HTMLButtonElement[];
  private readonly exportButton = el(
    'button',
    { className: 'button', onclick: () => this.exportCsv().catch(report) },
    'Export CSV',
  );
  private plot: Plot = 'Speed';
  private lap: Lap | undefined;
  private samples: number[] = [];
  private lines: Line[] = [];
  private readouts: HTMLElement[] = [];
  private shape = '';

  constructor(
    private readonly playtesting: Playtesting,
    body: HTMLElement,
  ) {
    fillSelect(this.source, [
      ['autopilot', 'Autopilot'],
      ['player', ''],
    ]);
    this.buttons = (Object.keys(PLOTS) as Plot[]).map((plot) => {
      const onclick = () => {
        this.plot = plot;
        // Sight is found along the autopilot's line.
        if (plot === 'Sight') this.source.value = 'autopilot';
        playtesting.app.refresh();
      };
      return el('button', { className: 'button', onclick }, plot);
    });
    const bar = el(
      'div',
      'chart-bar',
      this.source,
      el('div', 'chart-choices', ...this.buttons),
      this.exportButton,
    );
    body.append(bar, this.key, this.chart.element, this.note);
  }

  update(): void {
    const { app, standing } = this.playtesting;
    const own = app.session.layout.sprint ? 'Your run' : 'Your lap';
    setText(this.source.options[1], this.oldPlayerLap ? `${own}, before an edit` : own);
    this.source.disabled = this.plot === 'Sight';
    this.redraw();
    for (const element of [this.key, this.chart.element])
      element.classList.toggle('outdated', this.byPlayer ? this.oldPlayerLap : standing.oldLaps);
  }

  private get byPlayer(): boolean {
    return this.source.value === 'player';
  }

  private get excuse(): string {
    if (this.byPlayer) return 'Fly in play mode, and your flight is plotted here.';
    const { live, focus } = this.playtesting;
    const coming = this.plot === 'Sight' && lapOf(live.result, focus)?.trace;
    return coming ? 'Finding the sight lines…' : 'There is no flight to plot yet.';
  }

  private get oldPlayerLap(): boolean {
    const { playerLaps, app } = this.playtesting;
    return playerLaps.latest !== null && !flyAlike(playerLaps.latest.layout, app.session.layout);
  }

  private readonly redraw = whenChanged(
    () => {
      const { live, focus, playerLaps, app } = this.playtesting;
      return [
        live.result,
        live.reference,
        live.baseline,
        focus,
        playerLaps.latest,
        app.session.selection.route,
        this.plot,
        this.plot === 'Sight' && this.playtesting.sights(),
        this.source.value,
      ];
    },
    () => this.draw(),
  );

  private draw(): void {
    const { byPlayer } = this;
    const [lap, other] =
      this.plot === 'Sight' ? [sightLapOf(this.playtesting)] : lapsOf(this.playtesting, byPlayer);
    this.lap = lap;
    for (const button of this.buttons) button.ariaPressed = String(button.textContent === this.plot);
    this.exportButton.disabled = this.chart.element.hidden = this.key.hidden = !lap;
    this.note.hidden = Boolean(lap);
    setText(this.note, this.excuse);
    if (!lap) return;
    this.samples = samplesOf(lap);
    this.lines = linesOf(this.plot, lap, other, this.samples);
    const shape = [this.plot, ...this.lines.map(({ label, colour }) => label + colour)].join();
    if (shape !== this.shape) this.configure();
    this.shape = shape;
    this.chart.show(
      this.samples.map((at) => at * lap.trace.step),
      this.lines.map(({ values }) => columnOf(values)),
      byPlayer && lap.trace,
    );
    this.point(null);
  }

  private configure(): void {
    const { lines, key } = this;
    const compared = lines.length === 3;
    this.readouts = [...lines, null].map(() => el('output'));
    const entries = lines.map(({ label, colour }, i) =>
      el('span', {}, swatch(colour), label, this.readouts[i]),
    );
    const unit = PLOTS[this.plot]?.unit;
    key.replaceChildren(
      el('span', 'quiet', unit ? `${this.plot}, ${unit}` : ''),
      ...(compared ? entries.reverse() : entries),
      el('span', 'quiet chart-place', this.readouts[lines.length]),
    );
    this.chart.configure({
      series: lines.map(({ colour, role }) => ({ stroke: colour, points: { show: false }, ...STYLES[role] })),
      scales: {
        gain: { range: gainRange },
        ...(this.plot === 'Speed' && { y: { range: this.speedScale } }),
        ...(this.plot === 'Sight' && { y: { range: [0, MOST_SIGHT_SECONDS] } }),
      },
      rightScale: compared ? 'gain' : undefined,
      onCursor: (index) => this.point(index),
      onClick: (index) => {
        const place = this.placeOf(index);
        if (place) this.playtesting.app.viewport.frame([place], 20);
      },
    });
  }

  /** A player may crawl or stop anywhere, so none of that flight is left under the scale. */
  private readonly speedScale = (_plot: unknown, low: number, high: number) =>
    speedRange((this.lap as Lap).trace, low, high, this.byPlayer);

  private placeOf(index: number): Triple | null {
    const trace = this.lap?.trace;
    const at = trace && indexOf(trace, this.samples[index]);
    if (!trace || at === undefined) return null;
    const { x, y, z } = trace.channels;
    return Number.isFinite(x[at]) ? [x[at], y[at], z[at]] : null;
  }

  /** Reads the lines out at a sample, and marks its place in the view. */
  private point(index: number | null): void {
    const { playtesting, lines, readouts } = this;
    const trace = this.lap?.trace;
    if (!trace) return;
    for (const [i, { values, format, role }] of lines.entries()) {
      const atEnd = role === 'gain' ? values.findLast(Number.isFinite) : undefined;
      const value = (index === null ? atEnd : values[index]) ?? Number.NaN;
      setText(readouts[i], Number.isFinite(value) ? format(value) : '');
      if (role === 'gain') readouts[i].parentElement?.classList.toggle('lost', value <= -0.005);
    }
    const at = index === null ? undefined : indexOf(trace, this.samples[index]);
    setText(
      readouts[lines.length],
      at === undefined ? 'against distance' : `at ${(at * trace.step).toFixed(0)} units`,
    );
    const place = index === null ? null : this.placeOf(index);
    if (!place && !playtesting.cursor) return;
    playtesting.cursor = place;
    playtesting.app.viewport.repaint();
  }

  private async exportCsv(): Promise<void> {
    const { lap } = this;
    const { saveBytes } = await import('../../files/disk.ts');
    const name = `${this.playtesting.app.session.layout.name} ${lap?.name === 'You' ? 'player' : lap?.name}.csv`;
    if (lap) await saveBytes(name, encodeText(traceCsv(lap.trace, lap.sight?.channels)));
  }
}

export function mount(playtesting: Playtesting, body: HTMLElement): () => void {
  const plots = new PlotsWindow(playtesting, body);
  return () => plots.update();
}
