// The layouts that this browser keeps, in IndexedDB. Every change is one transaction, so a tab that is killed
// leaves either the old state or the new.

import { createStore, getMany, promisifyRequest } from 'idb-keyval';
import type { WriteOptions } from '../../formats/format.ts';
import { STORE_MIGRATIONS } from '../../formats/migrations.ts';
import type { Triangles } from '../../layout/key-kinds.ts';
import { meshHash } from '../../layout/triangles.ts';
import { dropBaselines } from './baselines.ts';
import { draftsOpenElsewhere } from './open-drafts.ts';
import { type Version, withVersion } from './versions.ts';

/** A file on disk. The handle, where the browser gives one, lets it be written again without asking. */
export interface DiskFile {
  readonly name: string;
  readonly handle: FileSystemFileHandle | null;
  /** When it was last written, as far as we know. A tab of an earlier release tells a change by this. */
  readonly modified?: number;
}

/** A file that was exported, with what it takes to write it again. */
export interface ExportedFile extends DiskFile {
  readonly options?: WriteOptions;
  readonly companions?: readonly DiskFile[];
}

/** The files that a layout came from and goes to. */
export interface Links {
  /** The layout's lasting id. It is here because a tab of an earlier release keeps links that it does not know. */
  readonly layoutId?: string;
  readonly file?: DiskFile;
  /** Of the bytes that it was opened from or last saved as. */
  readonly fingerprint?: string;
  /** The files of the last export: a CTL may have its zones beside it. */
  readonly exported?: readonly ExportedFile[];
}

export interface Draft {
  readonly id: string;
  readonly name: string;
  /** Whether it has changes that no file holds. */
  readonly unsaved: boolean;
  readonly links: Links;
  /** Oldest first, and never empty. */
  readonly versions: readonly Version[];
  /** When it was last opened or stored, in milliseconds since 1970. */
  readonly used?: number;
  /** Whether it branched off from another draft. */
  readonly copy?: boolean;
}

export interface Snapshot extends Pick<Draft, 'id' | 'name' | 'unsaved' | 'links'> {
  readonly version: Version;
  readonly text: string;
  readonly picture: string | null;
  readonly mesh?: Triangles;
  /** What `text` abridges, and a name for that. */
  readonly original?: { readonly name: string; readonly text: string };
  /** The version that was edited to make this one, and whether this one may take its place. */
  readonly base: { readonly key: string; readonly passing: boolean } | null;
  /** Whether to start a copy, and leave the draft as it is. */
  readonly apart: boolean;
}

/** Of layouts that a file also holds. Those with unsaved changes stay until the designer deletes them. */
const MOST_SAVED_DRAFTS = 20;

const inStore = createStore('hoverline', 'drafts');
const DRAFT = 'draft/';
const MIGRATIONS = STORE_MIGRATIONS.draft;

export const latestOf = ({ versions }: Draft): Version => versions[versions.length - 1];

const lastUse = (draft: Draft) => draft.used ?? latestOf(draft).time;

export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

const keysOf = (versions: readonly Version[]) =>
  versions.flatMap(({ key, pictureKey, meshKey, originalKey }) =>
    [key, pictureKey, meshKey, originalKey].flatMap((each) => each ?? []),
  );

async function draftsIn(store: IDBObjectStore): Promise<Draft[]> {
  const stored = await promisifyRequest(store.getAll(IDBKeyRange.bound(DRAFT, `${DRAFT}\uffff`)));
  const drafts = stored.flatMap((each) => MIGRATIONS.unpack<Draft>(each) ?? []);
  return drafts.sort((a, b) => lastUse(b) - lastUse(a));
}

async function draftIn(store: IDBObjectStore, id: string): Promise<Draft | undefined> {
  return MIGRATIONS.unpack<Draft>(await promisifyRequest(store.get(DRAFT + id)));
}

export async function findDraft(id: string): Promise<Draft | undefined> {
  return inStore('readonly', (store) => draftIn(store, id));
}

/** The most recently used first. */
export async function listDrafts(): Promise<Draft[]> {
  return inStore('readonly', draftsIn);
}

export async function loadVersion({
  key,
  pictureKey,
  meshKey,
  originalKey,
}: Version): Promise<{ text?: string; picture?: string; mesh?: Triangles; original?: string }> {
  const [text, picture, mesh, original] = await getMany(
    [key, pictureKey, meshKey, originalKey].map((at) => at ?? ''),
    inStore,
  );
  return { text, picture, mesh, original };
}

/** Notes that a draft has been opened, and gives one from an earlier release its layout's id. */
export async function markUsed(id: string, layoutId: string): Promise<void> {
  await inStore('readwrite', async (store) => {
    const draft = await draftIn(store, id);
    if (!draft) return;
    store.put(
      MIGRATIONS.pack({ ...draft, links: { layoutId, ...draft.links }, used: Date.now() }),
      DRAFT + id,
    );
    await promisifyRequest(store.transaction);
  });
}

/** The baseline of `layoutId` goes too. */
function remove(store: IDBObjectStore, draft: Draft, layoutId?: string): void {
  for (const key of [DRAFT + draft.id, ...keysOf(draft.versions)]) store.delete(key);
  // A baseline that is left behind wastes room, and does no other harm.
  store.transaction.addEventListener('complete', () => dropBaselines(draft.id, layoutId).catch(() => {}));
}

/** Deletes a draft as the designer saw it. False if another tab has opened or changed it since. */
export async function deleteDraft(seen: Draft): Promise<boolean> {
  if ((await draftsOpenElsewhere()).has(seen.id)) return false;
  return inStore('readwrite', async (store) => {
    const drafts = await draftsIn(store);
    const draft = drafts.find(({ id }) => id === seen.id);
    if (!draft) return true;
    if (latestOf(draft).key !== latestOf(seen).key || draft.unsaved !== seen.unsaved) return false;
    const { layoutId } = draft.links;
    const shared = drafts.some((other) => other !== draft && other.links.layoutId === layoutId);
    remove(store, draft, shared ? undefined : layoutId);
    await promisifyRequest(store.transaction);
    return true;
  });
}

/** `before` is the draft so far. What a later release added to it stays. */
function put(store: IDBObjectStore, snapshot: Snapshot, before: Partial<Draft> = {}): Draft {
  const { id, name, unsaved, links, text, picture, mesh, original, base, version: given } = snapshot;
  const earlier = before.versions ?? [];
  const held = keysOf(earlier);
  // A picture belongs to one draft, so that deleting another cannot take it away.
  const isNew = given.pictureKey !== null && !held.includes(given.pictureKey);
  // So does a mesh. Its key is of its content, so it is stored once however often it is removed or opened.
  const meshKey = mesh && `mesh/${id}/${meshHash(mesh)}`;
  const originalKey = original && `original/${id}/${original.name}`;
  const version = {
    ...given,
    ...(isNew && { pictureKey: newKey() }),
    ...(meshKey && { meshKey }),
    originalKey,
  };
  const versions = held.includes(version.key)
    ? earlier
    : withVersion(earlier, version, base?.passing ?? false);
  const draft = { ...before, id, name, unsaved, links, versions, used: Date.now() };
  const wanted = keysOf(draft.versions);
  for (const key of held) if (!wanted.includes(key)) store.delete(key);
  if (isNew) store.put(picture, version.pictureKey as string);
  if (meshKey && !held.includes(meshKey)) store.put(mesh, meshKey);
  if (originalKey && !held.includes(originalKey)) store.put(original.text, originalKey);
  store.put(text, version.key);
  store.put(MIGRATIONS.pack(draft), DRAFT + draft.id);
  return draft;
}

/**
 * Adds a version to its draft, and returns that. If another tab has added one since the snapshot's base, this
 * starts a draft of its own instead, so that neither overwrites the other.
 */
export async function storeSnapshot(snapshot: Snapshot): Promise<Draft> {
  const open = await draftsOpenElsewhere();
  return inStore('readwrite', async (store) => {
    const drafts = await draftsIn(store);
    const own = drafts.find(({ id }) => id === snapshot.id);
    const overtaken = own
      ? latestOf(own).key !== snapshot.base?.key
      : MIGRATIONS.isFromLater(await promisifyRequest(store.get(DRAFT + snapshot.id)));
    const saved = drafts.filter((other) => other !== own && !other.unsaved);
    try {
      for (const old of saved.slice(MOST_SAVED_DRAFTS - 1)) if (!open.has(old.id)) remove(store, old);
      const draft =
        overtaken || snapshot.apart
          ? put(
              store,
              { ...snapshot, id: newKey(), version: { ...snapshot.version, key: newKey() } },
              { copy: true },
            )
          : put(store, snapshot, own);
      return promisifyRequest(store.transaction).then(() => draft);
    } catch (error) {
      // Otherwise the deletions would stand without the version that replaces them.
      store.transaction.abort();
      throw error;
    }
  });
}
