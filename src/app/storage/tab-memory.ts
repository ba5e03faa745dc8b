// What this tab had open, so that a reload brings back its own work and not another tab's.
import type { Autosave } from './autosave.ts';
import { type Draft, latestOf } from './drafts.ts';

const KEY = 'hoverline.open';

export type TabMemory = NonNullable<Autosave['place']> & {
  /** The fingerprint of the file that the server offered when the tab started. */
  readonly given: string | null;
  /** As this tab had them. Earlier releases did not remember these. */
  readonly unsaved?: boolean;
  readonly fileName?: string;
  readonly fingerprint?: string;
};

/** The draft as the tab left it. Another may have edited it since, and saved it to the same file or another. */
export function asLeftBy(tab: TabMemory, draft: Draft): Draft {
  const count = 1 + draft.versions.findIndex(({ key }) => key === tab.version);
  if (count === 0 || tab.version === latestOf(draft).key) return draft;
  const file = draft.links.file?.name === tab.fileName ? draft.links.file : undefined;
  return {
    ...draft,
    unsaved: tab.unsaved ?? true,
    links: { ...draft.links, file, fingerprint: tab.fingerprint },
    versions: draft.versions.slice(0, count),
  };
}

export function recallTab(): TabMemory | null {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? 'null');
  } catch {
    return null;
  }
}

export function rememberTab(memory: TabMemory | null): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(memory));
  } catch {
    // Storage is forbidden, which the autosave reports.
  }
}
