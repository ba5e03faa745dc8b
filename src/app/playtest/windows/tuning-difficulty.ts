// A sweep's difficulty, within the band of its uncertainty.
import type uPlot from 'uplot';
import type { SpeedClass } from '../../../layout/modes.ts';
import { HARDEST, intervalOf, ONLY_A_MODEL, readingText } from '../../../playtest/crowd/reading-words.ts';
import type { SweptReading } from '../../../playtest/sweep.ts';
import { el, setText } from '../../widgets/dom.ts';
import { CLASS_COLOURS } from '../look.ts';
import { Chart, type ChartOptions } from './chart.ts';

/** Whole points, so that a change of a hundredth does not fill the chart. */
const range: uPlot.Range.Function = (_, least, most) =>
  least === null
    ? [0, HARDEST]
    : [Math.min(HARDEST - 1, Math.floor(least)), Math.min(HARDEST, Math.floor(most) + 1)];

export class DifficultyPane {
  private readonly chart = new Chart();
  private readonly title = el('span', 'quiet');
  private readonly readout = el('output', { title: ONLY_A_MODEL });
  readonly element = el(
    'div',
    'chart-pane difficulty-pane',
    el('div', 'chart-key', this.title, this.readout),
    this.chart.element,
  );
  private colour = '';

  constructor(options: Pick<ChartOptions, 'onCursor' | 'onClick' | 'underlay'>) {
    const stroke = () => this.colour;
    const edge = { stroke: 'transparent', spanGaps: true, points: { show: false } };
    this.chart.configure({
      ...options,
      series: [
        edge,
        edge,
        { stroke, width: 1.5, spanGaps: true, points: { show: true, size: 4, fill: stroke } },
      ],
      bands: [{ series: [2, 1], fill: () => `${this.colour}38` }],
      scales: { y: { range } },
    });
  }

  /** `readings` has a gap for each value that is yet to be flown. */
  show(speedClass: SpeedClass, values: number[], readings: readonly (SweptReading | undefined)[]): void {
    this.colour = CLASS_COLOURS[speedClass];
    setText(this.title, `Difficulty, ${speedClass}`);
    const edges = [0, 1].map((end) => readings.map((reading) => (reading ? intervalOf(reading)[end] : null)));
    this.chart.show(values, [...edges, readings.map((reading) => reading?.difficulty ?? null)], values);
  }

  point(reading: SweptReading | undefined): void {
    setText(this.readout, reading ? readingText(reading) : 'for modelled players');
  }
}
