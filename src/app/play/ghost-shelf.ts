import { createStore, get, update } from 'idb-keyval';
import type { Session } from '../../editor/session.ts';
import { STORE_MIGRATIONS } from '../../formats/migrations.ts';
import { BestLaps } from '../../play/best-laps.ts';
import type { Ghost } from '../../sim/replay/ghost.ts';
import { notify } from '../widgets/notices.ts';

const inStore = createStore('hoverline-ghosts', 'by-layout-name');
const MIGRATIONS = STORE_MIGRATIONS.ghosts;

/** Keeps the open layout's ghosts in IndexedDB, under its name. */
export class GhostShelf {
  private loading: Promise<BestLaps> | null = null;
  private warned = false;

  constructor(private readonly session: Session) {
    session.changed.on(({ cause, before }) => {
      if (cause === 'replace') this.loading = null;
      else if (before.name !== session.layout.name) this.loading?.then(({ ghosts }) => this.store(ghosts));
    });
  }

  bests(): Promise<BestLaps> {
    this.loading ??= this.load();
    return this.loading;
  }

  private async load(): Promise<BestLaps> {
    const read = async () => MIGRATIONS.unpack<Ghost[]>(await get(this.session.layout.name, inStore));
    return new BestLaps(await read().catch(() => []), (ghosts) => this.store(ghosts));
  }

  private async store(ghosts: readonly Ghost[]): Promise<void> {
    try {
      const replace = (stored: unknown) =>
        MIGRATIONS.isFromLater(stored) ? stored : MIGRATIONS.pack(ghosts);
      await update(this.session.layout.name, replace, inStore);
    } catch {
      if (!this.warned)
        notify('This browser cannot store the ghost. Play › Save Ghost… keeps it in a file.', {
          kind: 'warning',
        });
      this.warned = true;
    }
  }
}
