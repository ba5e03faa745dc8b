import type { BindingApi, BindingParams, FolderApi } from '@tweakpane/core';
import { Pane } from 'tweakpane';
import type { Drag } from '../../editor/drag.ts';
import type { Edit, EditResult } from '../../editor/session.ts';
import type { Layout } from '../../layout/layout.ts';
import type { App } from '../app.ts';
import { commandButton } from './buttons.ts';
import { type Child, el } from './dom.ts';
import { attempt } from './notices.ts';

/** Tweakpane's own parameters (min, max, step, options, format…) may be given beside these. */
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

export type Field<Value> = (LayoutField<Value> | PlainField<Value>) & BindingParams;

/** A number field with so many decimals, which changes by `perPixel` when its grip is dragged. */
export const decimals = (digits: number, perPixel: number) => ({
  format: (value: number) => String(Number(value.toFixed(digits))),
  pointerScale: perPixel,
  keyScale: 10 * perPixel,
});

/** Tweakpane fields that follow the session. */
export class Form {
  private drag: Drag | null = null;

  private constructor(
    private readonly app: App,
    readonly pane: FolderApi,
  ) {}

  static in(app: App, container: HTMLElement): Form {
    return new Form(app, new Pane({ container }));
  }

  folder(title: string, expanded = true): Form {
    return new Form(this.app, this.pane.addFolder({ title, expanded }));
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
    const holder = { value: field.read() ?? blank };
    const binding = this.pane.addBinding(holder, 'value', { ...field, label });
    binding.element.dataset.field = label;
    binding.element.title = field.hint ?? '';
    let refreshing = false;
    const apply = (value: Value, last: boolean) => {
      attempt(() => {
        if ('write' in field && typeof field.write === 'function') field.write(value);
        else this.change(label, (layout) => (field as LayoutField<Value>).edit(layout, value), last);
      });
      this.app.refresh();
    };
    binding.on('change', ({ value, last }) => refreshing || apply(value, last));
    // The value that is shown is no change to Tweakpane, though it is one to the rest of the selection.
    binding.element.addEventListener('keydown', ({ key, target }) => {
      if (key !== 'Enter' || !(target instanceof HTMLInputElement)) return;
      target.blur();
      if (field.mixed?.()) apply(holder.value, true);
    });
    this.follow(() => {
      const value = field.read();
      binding.disabled = value === undefined;
      binding.element.classList.toggle('mixed', field.mixed?.() ?? false);
      if (holder.value === (value ?? blank)) return;
      holder.value = value ?? blank;
      refreshing = true;
      binding.refresh();
      refreshing = false;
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
