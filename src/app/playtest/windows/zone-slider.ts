import type { Drag } from '../../../editor/drag.ts';
import { quantityOf } from '../../../layout/key-kinds.ts';
import { ZONE_KEYS } from '../../../layout/keys.ts';
import type { Zone, ZoneNumber } from '../../../layout/zone.ts';
import { withSetting } from '../../../playtest/sweep.ts';
import type { App } from '../../app.ts';
import { el } from '../../widgets/dom.ts';
import { attempt, notify } from '../../widgets/notices.ts';
import { NumberField } from '../../widgets/number-field.ts';

const STEP = 0.01;

/** A value would do nothing in a muted zone, so setting one unmutes it. */
export function announceUnmuting({ muted, name }: Zone): void {
  if (muted) notify(`${name} was muted, and is now on. Undo mutes it again.`);
}

/** A number field with the unit and the limits of whichever setting is chosen. */
export function settingField(
  label: string,
  chosen: () => ZoneNumber,
  first?: number,
  apply?: (value: number) => void,
): NumberField {
  const options = {
    label,
    apply,
    digits: 3,
    step: 0.1,
    get limits() {
      return quantityOf(ZONE_KEYS, chosen()).limits;
    },
    get unit() {
      return quantityOf(ZONE_KEYS, chosen()).unit;
    },
  };
  return new NumberField(options, first);
}

/** Slides one setting of a zone, so that the arcs and laps can be watched as it changes. */
export class ZoneSlider {
  private readonly input = el('input', { type: 'range', step: `${STEP}`, ariaLabel: 'Value' });
  private readonly readout = settingField(
    'Setting value',
    () => this.target?.setting ?? 'gravity',
    undefined,
    (value) => this.set(value),
  );
  readonly element = el('span', 'zone-slider', this.input, this.readout.input);
  private target: { readonly zone: Zone; readonly setting: ZoneNumber } | null = null;
  /** It outlasts a cancelled drag, whose remaining steps must do nothing. */
  private drag: Drag | null = null;

  constructor(private readonly app: App) {
    this.input.oninput = () => attempt(() => this.slide());
    this.input.onchange = () => this.letGo();
    this.input.onpointerup = () => this.letGo();
  }

  /** The ends are widened to hold the present value. */
  show(zone: Zone | undefined, setting: ZoneNumber, ends: readonly number[]): void {
    this.target = zone ? { zone, setting } : null;
    this.input.disabled = this.readout.input.disabled = !zone;
    const value = zone?.[setting] ?? 0;
    this.readout.show(zone?.[setting]);
    if (this.drag) return;
    const reach = [value, ...ends];
    Object.assign(this.input, { min: Math.min(...reach), max: Math.max(...reach), value });
  }

  private set(value: number): void {
    if (!this.target) return;
    const { zone, setting } = this.target;
    this.app.session.edit(`Tune ${zone.name}`, (layout) =>
      withSetting(layout, { zone: zone.id, setting }, value),
    );
    announceUnmuting(zone);
  }

  private slide(): void {
    const { session, drags } = this.app;
    if (!this.target) return;
    const { zone, setting } = this.target;
    if (!this.drag) {
      this.drag = { title: `Tune ${zone.name}`, move: () => this.input.value };
      drags.start(this.drag);
      announceUnmuting(zone);
    }
    if (drags.current !== this.drag) return;
    const value = this.input.valueAsNumber;
    session.preview(this.drag.title, (layout) => withSetting(layout, { zone: zone.id, setting }, value));
    drags.step();
  }

  private letGo(): void {
    const { drags } = this.app;
    if (this.drag && drags.current === this.drag) drags.finish();
    this.drag = null;
    this.app.refresh();
  }
}
