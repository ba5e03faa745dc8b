import type { Drag } from '../../../editor/drag.ts';
import { changeZone } from '../../../edits/changes.ts';
import type { Zone, ZoneNumber } from '../../../layout/zone.ts';
import type { App } from '../../app.ts';
import { el, setText } from '../../widgets/dom.ts';
import { attempt, notify } from '../../widgets/notices.ts';

const STEP = 0.01;

/** A value would do nothing in a muted zone, so setting one unmutes it. */
export function announceUnmuting({ muted, name }: Zone): void {
  if (muted) notify(`${name} was muted, and is now on. Undo mutes it again.`);
}

/** Slides one setting of a zone, so that the arcs and laps can be watched as it changes. */
export class ZoneSlider {
  private readonly input = el('input', { type: 'range', step: `${STEP}`, ariaLabel: 'Value' });
  private readonly readout = el('output');
  readonly element = el('label', 'zone-slider', this.input, this.readout);
  private target: { readonly zone: Zone; readonly setting: ZoneNumber } | null = null;
  /** It outlasts a cancelled drag, whose remaining steps must do nothing. */
  private drag: Drag | null = null;

  constructor(private readonly app: App) {
    this.input.oninput = () => attempt(() => this.slide());
    this.input.onchange = () => this.letGo();
    this.input.onkeydown = (event) => {
      if (event.key !== 'Escape' || !this.drag) return;
      event.preventDefault();
      app.drags.cancel();
    };
    // The editor's keys come back once the mouse has done with it.
    this.input.onpointerup = () => {
      this.letGo();
      this.input.blur();
    };
  }

  /** The ends are widened to hold the present value. */
  show(zone: Zone | undefined, setting: ZoneNumber, ends: readonly number[]): void {
    this.target = zone ? { zone, setting } : null;
    this.input.disabled = !zone;
    const value = zone?.[setting] ?? 0;
    setText(this.readout, zone ? `${Number(value.toFixed(2))}` : '');
    if (this.drag) return;
    const reach = [value, ...ends.filter(Number.isFinite)];
    Object.assign(this.input, { min: Math.min(...reach), max: Math.max(...reach), value });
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
    const change = { [setting]: this.input.valueAsNumber, muted: false };
    session.preview(this.drag.title, (layout) => changeZone(layout, zone.id, change));
    drags.step();
  }

  private letGo(): void {
    const { drags } = this.app;
    if (this.drag && drags.current === this.drag) drags.finish();
    this.drag = null;
    this.app.refresh();
  }
}
