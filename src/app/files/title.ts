// The layout's name in the top bar, and how safe its changes are.

import type { App } from '../app.ts';
import { showDialog } from '../widgets/dialog.ts';
import { el, setText } from '../widgets/dom.ts';
import { notify } from '../widgets/notices.ts';
import type { Workspace } from './workspace.ts';

export async function rename({ session }: App): Promise<void> {
  const input = el('input', {
    type: 'text',
    value: session.layout.name,
    className: 'wide',
    ariaLabel: 'Name',
  });
  const asking = showDialog({ title: 'Rename Layout', body: input, choices: ['Cancel', 'Rename'] });
  input.select();
  const name = (await asking) === 'Rename' && input.value.trim();
  if (name) session.edit('Rename layout', (layout) => (layout.name === name ? layout : { ...layout, name }));
}

/** A quicker autosave is not announced: the title would flicker, and be painted twice, at every edit. */
const SLOW_MS = 300;

function stateOf({ unsaved, autosave, links }: Workspace, slow: boolean): string {
  if (!unsaved) return links.file?.name ?? '';
  if (autosave.failure !== null) return 'Edited · not autosaved';
  return `Edited · ${autosave.busy && slow ? 'autosaving' : 'autosaved'} in this browser`;
}

export function showTitle(app: App, workspace: Workspace): void {
  const name = el('button', {
    className: 'layout-name',
    title: 'Rename',
    onclick: () => app.commands.run('file.rename'),
  });
  const credit = el('button', {
    className: 'layout-credit',
    onclick: () => app.commands.run('file.details'),
  });
  const state = el('span', 'layout-state');
  app.slots.title.append(name, credit, state);
  workspace.opened.on(async () => {
    const { whileOpen } = app;
    if (workspace.layout.notes) (await import('./details.ts')).showNotes(app, workspace, whileOpen);
  });
  let [slow, timer] = [false, 0];
  app.session.settled.on(() => {
    timer ||= window.setTimeout(() => {
      [slow, timer] = [workspace.autosave.busy, 0];
      if (slow) app.refresh();
    }, SLOW_MS);
  });
  workspace.stored.on(() => {
    clearTimeout(timer);
    [slow, timer] = [false, 0];
    app.refresh();
  });
  app.refreshed.on(() => {
    const { layout, unsaved, autosave } = workspace;
    setText(name, layout.name);
    setText(
      credit,
      [layout.notes && 'Notes', layout.author && `by ${layout.author}`].filter(Boolean).join(' · '),
    );
    setText(state, stateOf(workspace, slow));
    name.classList.toggle('unsaved', unsaved);
    state.classList.toggle('failing', unsaved && autosave.failure !== null);
    const title = `${unsaved ? '• ' : ''}${layout.name} – Hoverline`;
    if (document.title !== title) document.title = title;
  });
}

/** Warns once each time that storage starts to fail. Returns the function to tell of a failure by. */
export function watchStorage(app: App, workspace: Workspace): (error: unknown) => void {
  let dismiss: (() => void) | null = null;
  const warn = (error: unknown) => {
    const cause = (error as Error | null)?.name === 'QuotaExceededError' ? 'is full' : 'cannot be used';
    dismiss ??= notify(`Autosave is off: this browser's storage ${cause}. Save your work to a file.`, {
      kind: 'warning',
      sticky: true,
      action: { label: 'Save…', run: () => app.commands.run('file.save') },
    });
  };
  workspace.stored.on(() => {
    const { failure, place } = workspace.autosave;
    if (failure !== null) warn(failure);
    else if (place) {
      dismiss?.();
      dismiss = null;
    }
  });
  window.addEventListener('beforeunload', (event) => workspace.atRisk && event.preventDefault());
  return warn;
}
