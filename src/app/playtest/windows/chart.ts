import uPlot from 'uplot';
import { el } from '../../widgets/dom.ts';
import { TONES } from '../look.ts';

export type Column = (number | null)[];

export interface ChartOptions {
  readonly series: uPlot.Series[];
  readonly scales?: uPlot.Scales;
  readonly bands?: uPlot.Band[];
  /** The scale of a second axis, on the right. */
  readonly rightScale?: string;
  /** With the index of the point under the mouse, or null when it leaves. */
  onCursor(index: number | null): void;
  onClick(index: number): void;
  /** Draws under the series, in the canvas's pixels. */
  underlay?(plot: uPlot): void;
}

/** Pixels. A press that moves less is a click, and one that moves more zooms. */
const LEAST_DRAG = 6;
/** A click waits to see whether it is half of a double click: for as long as systems allow, if that would zoom out. */
const CLICK_WAIT_MS = { zoomed: 500, whole: 250 };

/** uPlot takes null, and not NaN, for a break in a line. */
export const columnOf = (values: ArrayLike<number>): Column =>
  Array.from(values, (value) => (Number.isFinite(value) ? value : null));

function axis(settings: uPlot.Axis): uPlot.Axis {
  const font = `11px ${getComputedStyle(document.body).fontFamily}`;
  return {
    stroke: TONES.quiet,
    font,
    gap: 3,
    ticks: { show: false },
    grid: { stroke: TONES.line, width: 1 },
    ...settings,
  };
}

/** The stretch in view, unless that is all of it. */
function zoomOf({ data: [x], scales }: uPlot): { min: number; max: number } | null {
  const { min = 0, max = 0 } = scales.x;
  return x.length > 1 && (min > x[0] || max < x[x.length - 1]) ? { min, max } : null;
}

/** A uPlot in the page's look, which fills its element. A drag zooms, and a double click shows it all. */
export class Chart {
  readonly element = el('div', 'chart');
  private plot: uPlot | null = null;
  private subject: unknown;
  /** A click that is waiting to be acted on. */
  private click: { readonly timer: number; act(): void } | null = null;
  private size = { width: 300, height: 100 };

  constructor() {
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width === 0) return;
      this.size = { width: contentRect.width, height: contentRect.height };
      this.plot?.setSize(this.size);
    }).observe(this.element);
    // A key comes after the click before it, so Undo takes back that click and not the edit before.
    window.addEventListener('keydown', () => this.takeClick()?.act(), true);
  }

  configure({ series, scales, bands = [], rightScale, onCursor, onClick, underlay }: ChartOptions): void {
    this.takeClick();
    this.plot?.destroy();
    const axes = [axis({ size: 20 }), axis({ size: 38, space: 22 })];
    if (rightScale)
      axes.push(axis({ scale: rightScale, side: 1, size: 42, space: 22, grid: { show: false } }));
    const plot = new uPlot(
      {
        ...this.size,
        padding: [8, rightScale ? 0 : 14, 0, 0],
        legend: { show: false },
        // uPlot's own `click` swallows any click for which the mouse has moved at all.
        cursor: { y: false, points: { size: 6 }, drag: { dist: LEAST_DRAG, click() {} } },
        scales: { x: { time: false }, ...scales },
        series: [{}, ...series],
        bands,
        axes,
        hooks: {
          setCursor: [({ cursor }) => onCursor(cursor.idx ?? null)],
          drawAxes: underlay ? [underlay] : [],
        },
      },
      [[], ...series.map(() => [])],
      this.element,
    );
    let pressedAt = 0;
    plot.over.onpointerdown = ({ clientX }) => {
      this.takeClick();
      pressedAt = clientX;
    };
    plot.over.onclick = ({ clientX, detail }) => {
      const { idx } = plot.cursor;
      if (typeof idx !== 'number' || detail > 1 || Math.abs(clientX - pressedAt) >= LEAST_DRAG) return;
      const wait = CLICK_WAIT_MS[zoomOf(plot) ? 'zoomed' : 'whole'];
      this.click = { timer: window.setTimeout(() => this.takeClick()?.act(), wait), act: () => onClick(idx) };
    };
    this.plot = plot;
  }

  /** If the reader has zoomed in, that stretch stays in view for as long as the `subject` is the same. */
  show(x: number[], columns: Column[], subject?: unknown): void {
    const { plot } = this;
    if (!plot) return;
    const same = subject === this.subject;
    const zoom = same ? zoomOf(plot) : null;
    const kept = zoom && zoom.min < x[x.length - 1] && zoom.max > x[0];
    if (!same) this.takeClick();
    this.subject = subject;
    plot.setData([x, ...columns], !kept);
    if (kept) plot.setScale('x', zoom);
  }

  private takeClick() {
    const { click } = this;
    clearTimeout(click?.timer);
    this.click = null;
    return click;
  }
}
