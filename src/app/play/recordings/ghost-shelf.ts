import { Signal } from '../../../editor/signal.ts';
import { BestLaps } from '../../../play/best-laps.ts';
import { inheritedGhosts } from '../../../play/inheritance.ts';
import type { GhostChange } from '../../../play/kept-ghosts.ts';
import type { App } from '../../app.ts';
import { listDrafts } from '../../storage/drafts.ts';
import { askToPersist } from '../../storage/persistence.ts';
import { notify } from '../../widgets/notices.ts';
import { loadGhosts, loadInheritance, storeChange, storeInherited } from './ghost-store.ts';
import { pastOf } from './known-layouts.ts';

interface News {
  readonly layoutId: string;
  readonly change: GhostChange;
}

/** Each layout's ghosts, under its id, as they are stored and as other tabs change them. */
export class GhostShelf {
  /** Some layout's ghosts have changed, in this tab or another. */
  readonly changed = new Signal();
  private readonly loaded = new Map<string, Promise<BestLaps>>();
  private readonly tabs = new BroadcastChannel('hoverline-laps');
  private writing: Promise<unknown> = Promise.resolve();
  private warned = false;

  constructor(private readonly app: App) {
    this.tabs.onmessage = async ({ data }: MessageEvent<News>) => {
      (await this.loaded.get(data.layoutId))?.merge(data.change);
      this.changed.emit();
    };
  }

  /** Of the layout that is open now. They stay that layout's, whatever is opened later. */
  bests(): Promise<BestLaps> {
    const { layoutId } = this.app.session;
    const bests = this.loaded.get(layoutId) ?? this.load(layoutId);
    this.loaded.set(layoutId, bests);
    return bests;
  }

  /** Resolves when every write so far has ended, well or badly. */
  async flush(): Promise<void> {
    await this.writing;
  }

  private async load(layoutId: string): Promise<BestLaps> {
    // Where storage is forbidden there is nothing to read, and the first write says so.
    await this.inherit(layoutId).catch(() => {});
    return new BestLaps(await loadGhosts(layoutId).catch(() => []), (kept, dropped) => {
      this.writing = Promise.all([this.writing, this.store({ layoutId, change: { kept, dropped } })]);
      this.changed.emit();
    });
  }

  private async inherit(layoutId: string): Promise<void> {
    const { layout } = this.app.session;
    const autosave = this.app.features.files?.workspace.autosave;
    const byName = await loadInheritance(layoutId);
    if (byName.size === 0) return;
    await autosave?.flush();
    const drafts = await listDrafts();
    const own = drafts.find(({ id }) => id === autosave?.place?.draft);
    const past = [layout, ...(own ? await pastOf(own) : [])];
    const loadOthers = () => Promise.all(drafts.filter((draft) => draft !== own).map(pastOf));
    await storeInherited(layoutId, await inheritedGhosts(byName, past, loadOthers));
  }

  private async store(news: News): Promise<void> {
    try {
      await storeChange(news.layoutId, news.change);
      this.tabs.postMessage(news);
      askToPersist();
    } catch {
      if (!this.warned)
        notify('This browser cannot store the ghost. Play › Save Ghost… keeps it in a file.', {
          kind: 'warning',
        });
      this.warned = true;
    }
  }
}
