// The layout's name, author and notes.
import { patched } from '../../edits/changes.ts';
import type { App } from '../app.ts';
import { showDialog } from '../widgets/dialog.ts';
import { el } from '../widgets/dom.ts';

/** Only Cancel throws away what was typed: a click beside the dialog must not cost a page of notes. */
export async function editDetails({ session }: App): Promise<void> {
  const { name, author = '', notes = '' } = session.layout;
  const fields = {
    Name: el('input', { type: 'text', value: name }),
    Author: el('input', { type: 'text', value: author }),
    Notes: el('textarea', { value: notes, rows: 9, placeholder: 'For whoever opens this layout' }),
  };
  const shown = Object.values(fields).map(({ value }) => value);
  const body = Object.entries(fields).map(([label, field]) => el('label', {}, label, field));
  const choice = await showDialog({
    title: 'Layout Details',
    body,
    choices: ['Cancel', 'Done'],
    className: 'layout-details',
  });
  if (choice === 'Cancel' || Object.values(fields).every(({ value }, at) => value === shown[at])) return;
  session.edit('Change details', (layout) =>
    patched(layout, {
      name: fields.Name.value.trim() || name,
      author: fields.Author.value.trim(),
      notes: fields.Notes.value.trim(),
    }),
  );
}
