// What this tab had open, so that a reload brings back its own work and not another tab's.
import type { Autosave } from './autosave.ts';

const KEY = 'hoverline.open';

type TabMemory = NonNullable<Autosave['place']> & {
  /** The fingerprint of the file that the server offered when the tab started. */
  readonly given: string | null;
};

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
