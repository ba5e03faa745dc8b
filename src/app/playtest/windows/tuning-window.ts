// Sweeps one setting of a zone on all cores, and applies the value that is clicked.
import { InputError } from '../../../layout/input-error.ts';
import type { Layout } from '../../../layout/layout.ts';
import { LIMITS } from '../../../layout/limits.ts';
import { ZONE_NUMBERS, type Zone, type ZoneNumber } from '../../../layout/zone.ts';
import {
  runSweep,
  type Sweep,
  type SweepPoint,
  valuesOf,
  whyIdle,
  withSetting,
} from '../../../playtest/sweep.ts';
import { flyAlike } from '../../../playtest/workers/patch.ts';
import { commandButton } from '../../widgets/buttons.ts';
import { el, setChoice, setText } from '../../widgets/dom.ts';
import { report } from '../../widgets/notices.ts';
import { fillSelect } from '../look.ts';
import { type Playtesting, whenChanged } from '../playtesting.ts';
import { TuningCharts } from './tuning-charts.ts';
import { announceUnmuting, ZoneSlider } from './zone-slider.ts';

/** More than a chart has room for. */
const MOST_STEPS = 201;
const MULTIPLIERS: readonly ZoneNumber[] = ['gravity', 'alignment', 'grip', 'drag'];

interface Run {
  readonly sweep: Sweep;
  /** Rising, and each once. */
  readonly values: number[];
  readonly points: Map<number, SweepPoint>;
  readonly controller: AbortController;
  /** The layout that was swept, and those made by applying its values: the ones that the charts hold for. */
  readonly layouts: Layout[];
}

/** `zeroGPitchForce` as "Zero g pitch force". */
function labelOf(setting: string): string {
  const words = setting
    .replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace('zero g', 'zero-g');
  return words[0].toUpperCase() + words.slice(1);
}

function numberField(label: string, value: number): HTMLInputElement {
  return el('input', { type: 'number', step: 'any', ariaLabel: label, valueAsNumber: value });
}

class TuningWindow {
  private readonly zone = el('select', { ariaLabel: 'Zone' });
  private readonly setting = el('select', { ariaLabel: 'Setting' });
  private readonly from = numberField('From', 0.1);
  private readonly to = numberField('To', 2);
  private readonly steps = numberField('Steps', 20);
  private readonly start = el('button', 'button primary');
  private readonly status = el('span', 'chart-status quiet');
  private readonly note = el('p', 'empty');
  private readonly charts = new TuningCharts(
    (value) => this.explain(value),
    (value) => this.apply(value),
  );
  private readonly slider: ZoneSlider;
  private run: Run | null = null;

  constructor(
    private readonly playtesting: Playtesting,
    body: HTMLElement,
  ) {
    const { app } = playtesting;
    this.slider = new ZoneSlider(app);
    fillSelect(
      this.setting,
      ZONE_NUMBERS.map((setting) => [setting, labelOf(setting)]),
    );
    this.zone.onchange = () => app.session.select({ zone: Number(this.zone.value) });
    this.setting.onchange = () => this.suggestRange();
    body.onchange = () => app.refresh();
    this.start.onclick = () => (this.running ? this.cancel() : this.sweep().catch(report));
    app.session.changed.on(({ cause }) => {
      if (cause !== 'replace') return;
      this.cancel();
      this.run = null;
    });
    const labelled = (text: string, field: HTMLElement) => el('label', 'quiet', text, field);
    const range = [labelled('from', this.from), labelled('to', this.to), labelled('steps', this.steps)];
    const fit = commandButton(app, 'playtest.fit-jump');
    body.append(
      el('div', 'chart-bar', this.zone, this.setting, this.slider.element, ...range, this.start, fit),
      this.charts.element,
      this.note,
      this.status,
    );
  }

  private get chosenZone(): Zone | undefined {
    const { session } = this.playtesting.app;
    return session.selectedZone ?? session.layout.zones[0];
  }

  private get running(): boolean {
    return this.run !== null && !this.run.controller.signal.aborted;
  }

  private readonly listZones = whenChanged(
    () => [this.playtesting.app.session.layout.zones.map(({ id, name, muted }) => [id, name, muted]).join()],
    () =>
      fillSelect(
        this.zone,
        this.playtesting.app.session.layout.zones.map(({ id, name, muted }, i) => [
          `${id}`,
          `${i}: ${name}${muted ? ' (muted)' : ''}`,
        ]),
      ),
  );

  private readonly drawCharts = whenChanged(
    () => [this.run, this.run?.points.size, this.running, this.playtesting.app.session.layout],
    () => {
      if (!this.run) return;
      const { sweep, values, points } = this.run;
      const zone = this.playtesting.app.session.layout.zones.find(({ id }) => id === sweep.zone);
      this.charts.show(values, points, zone?.[sweep.setting] ?? Number.NaN);
    },
  );

  update(): void {
    const { run, running, chosenZone } = this;
    this.listZones();
    setChoice(this.zone, `${chosenZone?.id ?? ''}`);
    this.zone.disabled = !chosenZone;
    this.start.disabled = !chosenZone && !running;
    setText(this.start, running ? 'Cancel' : 'Sweep');
    const ends = [this.from, this.to].map((field) => field.valueAsNumber);
    this.slider.show(chosenZone, this.setting.value as ZoneNumber, ends);
    this.charts.element.hidden = this.status.hidden = !run;
    this.note.hidden = Boolean(run);
    setText(
      this.note,
      chosenZone
        ? 'Drag the slider, and the arcs and times follow. Sweep flies every class at each value, and plots their times and jump margins.'
        : 'There is no zone to tune. Add one in Zones mode, or let Fit to Jump make one.',
    );
    this.drawCharts();
  }

  private suggestRange(): void {
    const setting = this.setting.value as ZoneNumber;
    const present = this.chosenZone?.[setting] ?? 0;
    const [from, to] = MULTIPLIERS.includes(setting) ? [0.1, Math.max(2, present)] : [0, 2 * present || 10];
    this.from.valueAsNumber = from;
    this.to.valueAsNumber = to;
  }

  private readSweep(zone: Zone): Sweep {
    const setting = this.setting.value as ZoneNumber;
    const [from, to, steps] = [this.from, this.to, this.steps].map((field) => field.valueAsNumber);
    if (![from, to].every((value) => Math.abs(value) <= LIMITS.setting) || from === to) {
      throw new InputError('from and to must be two different numbers, no larger than a million');
    }
    if (!Number.isInteger(steps) || steps < 2 || steps > MOST_STEPS) {
      throw new InputError(`steps must be a whole number from 2 to ${MOST_STEPS}`);
    }
    const idle = whyIdle(zone, setting);
    if (idle) throw new InputError(idle.replace(setting, labelOf(setting)));
    return { zone: zone.id, setting, from: Math.min(from, to), to: Math.max(from, to), steps };
  }

  private async sweep(): Promise<void> {
    const { app, pool } = this.playtesting;
    if (!this.chosenZone) return;
    const sweep = this.readSweep(this.chosenZone);
    const { layout } = app.session;
    const run: Run = {
      sweep,
      values: [...new Set(valuesOf(sweep))],
      points: new Map(),
      controller: new AbortController(),
      layouts: [layout],
    };
    const { signal } = run.controller;
    this.run = run;
    app.refresh();
    try {
      await runSweep(pool, layout, sweep, { signal }, (point) => {
        run.points.set(point.value, point);
        app.refresh();
      });
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      run.controller.abort();
      app.refresh();
    }
  }

  private cancel(): void {
    this.run?.controller.abort();
  }

  private isStale({ layouts }: Run): boolean {
    return !layouts.some((layout) => flyAlike(layout, this.playtesting.app.session.layout));
  }

  private explain(value: number | null): void {
    const { run } = this;
    if (!run) return;
    const label = labelOf(run.sweep.setting);
    const done = run.points.size;
    let text = `${label} runs left to right. Green: every class finishes and none overshoots. Click a value to apply it.`;
    if (value !== null) text = `Click to set ${label.toLowerCase()} to ${Number(value.toPrecision(4))}`;
    else if (done < run.values.length)
      text = `${this.running ? 'Flown' : 'Cancelled after'} ${done} of ${run.values.length} values`;
    else if (this.isStale(run)) text = 'The layout has changed since this sweep.';
    setText(this.status, text);
  }

  private apply(value: number): void {
    const { run } = this;
    const { session } = this.playtesting.app;
    if (!run) return;
    const stale = this.isStale(run);
    const zone = session.layout.zones.find(({ id }) => id === run.sweep.zone);
    session.edit(`Set ${labelOf(run.sweep.setting).toLowerCase()}`, (layout) =>
      withSetting(layout, run.sweep, value),
    );
    if (zone) announceUnmuting(zone);
    if (!stale) run.layouts.push(session.layout);
  }
}

export function mount(playtesting: Playtesting, body: HTMLElement): () => void {
  const tuning = new TuningWindow(playtesting, body);
  return () => tuning.update();
}
