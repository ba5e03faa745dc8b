// Pinned baselines, as project text. They have a database of their own, which earlier releases never open.
import { createStore, del, get, update } from 'idb-keyval';
import { STORE_MIGRATIONS } from '../../formats/migrations.ts';

const inStore = createStore('hoverline-baselines', 'baselines');
const MIGRATIONS = STORE_MIGRATIONS.baseline;

/** A baseline hangs on the draft of its layout. */
const keyOf = (draft: string) => `draft/${draft}`;

export async function loadBaseline(draft: string): Promise<string | undefined> {
  return MIGRATIONS.unpack<string>(await get(keyOf(draft), inStore));
}

export async function storeBaseline(draft: string, text: string): Promise<void> {
  const replace = (stored: unknown) => (MIGRATIONS.isFromLater(stored) ? stored : MIGRATIONS.pack(text));
  await update(keyOf(draft), replace, inStore);
}

export async function dropBaseline(draft: string): Promise<void> {
  await del(keyOf(draft), inStore);
}
