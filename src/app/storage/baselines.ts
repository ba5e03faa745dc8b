// Pinned baselines, as project text. They have a database of their own, which release e295fea never opens.
import { createStore, delMany, promisifyRequest } from 'idb-keyval';
import { STORE_MIGRATIONS } from '../../formats/migrations.ts';

const inStore = createStore('hoverline-baselines', 'baselines');
const MIGRATIONS = STORE_MIGRATIONS.baseline;

/** A baseline hangs on its layout's id. Before layouts had ids, it hung on the draft. */
export interface BaselineOwner {
  readonly layoutId: string;
  readonly draft?: string;
}

const layoutKey = (id: string) => `layout/${id}`;
const draftKey = (id: string) => `draft/${id}`;

/** One that hangs on the draft moves to the layout, or stays where it is if the layout has another. */
export async function loadBaseline({ layoutId, draft }: BaselineOwner): Promise<string | undefined> {
  return inStore('readwrite', async (store) => {
    const ofLayout = await promisifyRequest(store.get(layoutKey(layoutId)));
    const ofDraft = draft && (await promisifyRequest(store.get(draftKey(draft))));
    if (draft && ofDraft && !ofLayout) {
      store.put(ofDraft, layoutKey(layoutId));
      store.delete(draftKey(draft));
    }
    return MIGRATIONS.unpack<string>(ofDraft ?? ofLayout);
  });
}

/** Null unpins it. */
export async function storeBaseline({ layoutId, draft }: BaselineOwner, text: string | null): Promise<void> {
  await inStore('readwrite', async (store) => {
    const key = layoutKey(layoutId);
    if (MIGRATIONS.isFromLater(await promisifyRequest(store.get(key)))) return;
    if (draft) store.delete(draftKey(draft));
    if (text === null) store.delete(key);
    else store.put(MIGRATIONS.pack(text), key);
    await promisifyRequest(store.transaction);
  });
}

export async function dropBaselines(draft: string, layoutId?: string): Promise<void> {
  await delMany([draftKey(draft), ...(layoutId ? [layoutKey(layoutId)] : [])], inStore);
}
