// The browser's file pickers. Where it has no file handles, saving is a download.
import { type FileWithHandle, fileOpen, fileSave } from 'browser-fs-access';
import type { Bytes } from '../../formats/format.ts';
import { aboutFile, checkFileSize, extensionOf } from '../../formats/registry.ts';
import { InputError } from '../../layout/input-error.ts';
import type { DiskFile } from '../storage/drafts.ts';
import { holdGate } from '../widgets/gate.ts';
import { LastingError } from '../widgets/notices.ts';

/** Files that were dropped or picked together. */
export interface Delivery {
  readonly files: readonly FileWithHandle[];
  /** The names of the folders among them, which are not looked into. */
  readonly folders?: readonly string[];
}

/** A type of our own, since a picker adds every extension that it knows for a common one. */
const FILE_TYPE = 'application/x-hoverline';

/** Null if the designer cancelled. What the disk or the browser refuses becomes a one-line error. */
async function unlessCancelled<T>(work: Promise<T>): Promise<T | null> {
  try {
    return await holdGate(work);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    if (error.name === 'AbortError') return null;
    throw new InputError(error.message);
  }
}

/** Empty if the designer cancelled. */
export async function pickFiles(
  description: string,
  extensions: string[],
  multiple = true,
): Promise<FileWithHandle[]> {
  const picked = await unlessCancelled<FileWithHandle | FileWithHandle[]>(
    fileOpen({ description, extensions, mimeTypes: [FILE_TYPE], multiple }),
  );
  return [picked ?? []].flat();
}

/** A dropped file is read for its kind, its use and its content, and an OBJ is parsed once for the same bytes. */
const alreadyRead = new WeakMap<File, Bytes>();

/** An error does not name the file: call this within `aboutFile`. */
export async function bytesOf(file: File): Promise<Bytes> {
  const known = alreadyRead.get(file);
  if (known) return known;
  checkFileSize(file.size);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new InputError('the file could not be read; it may be a folder, or have been moved');
  });
  const bytes = new Uint8Array(buffer);
  alreadyRead.set(file, bytes);
  return bytes;
}

interface AskingHandle {
  requestPermission?(options: { mode: 'readwrite' }): Promise<PermissionState>;
}

/** Whether the file may be written in place. A handle that has been stored has to ask again. */
export async function mayWrite({ handle }: DiskFile): Promise<boolean> {
  const asked = (handle as AskingHandle | null)?.requestPermission?.({ mode: 'readwrite' });
  return (await asked?.catch(() => 'denied')) === 'granted';
}

export async function modifiedTime(handle: FileSystemFileHandle | null): Promise<number | undefined> {
  return (await handle?.getFile().catch(() => undefined))?.lastModified;
}

/** Writes over `file` if it has a handle, and otherwise asks where, under its name. Null if cancelled. */
export function writeFile(file: DiskFile, bytes: Bytes): Promise<DiskFile | null> {
  const writing = aboutFile(`${file.name} was not saved`, async () => {
    const options = {
      fileName: file.name,
      extensions: [extensionOf(file.name)],
      excludeAcceptAllOption: true,
    };
    const existing = (await mayWrite(file)) ? file.handle : null;
    const saving = fileSave(new Blob([bytes], { type: FILE_TYPE }), options, existing);
    const saved = await unlessCancelled(saving.then((handle) => ({ handle })));
    return (
      saved && { ...saved, name: saved.handle?.name ?? file.name, modified: await modifiedTime(saved.handle) }
    );
  });
  return holdGate(writing).catch((error) => {
    throw error instanceof InputError ? new LastingError(error.message) : error;
  });
}

/** A name that any file system takes. */
export const safeName = (name: string) => name.replace(/[\p{Cc}<>:"/\\|?*]+/gu, '_');

/** Asks where to save, suggesting `name`. Null if cancelled. */
export function saveBytes(name: string, bytes: Bytes): Promise<DiskFile | null> {
  return writeFile({ name: safeName(name), handle: null }, bytes);
}

/** Tells one content from another. It is not proof against forgery. */
export function fingerprintOf(bytes: Uint8Array): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return `${bytes.length}-${hash >>> 0}`;
}
