import { lossesOf, type WriteResult } from '../../formats/format.ts';
import { extensionOf } from '../../formats/registry.ts';
import { showDialog } from '../widgets/dialog.ts';
import { el } from '../widgets/dom.ts';

export function droppedList(dropped: readonly string[]): HTMLElement[] {
  if (dropped.length === 0) return [];
  return [
    el('p', {}, 'The file leaves out:'),
    el('ul', 'dropped', ...dropped.map((item) => el('li', {}, item))),
  ];
}

/** A TRM's notes are a list to work through in another program. */
function wiringList(notes: readonly string[]): HTMLElement {
  const text = notes.join('\n');
  const copy = el('button', { className: 'button', textContent: 'Copy' });
  copy.onclick = async () => {
    await navigator.clipboard.writeText(text);
    copy.textContent = 'Copied';
  };
  return el('div', 'export-notes', el('pre', {}, text), copy);
}

/** Says what an export drops and what is left to do, before anything is written. */
export async function confirmExport(name: string, result: WriteResult): Promise<boolean> {
  const { notes } = result;
  const dropped = lossesOf(result);
  if (dropped.length + notes.length === 0) return true;
  const body = [
    ...droppedList(dropped),
    ...(extensionOf(name) === '.trm' && notes.length > 0
      ? [wiringList(notes)]
      : notes.map((note) => el('p', {}, note))),
    el('p', 'quiet', 'The open layout stays as it is.'),
  ];
  return (await showDialog({ title: `Export ${name}`, body, choices: ['Cancel', 'Export…'] })) === 'Export…';
}
