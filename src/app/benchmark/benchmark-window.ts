import { encodeText } from '../../formats/io/text.ts';
import { describeFigure } from '../../layout/limits.ts';
import type { App } from '../app.ts';
import { saveBytes } from '../files/disk.ts';
import { el } from '../widgets/dom.ts';
import { report as reportError } from '../widgets/notices.ts';
import { NumberField } from '../widgets/number-field.ts';
import type { ToolWindow } from '../widgets/tool-windows.ts';
import { describeCount } from './figures.ts';
import { type Measurement, type Report, runBenchmark, SIZE_LIMITS, USUAL_SIZE } from './measurements.ts';
import { PARTS, SizePlot } from './size-plot.ts';

const INTRODUCTION = 'Rebuilds this layout and generated ones on your GPU, from nodes to drawable buffers.';

function heading(): HTMLElement {
  const parts = PARTS.map(({ title, colour }) => {
    const cell = el('th', {}, title);
    cell.style.color = colour;
    return cell;
  });
  const [layout, sections, rate] = ['Layout', 'Sections', 'Sections/s'].map((title) => el('th', {}, title));
  return el('tr', {}, layout, sections, ...parts, rate);
}

function rowOf(result: Measurement): HTMLElement {
  const cells = [
    result.layout,
    describeCount(result.sections),
    ...PARTS.map(({ key }) => result[key].toFixed(result.total < 10 ? 2 : 1)),
    `${describeFigure(result.sectionsPerSecond / 1e6)} M`,
  ];
  const title = `Medians of ${result.runs} runs; the total varies by ±${Math.round(100 * result.spread)}%`;
  return el('tr', { title }, ...cells.map((text) => el('td', {}, text)));
}

class BenchmarkWindow {
  private readonly runButton = el(
    'button',
    { className: 'button', onclick: () => this.toggle().catch(reportError) },
    'Run',
  );
  private readonly exportButton = el(
    'button',
    { className: 'button', disabled: true, onclick: () => this.save().catch(reportError) },
    'Export JSON…',
  );
  private readonly size = new NumberField(
    { label: 'The benchmark’s size', whole: true, limits: SIZE_LIMITS, step: 1024 },
    USUAL_SIZE,
  );
  private readonly method = el('ul', 'benchmark-method quiet');
  private readonly note = el('p', { className: 'quiet', role: 'status' }, INTRODUCTION);
  private readonly rows = el('tbody');
  private readonly plot = new SizePlot();
  private report: Report | null = null;
  private running: AbortController | null = null;

  constructor(
    private readonly app: App,
    body: HTMLElement,
  ) {
    const size = el('label', {}, 'Up to', this.size.input, 'sections');
    const controls = el('div', 'chart-bar', this.runButton, size, this.exportButton, this.note);
    const table = el(
      'div',
      'benchmark-table',
      el('table', {}, el('thead', {}, heading()), this.rows),
      this.method,
    );
    body.append(el('div', 'benchmark', controls, table, this.plot.element));
  }

  stop(): void {
    this.running?.abort();
  }

  private async toggle(): Promise<void> {
    if (this.running) return this.stop();
    this.running = new AbortController();
    this.runButton.textContent = 'Stop';
    this.size.input.disabled = true;
    const largest = this.size.value;
    try {
      for await (const report of runBenchmark(this.app.session.settledLayout, largest, this.running.signal))
        this.show(report, largest);
    } finally {
      this.running = null;
      this.size.input.disabled = false;
      this.runButton.textContent = 'Run';
    }
  }

  private show(report: Report, largest: number): void {
    this.report = report;
    this.note.textContent =
      this.note.title = `Milliseconds, on ${report.adapter}. The method is below the table.`;
    this.method.replaceChildren(...report.method.map((line) => el('li', {}, line)));
    this.exportButton.disabled = report.results.length === 0;
    this.rows.replaceChildren(...report.results.map(rowOf));
    this.rows.lastElementChild?.scrollIntoView({ block: 'nearest' });
    this.plot.show(report.results, largest);
  }

  private async save(): Promise<void> {
    await saveBytes('hoverline-benchmark.json', encodeText(`${JSON.stringify(this.report, null, 2)}\n`));
  }
}

export function mountBenchmark(app: App, body: HTMLElement, toolWindow: ToolWindow): void {
  const benchmark = new BenchmarkWindow(app, body);
  toolWindow.visibilityChanged.on((visible) => visible || benchmark.stop());
}
