// A sweep's lap times and jump margins, class by class, and its difficulty in one.
import type uPlot from 'uplot';
import { SPEED_CLASSES, type SpeedClass } from '../../../layout/modes.ts';
import type { LapReport } from '../../../playtest/reports.ts';
import { isGood, leastMargin, type SweepPoint } from '../../../playtest/sweep.ts';
import { COLOURS } from '../../editing/colours.ts';
import { el, setText } from '../../widgets/dom.ts';
import { CLASS_COLOURS, plusMinus, swatch, TONES } from '../look.ts';
import { Chart } from './chart.ts';
import { DifficultyPane } from './tuning-difficulty.ts';

const MEASURES = [
  { title: 'Time, s', read: (lap: LapReport) => lap.lapTime, format: (time: number) => time.toFixed(2) },
  { title: 'Least margin', read: leastMargin, format: (margin: number) => plusMinus(margin, 1) },
];

export class TuningCharts {
  readonly element = el('div', 'chart-pair');
  private readonly panes = MEASURES.map((measure) => ({
    ...measure,
    chart: new Chart(),
    readouts: SPEED_CLASSES.map(() => el('output')),
    element: el('div', 'chart-pane'),
  }));
  private readonly difficulty: DifficultyPane;
  private values: number[] = [];
  private points: ReadonlyMap<number, SweepPoint> = new Map();
  private present = Number.NaN;
  private only: SpeedClass | null = null;

  constructor(
    private readonly onCursor: (value: number | null) => void,
    apply: (value: number) => void,
  ) {
    const pointing = {
      onCursor: (index: number | null) => this.point(index),
      onClick: (index: number) => apply(this.values[index]),
    };
    for (const { title, chart, readouts, element } of this.panes) {
      const entries = SPEED_CLASSES.map((name, i) =>
        el('span', { title: name }, swatch(CLASS_COLOURS[name]), readouts[i]),
      );
      element.append(el('div', 'chart-key', el('span', 'quiet', title), ...entries), chart.element);
      this.element.append(element);
      chart.configure({
        series: SPEED_CLASSES.map((name) => {
          const colour = CLASS_COLOURS[name];
          return { stroke: colour, width: 1.5, points: { show: true, size: 4, fill: colour } };
        }),
        ...pointing,
        underlay: (plot) => this.underlay(plot, true),
      });
    }
    this.difficulty = new DifficultyPane({ ...pointing, underlay: (plot) => this.underlay(plot, false) });
    this.element.append(this.difficulty.element);
  }

  /**
   * `values` rise, `points` holds those that have been flown, and `present` is the zone's own. If that is `only`
   * one class's, so is the green.
   */
  show(
    values: number[],
    points: ReadonlyMap<number, SweepPoint>,
    present: number,
    crowdClass: SpeedClass | null,
    only: SpeedClass | null,
  ): void {
    Object.assign(this, { values, points, present, only });
    for (const { chart, read, readouts, element } of this.panes) {
      for (const [i, name] of SPEED_CLASSES.entries())
        readouts[i].classList.toggle('aside', crowdClass !== null && name !== crowdClass);
      const columns = SPEED_CLASSES.map((_, i) =>
        values.map((value) => {
          const lap = points.get(value)?.classes[i];
          return lap ? read(lap) : null;
        }),
      );
      element.hidden = read === leastMargin && columns.flat().every((margin) => margin === null);
      chart.show(values, columns, values);
    }
    this.difficulty.element.hidden = !crowdClass;
    if (crowdClass)
      this.difficulty.show(
        crowdClass,
        values,
        values.map((value) => points.get(value)?.crowd),
      );
    this.point(null);
  }

  private point(index: number | null): void {
    const value = index === null ? null : this.values[index];
    const point = value === null ? undefined : this.points.get(value);
    for (const { read, format, readouts } of this.panes) {
      for (const [i, name] of SPEED_CLASSES.entries()) {
        const measured = point && read(point.classes[i]);
        setText(readouts[i], measured === undefined ? name : measured === null ? 'fails' : format(measured));
      }
    }
    this.difficulty.point(point?.crowd);
    this.onCursor(value);
  }

  /** Green behind the values at which every class gets round, a line at no margin, and one at the zone's value. */
  private underlay(plot: uPlot, zeroFails: boolean): void {
    const { ctx: context, bbox } = plot;
    const { values } = this;
    const across = (value: number) => plot.valToPos(value, 'x', true);
    const half = values.length > 1 ? (across(values[1]) - across(values[0])) / 2 : bbox.width;
    context.save();
    context.clip(new Path2D(`M${bbox.left} ${bbox.top}h${bbox.width}v${bbox.height}h${-bbox.width}z`));
    context.fillStyle = `${TONES.good}1c`;
    context.beginPath();
    for (const { value, classes } of this.points.values()) {
      const judged = classes.filter(({ speedClass }) => speedClass === (this.only ?? speedClass));
      if (isGood({ classes: judged })) context.rect(across(value) - half, bbox.top, 2 * half, bbox.height);
    }
    context.fill();
    context.fillStyle = TONES.error;
    if (zeroFails) context.fillRect(bbox.left, plot.valToPos(0, 'y', true), bbox.width, devicePixelRatio);
    context.fillStyle = COLOURS.plain;
    context.fillRect(across(this.present) - devicePixelRatio / 2, bbox.top, devicePixelRatio, bbox.height);
    context.restore();
  }
}
