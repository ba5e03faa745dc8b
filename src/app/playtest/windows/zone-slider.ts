import type { Drag } from '../../../editor/drag.ts';
import type { JumpZone } from '../../../layout/jump-zone.ts';
import { quantityOf } from '../../../layout/key-kinds.ts';
import { JUMP_ZONE_KEYS, ZONE_KEYS } from '../../../layout/keys.ts';
import type { Layout } from '../../../layout/layout.ts';
import type { SpeedClass } from '../../../layout/modes.ts';
import type { Zone, ZoneFrame } from '../../../layout/zone.ts';
import { isOfJumpZone, type SweptSetting, settingIn, withSetting } from '../../../playtest/sweep.ts';
import type { App } from '../../app.ts';
import { el } from '../../widgets/dom.ts';
import { attempt, notify } from '../../widgets/notices.ts';
import { NumberField } from '../../widgets/number-field.ts';

const STEP = 0.01;

/** A value would do nothing in a muted zone, so setting one unmutes it. */
export function announceUnmuting({ muted, name }: ZoneFrame): void {
  if (muted) notify(`${name} was muted, and is now on. Undo mutes it again.`);
}

export const quantityOfSetting = (setting: SweptSetting) =>
  isOfJumpZone(setting) ? quantityOf(JUMP_ZONE_KEYS, setting) : quantityOf(ZONE_KEYS, setting);

/** What is being tuned. Of a jump zone, that is one class's figure. */
export interface Target {
  readonly zone: Zone | JumpZone;
  readonly setting: SweptSetting;
  readonly speedClass: SpeedClass;
}

export const valueAt = ({ zone, setting, speedClass }: Target): number | undefined =>
  settingIn(zone, setting, speedClass);

export const settingTo =
  ({ zone, setting, speedClass }: Target, value: number) =>
  (layout: Layout): Layout =>
    withSetting(layout, { zone: zone.id, setting }, value, speedClass);

/** A number field with the unit and the limits of whichever setting is chosen. */
export function settingField(
  label: string,
  chosen: () => SweptSetting,
  first?: number,
  apply?: (value: number) => void,
): NumberField {
  const options = {
    label,
    apply,
    digits: 3,
    step: 0.1,
    get limits() {
      return quantityOfSetting(chosen()).limits;
    },
    get unit() {
      return quantityOfSetting(chosen()).unit;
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
  private target: Target | null = null;
  /** It outlasts a cancelled drag, whose remaining steps must do nothing. */
  private drag: Drag | null = null;

  constructor(private readonly app: App) {
    this.input.oninput = () => attempt(() => this.slide());
    this.input.onchange = () => this.letGo();
    this.input.onpointerup = () => this.letGo();
  }

  /** The ends are widened to hold the present value. */
  show(target: Target | null, ends: readonly number[]): void {
    this.target = target;
    this.input.disabled = this.readout.input.disabled = !target;
    const present = target ? valueAt(target) : undefined;
    const value = present ?? 0;
    this.readout.show(present);
    if (this.drag) return;
    const reach = [value, ...ends];
    Object.assign(this.input, { min: Math.min(...reach), max: Math.max(...reach), value });
  }

  private set(value: number): void {
    if (!this.target) return;
    const { zone } = this.target;
    this.app.session.edit(`Tune ${zone.name}`, settingTo(this.target, value));
    announceUnmuting(zone);
  }

  private slide(): void {
    const { session, drags } = this.app;
    if (!this.target) return;
    const { zone } = this.target;
    if (!this.drag) {
      this.drag = { title: `Tune ${zone.name}`, move: () => this.input.value };
      drags.start(this.drag);
      announceUnmuting(zone);
    }
    if (drags.current !== this.drag) return;
    const value = this.input.valueAsNumber;
    session.preview(this.drag.title, settingTo(this.target, value));
    drags.step();
  }

  private letGo(): void {
    const { drags } = this.app;
    if (this.drag && drags.current === this.drag) drags.finish();
    this.drag = null;
    this.app.refresh();
  }
}
