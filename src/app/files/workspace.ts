import { Signal } from '../../editor/signal.ts';
import type { Layout } from '../../layout/layout.ts';
import { pastWorkingLimits } from '../../layout/working-limits.ts';
import type { App } from '../app.ts';
import { Autosave, type Restored } from '../storage/autosave.ts';
import { type Links, latestOf } from '../storage/drafts.ts';
import { notify } from '../widgets/notices.ts';

/** Where the open layout came from, whether a file holds it, and its autosave. */
export class Workspace {
  /** An autosave has ended, or another layout is open. */
  readonly stored = new Signal();
  links: Links = {};
  autosave = this.createAutosave();
  /** The layout as a file holds it, or null if none does. Undoing back to it leaves nothing unsaved. */
  private savedLayout: Layout | null;
  private replacing = false;

  constructor(private readonly app: App) {
    const { session } = app;
    this.savedLayout = session.layout;
    // A layout that another feature opens must not be saved over the file of the one before.
    session.changed.on(({ cause }) => {
      if (cause === 'replace' && !this.replacing) this.begin(session.layout, {});
    });
    session.settled.on(() => {
      if (!this.replacing && (this.unsaved || this.autosave.place)) this.store();
    });
  }

  get layout(): Layout {
    return this.app.session.settledLayout;
  }

  get unsaved(): boolean {
    return this.layout !== this.savedLayout;
  }

  /** Whether closing the tab now would lose work. */
  get atRisk(): boolean {
    return this.unsaved && !this.autosave.current;
  }

  /**
   * Opens a layout that a file holds, or that can be had again. It is autosaved from its first edit, as the next
   * version of `history` if it has been open before.
   */
  open(layout: Layout, links: Links = {}, history?: Restored): void {
    this.replace(layout, () => this.begin(layout, { ...history?.draft.links, ...links }, history));
  }

  /** Carries on with an autosaved layout. */
  resume(restored: Restored): void {
    const { layout, draft, stored } = restored;
    const saved = !draft.unsaved && stored.version.key === latestOf(draft).key;
    this.replace(layout, () => this.begin(saved ? layout : null, draft.links, restored));
    const details = pastWorkingLimits(layout);
    if (details.length > 0) notify(`${layout.name} has unusual values.`, { kind: 'warning', details });
  }

  /** Notes that a file now holds `layout` whole. */
  markSaved(layout: Layout, links: Links): void {
    this.savedLayout = layout;
    this.link(links);
  }

  link(links: Links): void {
    this.links = { ...this.links, ...links };
    this.store();
  }

  store(): void {
    this.autosave.save({ layout: this.layout, unsaved: this.unsaved, links: this.links });
    this.app.refresh();
  }

  private replace(layout: Layout, begin: () => void): void {
    this.replacing = true;
    try {
      this.app.session.replace(layout);
      begin();
    } finally {
      this.replacing = false;
    }
  }

  private begin(savedLayout: Layout | null, links: Links, from?: Restored): void {
    this.savedLayout = savedLayout;
    this.links = links;
    this.autosave = this.createAutosave(from);
    this.stored.emit();
  }

  private createAutosave(from?: Restored): Autosave {
    return new Autosave(() => this.stored.emit(), from);
  }
}
