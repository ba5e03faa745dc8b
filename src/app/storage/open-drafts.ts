// Which drafts are open in a tab. Each tab holds a lock on its own, which the browser frees however the tab ends.
// Where locks are forbidden, storage is too, and the autosave reports that.
const PREFIX = 'hoverline.draft/';

let held: { readonly id?: string; release?(): void } = {};

/** Marks a draft as the one that this tab has open. */
export async function holdDraft(id: string | undefined): Promise<void> {
  if (id === held.id) return;
  held.release?.();
  const released = new Promise<void>((release) => {
    held = { id, release };
  });
  if (id) await navigator.locks.request(PREFIX + id, { mode: 'shared' }, () => released);
}

/** The ids of the drafts that other tabs have open. */
export async function draftsOpenElsewhere(): Promise<Set<string>> {
  const { held: locks = [] } = await navigator.locks.query();
  const ids = locks.flatMap(({ name }) => (name?.startsWith(PREFIX) ? name.slice(PREFIX.length) : []));
  const own = ids.indexOf(held.id ?? '');
  return new Set(ids.filter((_, index) => index !== own));
}
