import { Signal } from '../../editor/signal.ts';
import type { Layout } from '../../layout/layout.ts';
import type { App } from '../app.ts';
import { Autosave, type Restored } from '../storage/autosave.ts';
import type { Links } from '../storage/drafts.ts';
import { rememberFileId } from '../storage/file-ids.ts';
import { holdDraft } from '../storage/open-drafts.ts';
import { askToPersist } from '../storage/persistence.ts';

/** Nothing announces that an earlier release's tab has deleted a draft, or that the site's data was cleared. */
const CHECK_INTERVAL_MS = 2000;

/** Where the open layout came from, whether a file holds it, and its autosave. */
export class Workspace {
  /** Another layout is open. */
  readonly opened = new Signal();
  /** An autosave has ended, or another layout is open. */
  readonly stored = new Signal();
  links: Links;
  autosave = this.createAutosave();
  /** The layout as a file holds it, or null if none does. Undoing back to it leaves nothing unsaved. */
  private savedLayout: Layout | null;
  private replacing = false;
  private saving = new AbortController();

  constructor(private readonly app: App) {
    const { session } = app;
    this.savedLayout = session.layout;
    this.links = { layoutId: session.layoutId };
    // A layout that another feature opens must not be saved over the file of the one before.
    session.changed.on(({ cause }) => {
      if (cause === 'replace' && !this.replacing) this.begin(session.layout, {});
    });
    session.settled.on(() => {
      if (!this.replacing && (this.unsaved || this.autosave.place)) this.store();
    });
    this.stored.on(() => {
      const { place } = this.autosave;
      holdDraft(place?.draft).catch(() => {});
      if (place && this.unsaved) askToPersist();
    });
    setInterval(() => this.secure(), CHECK_INTERVAL_MS);
    document.addEventListener('visibilitychange', () => this.secure());
  }

  get layoutId(): string {
    return this.app.session.layoutId;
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

  /** Aborts at the next save, or when another layout opens. Either outdates what was said of the layout's file. */
  get untilSaved(): AbortSignal {
    return AbortSignal.any([this.saving.signal, this.app.whileOpen]);
  }

  /**
   * Opens a layout that a file holds, or that can be had again. It is autosaved from its first edit, as the next
   * version of `history` if it has been open before.
   */
  open(layout: Layout, links: Links = {}, history?: Restored): void {
    const id = layout.id || (history?.layoutId ?? links.layoutId);
    this.replace(layout, id, () => this.begin(layout, { ...history?.draft.links, ...links }, history));
  }

  /** Carries on with an autosaved layout. */
  resume(restored: Restored): void {
    const { layout, layoutId, draft } = restored;
    this.replace(layout, layoutId, () => this.begin(draft.unsaved ? null : layout, draft.links, restored));
    this.autosave.resume(layoutId);
  }

  /** Notes that a file now holds `layout` whole, or, if that is null, that none holds the open one any more. */
  markSaved(layout: Layout | null, links: Links): void {
    this.savedLayout = layout;
    this.link(links);
  }

  link(links: Links): void {
    this.links = { ...this.links, ...links };
    if (links.file) {
      this.saving.abort();
      this.saving = new AbortController();
    }
    this.store();
  }

  store(): void {
    const { autosave, layout, savedLayout, unsaved, links } = this;
    const first = !autosave.place && autosave.current;
    // The oldest version is the layout as it was opened.
    if (first && unsaved && savedLayout?.routes.length)
      autosave.save({ layout: savedLayout, unsaved: false, links });
    autosave.save({ layout, unsaved, links });
    this.app.refresh();
  }

  /** Stores the layout again if storage has lost it, and waits for every write to end. */
  async secure(): Promise<void> {
    const { autosave } = this;
    await autosave.flush();
    if ((await autosave.isLost()) && autosave === this.autosave) this.store();
    while (this.autosave.busy) await this.autosave.flush();
  }

  private replace(layout: Layout, id: string | undefined, begin: () => void): void {
    this.replacing = true;
    try {
      this.app.session.replace(layout, id);
      begin();
    } finally {
      this.replacing = false;
    }
  }

  private begin(savedLayout: Layout | null, links: Links, from?: Restored): void {
    this.savedLayout = savedLayout;
    const { layoutId, layout } = this;
    this.links = { ...links, layoutId };
    if (links.file && links.fingerprint && !layout.id) void rememberFileId(links.fingerprint, layoutId);
    this.autosave = this.createAutosave(from);
    this.opened.emit();
    this.stored.emit();
  }

  private createAutosave(from?: Restored): Autosave {
    return new Autosave(() => this.stored.emit(), from);
  }
}
