// The ids of layouts whose files do not hold them, by the fingerprint of each file. They outlast the drafts.
// If storage fails, which the autosave reports, such a file has the id of its content.
import { createStore, get, set } from 'idb-keyval';

const inStore = createStore('hoverline-files', 'layout-ids');

export async function recallFileId(fingerprint: string): Promise<string | undefined> {
  try {
    return await get<string>(fingerprint, inStore);
  } catch {
    return undefined;
  }
}

export async function rememberFileId(fingerprint: string, layoutId: string): Promise<void> {
  try {
    await set(fingerprint, layoutId, inStore);
  } catch {}
}
