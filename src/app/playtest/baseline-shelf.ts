import { encodeText } from '../../formats/io/text.ts';
import { projectText } from '../../formats/project/write-project.ts';
import type { Layout } from '../../layout/layout.ts';
import type { Workspace } from '../files/workspace.ts';
import { type BaselineOwner, loadBaseline, storeBaseline } from '../storage/baselines.ts';
import { withMesh, withoutMesh } from '../storage/mesh-apart.ts';
import { notify } from '../widgets/notices.ts';
import type { LivePlaytest } from './live.ts';

/** Its blockout stays, since the crowd that it is compared by sees less for it. */
const storedForm = (baseline: Layout) => ({
  text: projectText(withoutMesh({ ...baseline, reference: null })),
  mesh: baseline.blockout?.mesh,
});

/** Keeps the pinned baseline in the browser under its layout's id, and pins it again when that is next opened. */
export class BaselineShelf {
  /** Settles when storage has been read, or holds what was last pinned. */
  done: Promise<void> = Promise.resolve();
  /** Counts pins and openings, either of which outdates a baseline that is still being read. */
  private changes = 0;

  constructor(
    private readonly live: LivePlaytest,
    private readonly workspace: Workspace,
  ) {
    workspace.opened.on(() => this.load());
  }

  pin(baseline: Layout | null): void {
    this.changes++;
    this.live.pin(baseline);
    const { owner, workspace } = this;
    // A layout that has not been edited may have no draft, and would not come back.
    if (!owner.draft) workspace.store();
    this.queue(
      () => storeBaseline(owner, baseline && storedForm(baseline)),
      'This browser cannot store the baseline, so it lasts only until the page is closed.',
    );
  }

  private get owner(): BaselineOwner {
    const { layoutId, autosave } = this.workspace;
    return { layoutId, draft: autosave.place?.draft };
  }

  private load(): void {
    const { owner } = this;
    const change = ++this.changes;
    const read = async () => {
      // Storage that cannot be used is the autosave's to report.
      const stored = await loadBaseline(owner).catch(() => undefined);
      if (!stored) return;
      const { readProject } = await import('../../formats/project/read-project.ts');
      if (change === this.changes)
        this.live.pin(withMesh(readProject(encodeText(stored.text)).layout, stored.mesh));
    };
    this.queue(read, 'The pinned baseline could not be brought back.');
  }

  private queue(work: () => Promise<void>, warning: string): void {
    this.done = this.done.then(work).catch(() => void notify(warning, { kind: 'warning' }));
  }
}
