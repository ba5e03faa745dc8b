import { InputError } from '../../layout/input-error.ts';
import type { App } from '../app.ts';
import { showDialog } from '../widgets/dialog.ts';
import { el } from '../widgets/dom.ts';
import { ALWAYS } from './commands.ts';
import { showPalette } from './palette.ts';

async function showNotices(): Promise<void> {
  const response = await fetch('third-party-notices.txt');
  if (!response.ok) throw new InputError('third-party-notices.txt is missing from this copy of the page');
  const body = el('pre', { tabIndex: 0 }, await response.text());
  void showDialog({ title: 'Third-Party Notices', body, className: 'licences' });
}

export function installGeneralCommands(app: App): void {
  const { session, commands } = app;
  commands.add(
    {
      id: 'edit.undo',
      title: 'Undo',
      group: 'General',
      menu: 'Edit',
      keys: ['Ctrl+Z'],
      contexts: ALWAYS,
      repeats: true,
      enabled: () => session.undoLabel !== undefined,
      run: () => session.undo(),
    },
    {
      id: 'edit.redo',
      title: 'Redo',
      group: 'General',
      menu: 'Edit',
      keys: ['Ctrl+Y', 'Ctrl+Shift+Z'],
      contexts: ALWAYS,
      repeats: true,
      enabled: () => session.redoLabel !== undefined,
      run: () => session.redo(),
    },
    {
      id: 'help.palette',
      title: 'Search Commands…',
      group: 'General',
      menu: 'Help',
      keys: ['Ctrl+K', 'F3'],
      contexts: ALWAYS,
      run: () => showPalette(app),
    },
    {
      id: 'help.keys',
      title: 'Hotkey Reference',
      description: 'Lists every key, and lets you change it.',
      group: 'General',
      menu: 'Help',
      keys: ['F1'],
      contexts: ALWAYS,
      run: async () => (await import('./key-reference.ts')).showKeyReference(app),
    },
    {
      id: 'help.notices',
      title: 'Third-Party Notices',
      description: 'The licences of the software that the page includes.',
      group: 'General',
      menu: 'Help',
      contexts: ALWAYS,
      run: showNotices,
    },
  );
}
