// The layout's name, author and notes.
import { patched } from '../../edits/changes.ts';
import { linesIn } from '../../formats/io/text.ts';
import type { App } from '../app.ts';
import { showDialog } from '../widgets/dialog.ts';
import { el } from '../widgets/dom.ts';
import { notify } from '../widgets/notices.ts';
import type { Workspace } from './workspace.ts';

/** Begins the fingerprint of a layout that came by link. */
export const BY_LINK = 'link-';

/** Lines. The rest are in the Details dialog. */
const MOST_NOTES_SHOWN = 6;

/** Notes are written for whoever opens the layout. A link's are on its card, where they do not hide the craft. */
export function showNotes({ commands }: App, { layout, links }: Workspace, until: AbortSignal): void {
  if (links.fingerprint?.startsWith(BY_LINK)) return;
  notify(`Notes on ${layout.name}`, {
    details: linesIn(layout.notes).slice(0, MOST_NOTES_SHOWN),
    action: { label: 'Details…', run: () => commands.run('file.details') },
    until,
  });
}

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
