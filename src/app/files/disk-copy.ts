// An autosave is the browser's copy of a file, which other programs may have changed since.
import type { Bytes } from '../../formats/format.ts';
import { InputError } from '../../layout/input-error.ts';
import type { DiskFile, Links } from '../storage/drafts.ts';
import { notify, report } from '../widgets/notices.ts';
import { bytesOf, fingerprintOf, mayWrite } from './disk.ts';
import type { Workspace } from './workspace.ts';

type OnDisk =
  | { readonly state: 'same' | 'gone' | 'forbidden' | 'unreadable' }
  | { readonly state: 'changed'; readonly file: DiskFile; readonly bytes: Bytes };

/** Compares a layout's file, by content, with what it was when it was last opened or saved. */
export async function compareWithDisk({ file, fingerprint }: Links): Promise<OnDisk> {
  if (!file?.handle) return { state: 'forbidden' };
  try {
    const now = await file.handle.getFile();
    const bytes = await bytesOf(now);
    if (fingerprintOf(bytes) === fingerprint) return { state: 'same' };
    return { state: 'changed', file: { ...file, modified: now.lastModified }, bytes };
  } catch (error) {
    const { name } = error as Error;
    return {
      state: name === 'NotFoundError' ? 'gone' : name === 'NotAllowedError' ? 'forbidden' : 'unreadable',
    };
  }
}

const TROUBLES = {
  changed: 'has changed on disk',
  gone: 'has been moved or deleted',
  unreadable: 'can no longer be read',
};

/** `carryOn` is whether the file's content becomes the next version of the open layout. */
type Open = (file: DiskFile, bytes: Bytes, carryOn: boolean) => Promise<boolean>;

/** The browser gives no handle, or wants permission again, for which it needs a click. */
function offerCheck({ name, handle }: DiskFile, until: AbortSignal, check: () => Promise<void>): void {
  const copy = `This is the browser's copy of ${name}, which may have changed since.`;
  const action = { label: 'Check the File', run: () => check().catch(report) };
  if (handle) notify(copy, { action, until });
  else notify(`${copy} Open it again to see.`, { until });
}

/** The file is read again, since it may have changed while the notice was up. */
async function openInstead(file: DiskFile, open: Open): Promise<void> {
  const now = await compareWithDisk({ file });
  if (now.state !== 'changed') throw new InputError(`${file.name}: the file can no longer be read`);
  await open(now.file, now.bytes, false);
}

/** For a resumed autosave: opens its file if that has changed and no edit is in the way, or else says so. */
export async function followFile(workspace: Workspace, open: Open): Promise<void> {
  const { links } = workspace;
  const { file } = links;
  if (!file) return;
  const until = workspace.untilSaved;
  const disk = await compareWithDisk(links);
  if (disk.state === 'same' || until.aborted || workspace.links !== links) return;

  if (disk.state === 'forbidden') {
    if (workspace.unsaved) return;
    return offerCheck(file, until, async () => {
      if ((await mayWrite(file)) && !until.aborted) await followFile(workspace, open);
    });
  }
  const changed = disk.state === 'changed';
  if (changed && !workspace.unsaved && (await open(disk.file, disk.bytes, true).catch(report))) {
    notify(`${file.name} had changed on disk, and this is what it holds now.`);
  } else if (!until.aborted) {
    const isNews = !workspace.unsaved;
    if (isNews) workspace.markSaved(null, {});
    const instead = { label: 'Open the File Instead', run: () => openInstead(file, open).catch(report) };
    const message = `${file.name} ${TROUBLES[disk.state]}. This is the browser's copy.`;
    notify(message, {
      kind: 'warning',
      sticky: changed || isNews,
      until,
      action: changed ? instead : undefined,
    });
  }
}
