import type { App } from '../app.ts';
import { ALWAYS } from './commands.ts';
import { showKeyReference } from './key-reference.ts';
import { showPalette } from './palette.ts';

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
      run: () => showKeyReference(app),
    },
  );
}
