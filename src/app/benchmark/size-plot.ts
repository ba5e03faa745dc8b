import { Chart } from '../playtest/windows/chart.ts';
import { el } from '../widgets/dom.ts';
import { type Measurement, USUAL_SIZE } from './measurements.ts';

/** The table's headings take these colours too, and so are the plot's legend. */
export const PARTS = [
  { key: 'plan', title: 'Plan', colour: '#ffb640' },
  { key: 'upload', title: 'Upload', colour: '#4fdc9a' },
  { key: 'submit', title: 'Submit', colour: '#ff7d8a' },
  { key: 'deferred', title: 'Deferred', colour: '#b79bff' },
  { key: 'compute', title: 'Compute', colour: '#38d6f5' },
  { key: 'total', title: 'Total', colour: '#e4e9f2' },
] as const;

const LOGARITHMIC = 3;

/** Time against size for the generated layouts, both on logarithmic scales. */
export class SizePlot {
  private readonly chart = new Chart();
  readonly element = el(
    'figure',
    { hidden: true },
    el('figcaption', 'quiet', 'Milliseconds against sections'),
    this.chart.element,
  );

  private largest = USUAL_SIZE;

  constructor() {
    const range = (): [number, number] => [900, this.largest * 1.5];
    this.chart.configure({
      scales: { x: { time: false, distr: LOGARITHMIC, range }, y: { distr: LOGARITHMIC } },
      series: PARTS.map(({ key, colour }) => ({
        stroke: colour,
        // These two often lie on Upload and Plan.
        dash: key === 'submit' || key === 'deferred' ? [5, 5] : [],
        width: 1.5,
        points: { show: true, size: 4, fill: colour },
      })),
      onCursor() {},
      onClick() {},
    });
  }

  show(results: readonly Measurement[], largest: number): void {
    this.largest = largest;
    const generated = results.filter((result) => result.generated);
    this.element.hidden = generated.length === 0;
    // A time below the clock's step reads 0, which a logarithmic scale cannot show.
    const columns = PARTS.map(({ key }) => generated.map((result) => result[key] || null));
    this.chart.show(
      generated.map(({ sections }) => sections),
      columns,
    );
  }
}
