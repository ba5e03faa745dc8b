import { el } from '../widgets/dom.ts';
import type { Delivery } from './disk.ts';
import type { Inbox } from './open-files.ts';

interface ItemWithHandle extends DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

/** The items are emptied when the event ends, so everything is asked for before anything is awaited. */
async function deliveryOf({ items }: DataTransfer): Promise<Delivery> {
  const folders: string[] = [];
  const asked = [...items].flatMap((item: ItemWithHandle) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) folders.push(entry.name);
    const file = !entry?.isDirectory && item.getAsFile();
    return file ? { file, handle: item.getAsFileSystemHandle?.().catch(() => null) } : [];
  });
  const files = await Promise.all(
    asked.map(async ({ file, handle }) => {
      const found = await handle;
      return found instanceof FileSystemFileHandle ? Object.assign(file, { handle: found }) : file;
    }),
  );
  return { files, folders };
}

/** Takes files dropped anywhere on the page, which the browser would otherwise leave the page to show. */
export function acceptDrops(inbox: Inbox): void {
  const hint = el(
    'div',
    { id: 'drop-hint', hidden: true },
    el(
      'p',
      'card',
      el('b', {}, 'Drop to open'),
      'A layout, coaster or centre line, a blockout, zone or ship XML, a picture to trace, RUL1 rules, a replay or a ghost',
    ),
  );
  document.body.append(hint);
  const onFiles = (
    type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
    handle: (event: DragEvent, data: DataTransfer) => void,
  ) =>
    window.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      handle(event, event.dataTransfer);
    });
  // A drop is refused unless both are taken, should a notice appear under the pointer just before it.
  for (const type of ['dragenter', 'dragover'] as const)
    onFiles(type, () => hint.toggleAttribute('hidden', false));
  onFiles('dragleave', ({ relatedTarget }) => hint.toggleAttribute('hidden', relatedTarget === null));
  onFiles('drop', (_, data) => {
    hint.hidden = true;
    void inbox.receive(deliveryOf(data));
  });
}
