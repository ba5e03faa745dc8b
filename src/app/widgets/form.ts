import type { BindingApi, BindingParams, FolderApi } from '@tweakpane/core';
import { Pane } from 'tweakpane';
import type { Drag } from '../../editor/drag.ts';
import type { Edit, EditResult } from '../../editor/session.ts';
import type { Limits, Quantity } from '../../layout/key-kinds.ts';
import type { Layout } from '../../layout/layout.ts';
import type { App } from '../app.ts';
import { commandButton } from './buttons.ts';
import { type Child, el } from './dom.ts';
import { attempt } from './notices.ts';
import { NumberField } from './number-field.ts';
import { stopAtLimits } from './number-text.ts';

/** Tweakpane's own parameters (options, or a slider's min and max) may be given beside these. */
interface FieldBase<Value> {
  /** Undefined disables the field. */
  read(): Value | undefined;
  /** Whether the selection holds different values, of which the first is shown. */
  mixed?(): boolean;
  readonly hint?: string;
}

/** A value in the layout: dragging it previews, and letting go makes one undoable step. */
interface LayoutField<Value> extends FieldBase<Value> {
  edit(layout: Layout, value: Value): EditResult;
}

/** A value that is not part of the layout. */
interface PlainField<Value> extends FieldBase<Value> {
  write(value: Value): void;
}

/** What a number's field may say besides. */
export interface Numeric extends Omit<Quantity, 'limits'> {
  /** A function, where they depend on what is selected. */
  readonly limits?: Limits | (() => Limits);
  readonly digits?: number;
  /** What a pixel's drag of its grip adds. */
  readonly pointerScale?: number;
  /** What an arrow key adds. */
  readonly keyScale?: number;
}

export type Field<Value> = (LayoutField<Value> | PlainField<Value>) & Numeric & BindingParams;

/** `last` is false for the steps of a drag. */
type Apply<Value> = (value: Value, last: boolean) => void;

/** A number field with so many decimals, which changes by `perPixel` when its grip is dragged. */
export const decimals = (digits: number, perPixel: number) => ({
  digits,
  pointerScale: perPixel,
  keyScale: 10 * perPixel,
});

/** It has no stop: a place past the limits is a slip of the finger, and the layout refuses it. */
export const COORDINATE: Quantity = { unit: 'length' };

/** Tweakpane fields that follow the session. */
export class Form {
  private drag: Drag | null = null;

  private constructor(
    private readonly app: App,
    readonly pane: FolderApi,
    private readonly locked: () => boolean,
  ) {}

  /** While it is `locked`, its fields show their values and are disabled. */
  static in(app: App, container: HTMLElement, locked = () => false): Form {
    return new Form(app, new Pane({ container }), locked);
  }

  folder(title: string, expanded = true): Form {
    return new Form(this.app, this.pane.addFolder({ title, expanded }), this.locked);
  }

  /** Shows the form only while `condition` holds. */
  showWhile(condition: () => boolean): this {
    this.follow(() => {
      this.pane.hidden = !condition();
    });
    return this;
  }

  /** `blank` is shown while there is no value, and decides the kind of control. */
  field<Value extends number | string | boolean>(
    label: string,
    blank: Value,
    field: Field<Value>,
  ): BindingApi {
    const apply: Apply<Value> = (value, last) => {
      this.app.refresh();
      if ('write' in field && typeof field.write === 'function') field.write(value);
      else this.change(label, (layout) => (field as LayoutField<Value>).edit(layout, value), last);
    };
    if (typeof blank === 'number') return this.number(label, blank, field as never, apply as Apply<number>);
    const binding = this.bind(label, blank, field, apply);
    const text = binding.element.querySelector<HTMLInputElement>('input[type=text]:not(.tp-colpv *)');
    text?.addEventListener('keydown', ({ key }) => {
      if (key === 'Escape') text.value = `${field.read() ?? blank}`;
    });
    return binding;
  }

  /** A row of buttons, as `{ label: command id }`. */
  buttons(commands: Readonly<Record<string, string>>, label?: string): HTMLElement {
    const buttons = Object.entries(commands).map(([text, id]) =>
      commandButton(this.app, id, { label: text }),
    );
    const row = el('div', 'button-row', label && el('span', 'row-label', label), ...buttons);
    this.add(row);
    return row;
  }

  /** Puts elements of one's own between the fields. */
  add(...children: Child[]): HTMLElement {
    const { element } = this.pane.addBlade({ view: 'separator' });
    element.className = 'form-row';
    element.replaceChildren();
    return element.appendChild(el('div', {}, ...children));
  }

  /** Runs `update` now, and after every change while the form's window shows. */
  follow(update: () => void): void {
    update();
    this.app.refreshed.on(() => this.pane.element.closest('[hidden]') ?? update());
  }

  private bind<Value>(label: string, blank: Value, field: Field<Value>, apply: Apply<Value>): BindingApi {
    const holder = { value: field.read() ?? blank };
    const binding = this.pane.addBinding(holder, 'value', { ...field, label });
    const { element } = binding;
    element.dataset.field = label;
    element.title = field.hint ?? '';
    for (const control of element.querySelectorAll('input, select, button')) control.ariaLabel = label;
    let refreshing = false;
    binding.on('change', ({ value, last }) => refreshing || attempt(() => apply(value, last)));
    this.follow(() => {
      const value = field.read();
      binding.disabled = value === undefined || this.locked();
      element.classList.toggle('mixed', field.mixed?.() ?? false);
      if (holder.value === (value ?? blank)) return;
      holder.value = value ?? blank;
      refreshing = true;
      binding.refresh();
      refreshing = false;
    });
    return binding;
  }

  /** Tweakpane keeps the grip and the slider, and its box gives way to a NumberField. */
  private number(label: string, blank: number, field: Field<number>, apply: Apply<number>): BindingApi {
    const { limits, unit, whole, digits = 3, keyScale: step } = field;
    const quantity = {
      label,
      unit,
      whole,
      digits,
      step,
      apply: (value: number) => apply(value, true),
      get limits() {
        return typeof limits === 'function' ? limits() : limits;
      },
    };
    const dragged = (value: number) => stopAtLimits(Number(value.toFixed(digits)) + 0, quantity).value;
    const format = (value: number) => `${dragged(value)}`;
    let moved = false;
    const binding = this.bind(label, blank, { ...field, format }, (value, last) => {
      // Tweakpane also reports a click on the grip, which must change nothing.
      const counts = moved || !last;
      moved = !last;
      if (counts) apply(dragged(value), last);
      else this.app.refresh();
    });
    const box = new NumberField(quantity);
    box.input.classList.add('tp-txtv_i');
    binding.element.querySelector('input')?.replaceWith(box.input);
    this.follow(() => {
      const value = field.read();
      box.input.toggleAttribute('disabled', binding.disabled);
      box.show(value ?? blank);
    });
    // A click hands the text in before it selects. Whatever else changes the selection leaves the text no subject.
    this.app.session.selectionChanged.on(() => box.cancel());
    return binding;
  }

  /** A field that is dragged counts as a drag, so that Escape cancels it and other keys wait. */
  private change(label: string, edit: Edit, last: boolean): void {
    const { session, drags } = this.app;
    const title = `Change ${label.toLowerCase()}`;
    if (!last && !this.drag) {
      this.drag = { title, move: () => ' ' };
      drags.start(this.drag);
    }
    const { drag } = this;
    if (last) this.drag = null;
    if (!drag) session.edit(title, edit);
    else if (drags.current === drag) {
      attempt(() => session.preview(title, edit));
      if (last) drags.finish();
    }
  }
}
