// The layouts that this browser keeps, in IndexedDB. Every change is one transaction, so a tab that is killed
// leaves either the old state or the new.

import { createStore, get, promisifyRequest } from 'idb-keyval';
import { STORE_MIGRATIONS } from '../../formats/migrations.ts';
import { dropBaseline } from './baselines.ts';
import { type Version, withVersion } from './versions.ts';

/** A file on disk. The handle, where the browser gives one, lets it be written again without asking. */
export interface DiskFile {
  readonly name: string;
  readonly handle: FileSystemFileHandle | null;
  /** When it was last written, as far as we know. */
  readonly modified?: number;
}

/** The files that a layout came from and goes to. */
export interface Links {
  readonly file?: DiskFile;
  /** Of the bytes that it was opened from or last saved as. */
  readonly fingerprint?: string;
  /** The files of the last export: a CTL may have its zones beside it. */
  readonly exported?: readonly DiskFile[];
}

export interface Draft {
  readonly id: string;
  readonly name: string;
  /** Whether it has changes that no file holds. */
  readonly unsaved: boolean;
  readonly links: Links;
  /** Oldest first, and never empty. */
  readonly versions: readonly Version[];
}

export interface Snapshot extends Omit<Draft, 'versions'> {
  readonly version: Version;
  readonly text: string;
  readonly picture: string | null;
  /** The version that was edited to make this one, and whether this one may take its place. */
  readonly base: { readonly key: string; readonly passing: boolean } | null;
}

/** Of layouts that a file also holds. Those with unsaved changes stay until the designer deletes them. */
const MOST_SAVED_DRAFTS = 20;

const inStore = createStore('hoverline', 'drafts');
const DRAFT = 'draft/';
const MIGRATIONS = STORE_MIGRATIONS.draft;

export const latestOf = ({ versions }: Draft): Version => versions[versions.length - 1];

export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

const keysOf = (versions: readonly Version[]) =>
  versions.flatMap(({ key, pictureKey }) => (pictureKey ? [key, pictureKey] : key));

async function draftsIn(store: IDBObjectStore): Promise<Draft[]> {
  const stored = await promisifyRequest(store.getAll(IDBKeyRange.bound(DRAFT, `${DRAFT}\uffff`)));
  const drafts = stored.flatMap((each) => MIGRATIONS.unpack<Draft>(each) ?? []);
  return drafts.sort((a, b) => latestOf(b).time - latestOf(a).time);
}

/** The most recently changed first. */
export async function listDrafts(): Promise<Draft[]> {
  return inStore('readonly', draftsIn);
}

export async function loadVersion({
  key,
  pictureKey,
}: Version): Promise<{ text?: string; picture?: string }> {
  const [text, picture] = await Promise.all(
    [key, pictureKey].map((at) => (at ? get<string>(at, inStore) : undefined)),
  );
  return { text, picture };
}

function remove(store: IDBObjectStore, draft: Draft): void {
  for (const key of [DRAFT + draft.id, ...keysOf(draft.versions)]) store.delete(key);
  // A baseline that is left behind wastes room, and does no other harm.
  store.transaction.addEventListener('complete', () => dropBaseline(draft.id).catch(() => {}));
}

export async function deleteDraft(id: string): Promise<void> {
  await inStore('readwrite', async (store) => {
    const draft = MIGRATIONS.unpack<Draft>(await promisifyRequest(store.get(DRAFT + id)));
    if (draft) remove(store, draft);
    await promisifyRequest(store.transaction);
  });
}

function put(store: IDBObjectStore, snapshot: Snapshot, earlier: readonly Version[]): Draft {
  const { text, picture, base, version: given, ...details } = snapshot;
  const held = keysOf(earlier);
  // A picture belongs to one draft, so that deleting another cannot take it away.
  const isNew = given.pictureKey !== null && !held.includes(given.pictureKey);
  const version = isNew ? { ...given, pictureKey: newKey() } : given;
  const versions = held.includes(version.key)
    ? earlier
    : withVersion(earlier, version, base?.passing ?? false);
  const draft = { ...details, versions };
  const wanted = keysOf(draft.versions);
  for (const key of held) if (!wanted.includes(key)) store.delete(key);
  if (isNew) store.put(picture, version.pictureKey as string);
  store.put(text, version.key);
  store.put(MIGRATIONS.pack(draft), DRAFT + draft.id);
  return draft;
}

/**
 * Adds a version to its draft, and returns that. If another tab has added one since the snapshot's base, this
 * starts a draft of its own instead, so that neither overwrites the other.
 */
export async function storeSnapshot(snapshot: Snapshot): Promise<Draft> {
  return inStore('readwrite', async (store) => {
    const drafts = await draftsIn(store);
    const own = drafts.find(({ id }) => id === snapshot.id);
    const overtaken = own
      ? latestOf(own).key !== snapshot.base?.key
      : MIGRATIONS.isFromLater(await promisifyRequest(store.get(DRAFT + snapshot.id)));
    const saved = drafts.filter((other) => other !== own && !other.unsaved);
    try {
      for (const old of saved.slice(MOST_SAVED_DRAFTS - 1)) remove(store, old);
      const draft = overtaken
        ? put(store, { ...snapshot, id: newKey(), version: { ...snapshot.version, key: newKey() } }, [])
        : put(store, snapshot, own?.versions ?? []);
      return promisifyRequest(store.transaction).then(() => draft);
    } catch (error) {
      // Otherwise the deletions would stand without the version that replaces them.
      store.transaction.abort();
      throw error;
    }
  });
}
