import { type Child, el, setChildren } from '../../widgets/dom.ts';
import { ignoreSecondClicks } from '../../widgets/double-clicks.ts';
import type { Form } from '../../widgets/form.ts';

export interface Row {
  readonly title: string;
  readonly detail: string;
  readonly selected: boolean;
  readonly dimmed?: boolean;
  choose(): void;
  readonly buttons: () => Child[];
}

/** A list that is brought up to date only when it would read differently. */
export function addItemList(form: Form, name: string, rowsOf: () => readonly Row[], whenEmpty: string): void {
  const list = el('div', { className: 'item-list', role: 'listbox', ariaLabel: name });
  let shown = '';
  const element = ({ title, detail, selected, dimmed, choose, buttons }: Row) =>
    el(
      'div',
      { className: `list-row${dimmed ? ' dimmed' : ''}`, role: 'option', ariaSelected: String(selected) },
      el(
        'button',
        { className: 'item-name', title: detail, onclick: choose },
        title,
        el('small', {}, detail),
      ),
      ...buttons(),
    );
  ignoreSecondClicks(list);
  form.add(list);
  form.follow(() => {
    const rows = rowsOf();
    const text = JSON.stringify(rows);
    if (text === shown) return;
    shown = text;
    setChildren(list, ...(rows.length > 0 ? rows.map(element) : [el('p', 'empty', whenEmpty)]));
  });
}
