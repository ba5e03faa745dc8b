// Pinned baselines, as project text and a blockout's mesh. They have a database of their own, which release e295fea never opens.
import { createStore, delMany, promisifyRequest } from 'idb-keyval';
import { STORE_MIGRATIONS } from '../../formats/migrations.ts';
import type { Triangles } from '../../layout/key-kinds.ts';

const inStore = createStore('hoverline-baselines', 'baselines');
const MIGRATIONS = STORE_MIGRATIONS.baseline;

/** A baseline hangs on its layout's id. Before layouts had ids, it hung on the draft. */
export interface BaselineOwner {
  readonly layoutId: string;
  readonly draft?: string;
}

export interface Baseline {
  readonly text: string;
  readonly mesh?: Triangles;
}

const layoutKey = (id: string) => `layout/${id}`;
const meshKey = (id: string) => `mesh/${id}`;
const draftKey = (id: string) => `draft/${id}`;

/** One that hangs on the draft moves to the layout, or stays where it is if the layout has another. */
export async function loadBaseline({ layoutId, draft }: BaselineOwner): Promise<Baseline | undefined> {
  return inStore('readwrite', async (store) => {
    const ofLayout = await promisifyRequest(store.get(layoutKey(layoutId)));
    const ofDraft = draft && (await promisifyRequest(store.get(draftKey(draft))));
    if (draft && ofDraft && !ofLayout) {
      store.put(ofDraft, layoutKey(layoutId));
      store.delete(draftKey(draft));
    }
    const text = MIGRATIONS.unpack<string>(ofDraft ?? ofLayout);
    return text === undefined ? text : { text, mesh: await promisifyRequest(store.get(meshKey(layoutId))) };
  });
}

/** Null unpins it. */
export async function storeBaseline(
  { layoutId, draft }: BaselineOwner,
  baseline: Baseline | null,
): Promise<void> {
  await inStore('readwrite', async (store) => {
    const key = layoutKey(layoutId);
    if (MIGRATIONS.isFromLater(await promisifyRequest(store.get(key)))) return;
    if (draft) store.delete(draftKey(draft));
    if (baseline) store.put(MIGRATIONS.pack(baseline.text), key);
    else store.delete(key);
    if (baseline?.mesh) store.put(baseline.mesh, meshKey(layoutId));
    else store.delete(meshKey(layoutId));
    await promisifyRequest(store.transaction);
  });
}

export async function dropBaselines(draft: string, layoutId?: string): Promise<void> {
  await delMany([draftKey(draft), ...(layoutId ? [layoutKey(layoutId), meshKey(layoutId)] : [])], inStore);
}
