import { lossesOf, type WriteResult } from '../../../formats/format.ts';
import type { HandOff } from '../../../formats/hand-off/list.ts';
import { encodeText } from '../../../formats/io/text.ts';
import { extensionOf, stemOf } from '../../../formats/registry.ts';
import { showDialog } from '../../widgets/dialog.ts';
import { el, setText } from '../../widgets/dom.ts';
import { type NoticeOptions, report } from '../../widgets/notices.ts';
import { saveBytes } from '../disk.ts';

export function droppedList(dropped: readonly string[]): HTMLElement[] {
  if (dropped.length === 0) return [];
  return [
    el('p', {}, 'The file leaves out:'),
    el('ul', 'dropped', ...dropped.map((item) => el('li', {}, item))),
  ];
}

/** A list to work through in another program, with buttons that take it there. */
function workList(className: string, lines: readonly string[], fileName?: string): HTMLElement {
  const text = lines.join('\n');
  const button = (label: string, done: string, act: () => Promise<unknown>) => {
    const onclick = () => act().then((result) => result !== null && setText(element, done), report);
    const element: HTMLElement = el('button', { className: 'button', onclick }, label);
    return element;
  };
  return el(
    'div',
    className,
    el('pre', { tabIndex: 0 }, text),
    button('Copy', 'Copied', () => navigator.clipboard.writeText(text)),
    fileName && button('Save as Text…', 'Saved', () => saveBytes(fileName, encodeText(`${text}\n`))),
  );
}

const handOffList = (name: string, lines: readonly string[]) =>
  workList('hand-off', lines, `${stemOf(name)} for Unity.txt`);

/** Folded away if it holds only the grid. */
export function foldedHandOff(name: string, { handOff }: WriteResult): HTMLElement | undefined {
  if (!handOff) return undefined;
  const title = el(
    'summary',
    {},
    handOff.brief ? 'The grid, to paint in Unity' : 'What to paint and place in Unity',
  );
  return el(
    'details',
    { className: 'hand-off-fold', open: !handOff.brief },
    title,
    handOffList(name, handOff.lines),
  );
}

export function showHandOff(name: string, { lines }: HandOff): Promise<unknown> {
  return showDialog({
    title: `To set in Unity for ${name}`,
    body: handOffList(name, lines),
    choices: ['Close'],
  });
}

/** For the notice of a file that was written, since its numbers change with the track. */
export function offerOfHandOff(name: string, { handOff }: WriteResult): NoticeOptions['action'] {
  return handOff && !handOff.brief
    ? { label: 'List for Unity…', run: () => showHandOff(name, handOff) }
    : undefined;
}

/** Says what an export drops and what is left to do, before anything is written. */
export async function confirmExport(name: string, result: WriteResult): Promise<boolean> {
  const { notes } = result;
  const dropped = lossesOf(result);
  if (dropped.length + notes.length === 0) return true;
  const body = [
    ...droppedList(dropped),
    ...(extensionOf(name) === '.trm' && notes.length > 0
      ? [workList('export-notes', notes)]
      : notes.map((note) => el('p', {}, note))),
    foldedHandOff(name, result),
    el('p', 'quiet', 'The open layout stays as it is.'),
  ];
  return (await showDialog({ title: `Export ${name}`, body, choices: ['Cancel', 'Export…'] })) === 'Export…';
}
