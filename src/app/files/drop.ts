import type { FileWithHandle } from 'browser-fs-access';
import { el } from '../widgets/dom.ts';
import { report } from '../widgets/notices.ts';

interface ItemWithHandle extends DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

/** The items are emptied when the event ends, so everything is asked for before anything is awaited. */
function filesOf({ items }: DataTransfer): Promise<FileWithHandle[]> {
  const asked = [...items].flatMap((item: ItemWithHandle) => {
    const file = item.getAsFile();
    return file ? { file, handle: item.getAsFileSystemHandle?.().catch(() => null) } : [];
  });
  return Promise.all(
    asked.map(async ({ file, handle }) => {
      const found = await handle;
      return found instanceof FileSystemFileHandle ? Object.assign(file, { handle: found }) : file;
    }),
  );
}

/** Takes files dropped anywhere on the page, which the browser would otherwise leave the page to show. */
export function acceptDrops(open: (files: FileWithHandle[]) => Promise<void>): void {
  const hint = el(
    'div',
    { id: 'drop-hint', hidden: true },
    el(
      'p',
      'card',
      el('b', {}, 'Drop to open'),
      'A layout or coaster, zone or ship XML, a picture to trace, or RUL1 rules',
    ),
  );
  document.body.append(hint);
  const onFiles = (
    type: 'dragover' | 'dragleave' | 'drop',
    handle: (event: DragEvent, data: DataTransfer) => void,
  ) =>
    window.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      handle(event, event.dataTransfer);
    });
  onFiles('dragover', () => hint.toggleAttribute('hidden', false));
  onFiles('dragleave', ({ relatedTarget }) => hint.toggleAttribute('hidden', relatedTarget === null));
  onFiles('drop', (_, data) => {
    hint.hidden = true;
    filesOf(data).then(open).catch(report);
  });
}
