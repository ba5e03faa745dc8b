import { encodeText } from '../../formats/io/text.ts';
import { projectText } from '../../formats/project/write-project.ts';
import type { Layout } from '../../layout/layout.ts';
import type { Workspace } from '../files/workspace.ts';
import type { Autosave } from '../storage/autosave.ts';
import { dropBaseline, loadBaseline, storeBaseline } from '../storage/baselines.ts';
import { notify } from '../widgets/notices.ts';
import type { LivePlaytest } from './live.ts';

/** Keeps the pinned baseline in the browser beside its layout, and pins it again when that is next opened. */
export class BaselineShelf {
  /** Settles when storage has been read, or holds what was last pinned. */
  done: Promise<void> = Promise.resolve();
  /** Each layout that is opened has a new one. */
  private autosave: Autosave;
  /** What storage is known to hold. */
  private kept: { readonly draft?: string; readonly baseline: Layout | null } = { baseline: null };

  constructor(
    private readonly live: LivePlaytest,
    private readonly workspace: Workspace,
  ) {
    this.autosave = workspace.autosave;
    workspace.stored.on(() => (workspace.autosave === this.autosave ? this.store() : this.load()));
  }

  pin(baseline: Layout | null): void {
    this.live.pin(baseline);
    // A layout that has not been edited has no draft yet.
    if (this.autosave.place) this.store();
    else this.workspace.store();
  }

  private load(): void {
    this.autosave = this.workspace.autosave;
    const draft = this.autosave.place?.draft;
    const opened = { draft, baseline: null };
    this.kept = opened;
    if (!draft) return;
    const read = async () => {
      const text = await loadBaseline(draft);
      if (text === undefined) return;
      const { readProject } = await import('../../formats/project/read-project.ts');
      // Meanwhile another may have been pinned, or another layout opened.
      if (this.kept !== opened) return;
      this.kept = { draft, baseline: readProject(encodeText(text)).layout };
      this.live.pin(this.kept.baseline);
    };
    this.queue(read, 'The pinned baseline could not be brought back.');
  }

  /** Also after each autosave, since a layout that two tabs edit carries on in a new draft. */
  private store(): void {
    const { baseline } = this.live;
    const draft = this.autosave.place?.draft;
    const { kept } = this;
    if (!draft || (baseline === kept.baseline && (!baseline || draft === kept.draft))) return;
    this.kept = { draft, baseline };
    this.queue(
      () =>
        baseline ? storeBaseline(draft, projectText({ ...baseline, reference: null })) : dropBaseline(draft),
      'This browser cannot store the baseline, so it lasts only until the page is closed.',
    );
  }

  private queue(work: () => Promise<void>, warning: string): void {
    this.done = this.done.then(work).catch(() => void notify(warning, { kind: 'warning' }));
  }
}
