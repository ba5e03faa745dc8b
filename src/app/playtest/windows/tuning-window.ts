// Sweeps one setting of a zone on all cores, and applies the value that is clicked.
import { capitalised } from '../../../formats/io/text.ts';
import { InputError } from '../../../layout/input-error.ts';
import { type JumpZone, jumpZonesOf } from '../../../layout/jump-zone.ts';
import { ZONE_NUMBERS, type Zone, type ZoneFrame } from '../../../layout/zone.ts';
import { clamp } from '../../../math/scalar.ts';
import { ONLY_A_MODEL } from '../../../playtest/crowd/reading-words.ts';
import {
  type AnySweep,
  isOfJumpZone,
  JUMP_ZONE_NUMBERS,
  type SweptSetting,
  whyIdle,
} from '../../../playtest/sweep.ts';
import { commandButton } from '../../widgets/buttons.ts';
import { el, setChoice, setText } from '../../widgets/dom.ts';
import { report } from '../../widgets/notices.ts';
import { NumberField } from '../../widgets/number-field.ts';
import { CROWD_POOL, CROWD_THREADS } from '../crowd-pool/crowd-pool.ts';
import { fillSelect } from '../look.ts';
import { type Playtesting, whenChanged } from '../playtesting.ts';
import { SweepRun } from '../sweep-run.ts';
import { TuningCharts } from './tuning-charts.ts';
import {
  announceUnmuting,
  quantityOfSetting,
  settingField,
  settingTo,
  type Target,
  valueAt,
  ZoneSlider,
} from './zone-slider.ts';

/** More than a chart has room for. */
const MOST_STEPS = 201;
const MULTIPLIERS: readonly SweptSetting[] = ['gravity', 'alignment', 'grip', 'drag'];

function usualRange(setting: SweptSetting, present: number): [number, number] {
  if (setting === 'engine') return [0.6, Math.max(2.5, present)];
  if (setting === 'push') return [Math.min(-45, present), Math.max(50, present)];
  return MULTIPLIERS.includes(setting) ? [0.1, Math.max(2, present)] : [0, 2 * present || 10];
}

/** `zeroGPitchForce` as "Zero g pitch force". */
function labelOf(setting: string): string {
  const words = setting
    .replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace('zero g', 'zero-g');
  return capitalised(words);
}

/** A jump zone has no setting that a physics zone has. */
const settingsOf = (zone?: Zone | JumpZone): readonly SweptSetting[] =>
  zone && 'engine' in zone ? JUMP_ZONE_NUMBERS : ZONE_NUMBERS;

const choicesOf = (zones: readonly ZoneFrame[], kind = '') =>
  zones.map(({ id, name, muted }, i) => [`${id}`, `${i}: ${name}${kind}${muted ? ' (muted)' : ''}`] as const);

class TuningWindow {
  private readonly zone = el('select', { ariaLabel: 'Zone' });
  private readonly setting = el('select', { ariaLabel: 'Setting' });
  private readonly whose = el('span', {
    className: 'quiet tuned-class',
    title: 'Choose another class in the Playtest window',
  });
  private readonly from = settingField('From', () => this.chosenSetting, 0.1);
  private readonly to = settingField('To', () => this.chosenSetting, 2);
  private readonly steps = new NumberField({ label: 'Steps', limits: [2, MOST_STEPS], whole: true }, 20);
  private readonly start = el('button', 'button primary');
  private readonly difficulty = el(
    'button',
    {
      className: 'button',
      title: `Also plots how hard each value is, in the class that is chosen in the playtest. ${ONLY_A_MODEL}`,
    },
    'Difficulty',
  );
  private readonly status = el('span', 'chart-status quiet');
  private readonly foot = el('div', 'chart-foot', this.status, this.difficulty);
  private readonly note = el('p', 'empty');
  private readonly charts = new TuningCharts(
    (value) => this.explain(value),
    (value) => this.apply(value),
  );
  private readonly slider: ZoneSlider;
  /** The bar has room for one: that of the chosen kind of zone. */
  private readonly fitGravity: HTMLElement;
  private readonly fitEngines: HTMLElement;
  private run: SweepRun | null = null;
  private settings: readonly SweptSetting[] = [];
  private plotsDifficulty = false;

  constructor(
    private readonly playtesting: Playtesting,
    body: HTMLElement,
  ) {
    const { app } = playtesting;
    this.slider = new ZoneSlider(app);
    this.fitGravity = commandButton(app, 'playtest.fit-jump');
    this.fitEngines = commandButton(app, 'playtest.fit-jump-zone', { label: 'Fit Zone' });
    this.offerSettings(ZONE_NUMBERS);
    this.zone.onchange = () => app.session.select({ zone: Number(this.zone.value) });
    this.setting.onchange = () => this.suggestRange();
    for (const type of ['change', 'focusout', 'keyup']) body.addEventListener(type, () => app.refresh());
    this.start.onclick = () => (this.run?.flying ? this.run.cancel() : this.sweep().catch(report));
    this.difficulty.onclick = () => this.toggleDifficulty().catch(report);
    app.session.changed.on(({ cause }) => {
      this.run?.follow(app.session.layout);
      if (cause !== 'replace') return;
      this.run?.cancel();
      this.run = null;
    });
    const labelled = (text: string, { input }: NumberField) => el('label', 'quiet', text, input);
    const range = [labelled('from', this.from), labelled('to', this.to), labelled('steps', this.steps)];
    body.append(
      el(
        'div',
        'chart-bar',
        this.zone,
        this.setting,
        this.whose,
        this.slider.element,
        ...range,
        this.start,
        this.fitGravity,
        this.fitEngines,
      ),
      this.charts.element,
      this.note,
      this.foot,
    );
  }

  private get chosenZone(): Zone | JumpZone | undefined {
    const { selection, layout } = this.playtesting.app.session;
    const zones = [...layout.zones, ...jumpZonesOf(layout)];
    const withId = (wanted?: number | null) => zones.find(({ id }) => id === wanted);
    return withId(selection.zone) ?? withId(this.run?.sweep.zone) ?? zones[0];
  }

  private get chosenSetting(): SweptSetting {
    return this.setting.value as SweptSetting;
  }

  private get target(): Target | null {
    const { chosenZone: zone, chosenSetting: setting, playtesting } = this;
    return zone ? { zone, setting, speedClass: playtesting.focus } : null;
  }

  /** The class that is tuned, if the setting is one that each has its own value of. */
  private get tunedClass() {
    return isOfJumpZone(this.chosenSetting) ? this.playtesting.focus : null;
  }

  private get zoneChoices() {
    const { layout } = this.playtesting.app.session;
    return [...choicesOf(layout.zones), ...choicesOf(jumpZonesOf(layout), ' (jump zone)')];
  }

  /** The charts show only under the zone and the setting that they are of. */
  private get shownRun(): SweepRun | null {
    const { run, chosenZone, chosenSetting } = this;
    return run && run.sweep.zone === chosenZone?.id && run.sweep.setting === chosenSetting ? run : null;
  }

  private readonly listZones = whenChanged(
    () => [this.zoneChoices.join()],
    () => fillSelect(this.zone, this.zoneChoices),
  );

  private readonly drawCharts = whenChanged(
    () => {
      const { run, shownRun, plotsDifficulty, playtesting } = this;
      return [
        shownRun,
        run?.points.size,
        run?.readings,
        run?.crowdClass,
        run?.flying,
        plotsDifficulty,
        this.tunedClass,
        playtesting.app.session.layout,
      ];
    },
    () => {
      const { shownRun: run, target } = this;
      if (!run || !target) return;
      const standing = run.standingIn(this.playtesting.app.session.layout);
      this.charts.element.classList.toggle('outdated', standing === 'outdated' || standing === 'cancelled');
      this.charts.show(
        run.values,
        run.points,
        valueAt(target) ?? Number.NaN,
        this.plotsDifficulty ? run.crowdClass : null,
        this.tunedClass,
      );
    },
  );

  update(): void {
    if (settingsOf(this.chosenZone) !== this.settings) {
      this.offerSettings(settingsOf(this.chosenZone));
      this.suggestRange();
    }
    const { shownRun: run, chosenZone } = this;
    const running = this.run?.flying;
    this.listZones();
    setChoice(this.zone, `${chosenZone?.id ?? ''}`);
    this.zone.disabled = !chosenZone;
    this.start.disabled = !chosenZone && !running;
    this.difficulty.ariaPressed = String(this.plotsDifficulty);
    setText(this.start, running ? 'Cancel' : 'Sweep');
    this.fitGravity.hidden = this.tunedClass !== null;
    this.fitEngines.hidden = this.whose.hidden = this.tunedClass === null;
    setText(this.whose, `for ${this.tunedClass ?? ''}`);
    this.slider.show(this.target, [this.from.value, this.to.value]);
    this.charts.element.hidden = this.foot.hidden = !run;
    this.note.hidden = Boolean(run);
    setText(
      this.note,
      chosenZone
        ? 'Drag the slider, and the arcs and times follow. Sweep flies every class at each value, and plots their times and jump margins, and the difficulty if you ask.'
        : 'There is no zone to tune. Add one in Zones mode, or let Fit to Jump make one.',
    );
    this.drawCharts();
  }

  private offerSettings(settings: readonly SweptSetting[]): void {
    this.settings = settings;
    fillSelect(
      this.setting,
      settings.map((setting) => [setting, labelOf(setting)]),
    );
  }

  private suggestRange(): void {
    const { chosenSetting: setting, target } = this;
    const present = (target && valueAt(target)) ?? 0;
    const [from, to] = usualRange(setting, present);
    const { limits } = quantityOfSetting(setting);
    this.from.show(clamp(from, ...limits));
    this.to.show(clamp(to, ...limits));
  }

  private readSweep(zone: Zone | JumpZone): AnySweep {
    const setting = this.chosenSetting;
    const [from, to, steps] = [this.from, this.to, this.steps].map(({ value }) => value);
    if (from === to) throw new InputError('from and to must be two different numbers');
    const idle = whyIdle(zone, setting);
    if (idle) throw new InputError(idle.replace(setting, labelOf(setting)));
    return { zone: zone.id, setting, from: Math.min(from, to), to: Math.max(from, to), steps };
  }

  private async sweep(): Promise<void> {
    const { app, pool } = this.playtesting;
    if (!this.chosenZone) return;
    const sweep = this.readSweep(this.chosenZone);
    this.run = new SweepRun(sweep, app.session.layout);
    app.refresh();
    await this.run.fly(pool, () => app.refresh());
    await this.flyCrowd();
  }

  private async toggleDifficulty(): Promise<void> {
    this.plotsDifficulty = !this.plotsDifficulty;
    if (this.run?.lapped) this.run.cancel();
    this.playtesting.app.refresh();
    await this.flyCrowd();
  }

  /** It costs twenty times what the laps do, so it flies only for a sweep that is shown and still holds. */
  private async flyCrowd(): Promise<void> {
    const { app, focus } = this.playtesting;
    const { shownRun: run } = this;
    if (this.plotsDifficulty && run?.standingIn(app.session.layout) === 'flown')
      await run.flyCrowd(CROWD_POOL, CROWD_THREADS, focus, () => app.refresh());
  }

  private explain(value: number | null): void {
    const { shownRun: run, chosenZone } = this;
    if (!run || !chosenZone) return;
    const { layout } = this.playtesting.app.session;
    const { tunedClass } = this;
    const subject = `${tunedClass ? `${tunedClass}’s ` : ''}${labelOf(run.sweep.setting).toLowerCase()} in ${chosenZone.name}`;
    const green = tunedClass
      ? `${tunedClass} finishes and does not overshoot`
      : 'every class finishes and none overshoots';
    const progress = `${run.points.size} of ${run.values.length} values`;
    const read = `${run.readings} of ${run.values.length} values`;
    const stopped = this.plotsDifficulty && run.crowdClass && run.readings < run.values.length;
    const texts = {
      flying: run.lapped ? `Difficulty flown at ${read}. ${ONLY_A_MODEL}` : `Flown ${progress}`,
      flown: `${stopped ? `Difficulty stopped at ${read}. ` : ''}Click a value of ${subject} to apply it. Green: ${green}.`,
      cancelled: `Cancelled after ${progress}. Sweep again to apply one.`,
      outdated: 'The layout has changed since this sweep. Sweep again to apply a value.',
    };
    const offered = value !== null && run.offers(value, layout);
    setText(
      this.status,
      offered ? `Click to set ${subject} to ${Number(value.toPrecision(4))}` : texts[run.standingIn(layout)],
    );
  }

  private apply(value: number): void {
    const { shownRun: run, target } = this;
    const { session, drags } = this.playtesting.app;
    if (!target || drags.active || !run?.offers(value, session.layout)) return;
    session.edit(`Set ${labelOf(run.sweep.setting).toLowerCase()}`, settingTo(target, value));
    announceUnmuting(target.zone);
  }
}

export function mount(playtesting: Playtesting, body: HTMLElement): () => void {
  const tuning = new TuningWindow(playtesting, body);
  return () => tuning.update();
}
