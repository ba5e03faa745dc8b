// The choices in how a file is read. They stand beside the view, so that the track itself is their preview.
import type { Bytes, ReadOptions, ReadResult } from '../../formats/format.ts';
import { readLayout } from '../../formats/registry.ts';
import type { App } from '../app.ts';
import { el } from '../widgets/dom.ts';
import { iconButton } from '../widgets/icons.ts';
import { report } from '../widgets/notices.ts';
import { designFields, type Reread, readingFields } from './import-fields.ts';
import type { Workspace } from './workspace.ts';

function fieldsFor({ source, layout }: ReadResult, reread: Reread): HTMLElement[] {
  if (source) return designFields(source, reread);
  return layout.ctlSource ? readingFields(layout.ctlSource.reading, reread) : [];
}

/** For a layout that has just been read from a file other than a project. The first edit closes them. */
export function showImportOptions(
  { session, viewport }: App,
  workspace: Workspace,
  { name, bytes }: { readonly name: string; readonly bytes: Bytes },
  first: ReadResult,
): void {
  let shown = first.layout;
  let options: ReadOptions = {};
  const reread: Reread = async (change) => {
    const result = await readLayout(name, bytes, { ...options, ...change }).catch(report);
    if (!result || session.layout !== shown) return undefined;
    options = { ...options, ...change };
    shown = result.layout;
    session.substitute('Change import options', shown);
    workspace.markSaved(shown, {});
    if ('scale' in change)
      viewport.frame(shown.routes.flatMap(({ nodes }) => nodes.map(({ position }) => position)));
    return result;
  };
  const fields = fieldsFor(first, reread);
  if (fields.length === 0) return;
  const close = () => {
    stopWatching();
    card.remove();
  };
  const stopWatching = session.settled.on((layout) => layout === shown || close());
  const card = el(
    'section',
    { className: 'card import-options', role: 'dialog', ariaLabel: `Import ${name}` },
    el('header', {}, el('h2', {}, name), iconButton('close', 'Close', close)),
    el('div', 'import-body', ...fields),
    el('footer', {}, el('button', { className: 'button primary', onclick: close }, 'Done')),
  );
  viewport.overlay.append(card);
}
