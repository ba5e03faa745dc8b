// A lap against distance, with the one that it is compared with and the time gained on it.
import { encodeText } from '../../../formats/io/text.ts';
import type { Triple } from '../../../math/vector.ts';
import { aligner, type LapOutline } from '../../../playtest/laps/compare.ts';
import { lapOf } from '../../../playtest/laps/find-lap.ts';
import { type Channel, rangeOf, sampleAt, type Trace, traceCsv } from '../../../playtest/laps/trace.ts';
import { el, setText } from '../../widgets/dom.ts';
import { report } from '../../widgets/notices.ts';
import { CLASS_COLOURS, fillSelect, plusMinus, swatch, TONES } from '../look.ts';
import { type Playtesting, whenChanged } from '../playtesting.ts';
import { Chart, type Column, columnOf } from './chart.ts';

const PLOTS = {
  Speed: { channel: 'speed', unit: 'units/s', digits: 1 },
  Hover: { channel: 'height', unit: 'units above the floor', digits: 2 },
  Elevation: { channel: 'y', unit: 'units', digits: 1 },
  Curvature: { channel: 'curvature', unit: '° a unit', digits: 2 },
  Load: { channel: 'load', unit: '× weight', digits: 2 },
  Inputs: null,
} as const;
type Plot = keyof typeof PLOTS;

const INPUTS = [
  ['thrust', 'Thrust', TONES.good],
  ['steer', 'Steer', '#4fc3ff'],
  ['pitch', 'Pitch', '#e58cff'],
  ['leftBrake', 'Left brake', TONES.warning],
  ['rightBrake', 'Right brake', TONES.error],
] as const;

/** Seconds each way on the axis of time gained, at the least, so that a trifle looks like one. */
const LEAST_GAIN_SHOWN = 0.1;
/** Units a second, under the slowest speed. */
const SPEED_ROOM = 2;

interface Lap {
  readonly name: string;
  readonly colour: string;
  readonly trace: Trace;
  readonly outline: LapOutline;
}

interface Line {
  readonly label: string;
  readonly colour: string;
  readonly values: Column;
  readonly format: (value: number) => string;
  readonly style?: object;
}

/** The lap to plot, then the one to compare it with: for the player's lap, the autopilot's. */
function lapsOf({ live, focus, playerLaps, app }: Playtesting, byPlayer: boolean): (Lap | undefined)[] {
  const flown = (result: typeof live.result, name: string, speedClass = focus) => {
    const trace = lapOf(result, speedClass, byPlayer ? undefined : app.session.activeRoute?.id)?.trace;
    return result && trace
      ? { name, colour: CLASS_COLOURS[speedClass], trace, outline: result.survey }
      : undefined;
  };
  if (!byPlayer)
    return [flown(live.result, focus), flown(live.reference, live.baseline ? 'Baseline' : 'Before')];
  if (!playerLaps.latest) return [];
  const { trace, speedClass } = playerLaps.latest;
  const outline = { lapLength: trace.lapLength, landmarks: { nodes: [], distances: [] } };
  return [
    { name: 'You', colour: CLASS_COLOURS[speedClass], trace, outline },
    flown(live.result, 'Autopilot', speedClass),
  ];
}

function linesOf(plot: Plot, lap: Lap, other: Lap | undefined, distances: readonly number[]): Line[] {
  const { channels } = lap.trace;
  const shown = PLOTS[plot];
  if (!shown) {
    const format = (value: number) => value.toFixed(2);
    return INPUTS.map(([channel, label, colour]) => ({
      label,
      colour,
      values: columnOf(channels[channel]),
      format,
    }));
  }
  const format = (value: number) => value.toFixed(shown.digits);
  const own = { label: lap.name, colour: lap.colour, values: columnOf(channels[shown.channel]), format };
  if (!other) return [own];
  const places = distances.map(aligner(lap.outline, other.outline));
  const theirs = (channel: Channel) => places.map((place) => sampleAt(other.trace, channel, place));
  const gains = theirs('time').map((time, at) => time - channels.time[at]);
  // A lap that was joined half way is timed from where it was joined.
  const handicap = gains.find(Number.isFinite) ?? 0;
  const gained = {
    label: 'Time gained',
    colour: TONES.good,
    values: columnOf(gains.map((gain) => gain - handicap)),
    format: (value: number) => `${plusMinus(value, 2)} s`,
    style: { scale: 'gain', width: 1, fill: `${TONES.good}1f`, fillTo: 0 },
  };
  const style = { dash: [4, 3], width: 1.25 };
  return [
    gained,
    { label: other.name, colour: TONES.quiet, values: columnOf(theirs(shown.channel)), format, style },
    own,
  ];
}

function gainRange(_plot: unknown, low: number, high: number): [number, number] {
  const reach = 1.1 * Math.max(LEAST_GAIN_SHOWN, -low, high);
  return [-reach, reach];
}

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
  private lines: Line[] = [];
  private readouts: HTMLElement[] = [];
  private shape = '';

  constructor(
    private readonly playtesting: Playtesting,
    body: HTMLElement,
  ) {
    fillSelect(this.source, [
      ['autopilot', 'Autopilot'],
      ['player', 'Your lap'],
    ]);
    this.buttons = (Object.keys(PLOTS) as Plot[]).map((plot) => {
      const onclick = () => {
        this.plot = plot;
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

  readonly update = whenChanged(
    () => {
      const { live, focus, playerLaps, app } = this.playtesting;
      return [
        live.result,
        live.reference,
        focus,
        playerLaps.latest,
        app.session.selection.route,
        this.plot,
        this.source.value,
      ];
    },
    () => this.draw(),
  );

  private draw(): void {
    const byPlayer = this.source.value === 'player';
    const [lap, other] = lapsOf(this.playtesting, byPlayer);
    this.lap = lap;
    for (const button of this.buttons) button.ariaPressed = String(button.textContent === this.plot);
    this.exportButton.disabled = this.chart.element.hidden = this.key.hidden = !lap;
    this.note.hidden = Boolean(lap);
    setText(
      this.note,
      byPlayer ? 'Fly a lap in play mode, and it is plotted here.' : 'There is no lap to plot yet.',
    );
    if (!lap) return;
    const distances = Array.from(lap.trace.channels.time, (_, at) => at * lap.trace.step);
    this.lines = linesOf(this.plot, lap, other, distances);
    const shape = [this.plot, ...this.lines.map(({ label, colour }) => label + colour)].join();
    if (shape !== this.shape) this.configure();
    this.shape = shape;
    this.chart.show(
      distances,
      this.lines.map(({ values }) => values),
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
      series: lines.map(({ colour, style }) => ({
        stroke: colour,
        width: 1.75,
        points: { show: false },
        ...style,
      })),
      scales: { gain: { range: gainRange }, ...(this.plot === 'Speed' && { y: { range: this.speedRange } }) },
      rightScale: compared ? 'gain' : undefined,
      onCursor: (index) => this.point(index),
      onClick: () =>
        this.playtesting.cursor && this.playtesting.app.viewport.frame([this.playtesting.cursor], 20),
    });
  }

  /** The launch runs in from below, unless the reader has zoomed in on it. */
  private readonly speedRange = (_plot: unknown, low: number, high: number): [number, number] => {
    const [launched] = rangeOf((this.lap as Lap).trace, 'speed');
    return [launched < high ? Math.max(0, Math.max(low, launched) - SPEED_ROOM) : 0, high + SPEED_ROOM / 2];
  };

  /** Reads the lines out at a sample, and marks its place in the view. */
  private point(index: number | null): void {
    const { playtesting, lines, readouts } = this;
    const trace = this.lap?.trace;
    if (!trace) return;
    for (const [i, { values, format, label }] of lines.entries()) {
      const value =
        index === null ? label === 'Time gained' && values.findLast((each) => each !== null) : values[index];
      setText(readouts[i], typeof value === 'number' ? format(value) : '');
    }
    setText(
      readouts[lines.length],
      index === null ? 'against distance' : `at ${(index * trace.step).toFixed(0)} units`,
    );
    const { x, y, z } = trace.channels;
    const place: Triple | null =
      index !== null && Number.isFinite(x[index]) ? [x[index], y[index], z[index]] : null;
    if (!place && !playtesting.cursor) return;
    playtesting.cursor = place;
    playtesting.app.viewport.repaint();
  }

  private async exportCsv(): Promise<void> {
    const { lap } = this;
    const { saveBytes } = await import('../../files/disk.ts');
    const name = `${this.playtesting.app.session.layout.name} ${lap?.name === 'You' ? 'player' : lap?.name}.csv`;
    if (lap) await saveBytes(name, encodeText(traceCsv(lap.trace)));
  }
}

export function mount(playtesting: Playtesting, body: HTMLElement): () => void {
  return new PlotsWindow(playtesting, body).update;
}
