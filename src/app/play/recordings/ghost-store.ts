// Ghosts in IndexedDB, one to a key, so that keeping a lap costs the same however many there are.
import { createStore, entries, get, promisifyRequest } from 'idb-keyval';
import { STORE_MIGRATIONS } from '../../../formats/migrations.ts';
import { type GhostChange, type KeptGhost, merged, slotOf } from '../../../play/kept-ghosts.ts';
import type { Ghost } from '../../../sim/replay/ghost.ts';

const inStore = createStore('hoverline-laps', 'by-layout-id');
const MIGRATIONS = STORE_MIGRATIONS.lap;
/** The first release's. It is only read, so that a tab which still runs that release finds what it left. */
const inFirstStore = createStore('hoverline-ghosts', 'by-layout-name');

/** Marks a layout that has taken its ghosts from the first release's store. */
const heirKey = (layoutId: string) => `heir/${layoutId}`;

export async function loadGhosts(layoutId: string): Promise<KeptGhost[]> {
  // An array sorts after every string.
  const slots = IDBKeyRange.bound([layoutId, ''], [layoutId, []]);
  const stored = await inStore('readonly', (store) => promisifyRequest(store.getAll(slots)));
  return stored.flatMap((each) => MIGRATIONS.unpack<KeptGhost>(each) ?? []);
}

async function mergeInto(
  store: IDBObjectStore,
  layoutId: string,
  { kept, dropped }: GhostChange,
): Promise<void> {
  for (const slot of new Set([...kept, ...dropped].map(slotOf))) {
    const key = [layoutId, slot];
    const stored = await promisifyRequest(store.get(key));
    if (MIGRATIONS.isFromLater(stored)) continue;
    const held = MIGRATIONS.unpack<KeptGhost>(stored);
    const holder = merged(held ? [held] : [], { kept, dropped }).find((ghost) => slotOf(ghost) === slot);
    if (!holder) store.delete(key);
    else if (holder !== held) store.put(MIGRATIONS.pack(holder), key);
  }
  await promisifyRequest(store.transaction);
}

/** Reads, merges and writes in one transaction. */
export async function storeChange(layoutId: string, change: GhostChange): Promise<void> {
  await inStore('readwrite', (store) => mergeInto(store, layoutId, change));
}

/** What the first release stored, by name, or nothing if the layout has had its share. */
export async function loadInheritance(layoutId: string): Promise<Map<string, Ghost[]>> {
  const stored = (await get(heirKey(layoutId), inStore)) ? [] : await entries<string>(inFirstStore);
  return new Map(
    stored.map(([name, ghosts]) => [name, STORE_MIGRATIONS.ghosts.unpack<Ghost[]>(ghosts) ?? []]),
  );
}

/** Only the first call for a layout counts, so that a ghost which is then forgotten stays so. */
export async function storeInherited(layoutId: string, kept: readonly Ghost[]): Promise<void> {
  await inStore('readwrite', async (store) => {
    if (await promisifyRequest(store.get(heirKey(layoutId)))) return;
    store.put(true, heirKey(layoutId));
    await mergeInto(store, layoutId, { kept, dropped: [] });
  });
}
