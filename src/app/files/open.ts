import type { Bytes } from '../../formats/format.ts';
import { aboutFile, kindOf, readLayout } from '../../formats/registry.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Layout } from '../../layout/layout.ts';
import { pastWorkingLimits } from '../../layout/working-limits.ts';
import type { App } from '../app.ts';
import { type Restored, restore } from '../storage/autosave.ts';
import { type DiskFile, type Draft, findDraft, type Links, latestOf, listDrafts } from '../storage/drafts.ts';
import { recallFileId } from '../storage/file-ids.ts';
import { asLeftBy, recallTab, type TabMemory } from '../storage/tab-memory.ts';
import { showDialog } from '../widgets/dialog.ts';
import { el } from '../widgets/dom.ts';
import { passGate } from '../widgets/gate.ts';
import { notify, report } from '../widgets/notices.ts';
import { fingerprintOf } from './disk.ts';
import { followFile } from './disk-copy.ts';
import { readingInSight } from './importing/reading-in-sight.ts';
import { saveAs } from './save.ts';
import type { Workspace } from './workspace.ts';

export async function fetchBytes(url: string): Promise<Bytes> {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) throw new InputError('the file could not be fetched from the server');
  return new Uint8Array(await response.arrayBuffer());
}

export const fetchExample = (name: string) => aboutFile(name, () => fetchBytes(`examples/${name}`));

/** Says what the reader made of an autosave. */
export function warnOf({ layout, warnings, partial }: Restored): void {
  const details = [...warnings, ...pastWorkingLimits(layout)];
  if (details.length === 0) return;
  const message = partial
    ? `${layout.name} was autosaved with more than this release reads. That stays whole under File › Recent Layouts.`
    : `${layout.name} has unusual values.`;
  notify(message, { kind: 'warning', details, sticky: partial });
}

/** Every way of changing which layout is open. None of them discards unsaved work. */
export class Opener {
  private wantedExample: string | null = null;

  constructor(
    private readonly app: App,
    private readonly workspace: Workspace,
  ) {}

  /** Runs `open`, once the layout that it replaces is safe or has been given up. Returns whether it ran. */
  async leaving(open: () => void): Promise<boolean> {
    const { workspace } = this;
    await passGate('The other layout', () => {
      this.app.session.commit();
      return workspace.secure();
    });
    const { unsaved, atRisk, layout, autosave } = workspace;
    if (atRisk && !(await this.settleUnsaved())) return false;
    // The answer was about the layout as it was then.
    if (workspace.layout !== layout) return this.leaving(open);
    const left = recallTab();
    open();
    const draft = autosave.place?.draft;
    if (unsaved && !atRisk && draft) this.offerWayBack({ id: draft, name: layout.name }, left);
    return true;
  }

  /** Says where the unsaved changes to a layout are, unless it is the open one. */
  offerWayBack({ id, name }: Pick<Draft, 'id' | 'name'>, left?: TabMemory | null): void {
    if (id === this.workspace.autosave.place?.draft) return;
    notify(`Your changes to ${name} are kept under File › Recent Layouts.`, {
      action: { label: 'Go Back', run: () => this.openDraft(id, left).catch(report) },
      until: this.app.whileOpen,
    });
  }

  /** The latest version of an autosaved layout, or the one that this tab `left`, or its file if that is newer. */
  async openDraft(id: string, left?: TabMemory | null): Promise<void> {
    const restored = await this.resumeDraft(id, left);
    if (restored) await this.followFile(restored);
  }

  /** Null if its latest version was open already, or the open layout did not give way. */
  async resumeDraft(id: string, left?: TabMemory | null): Promise<Restored | null> {
    const { workspace } = this;
    await workspace.secure();
    const found = await findDraft(id);
    if (!found) throw new InputError('that layout is no longer in this browser');
    const draft = left ? asLeftBy(left, found) : found;
    if (workspace.autosave.place?.version === latestOf(draft).key) return null;
    const restored = await restore(draft);
    return (await this.leaving(() => this.resume(restored))) ? restored : null;
  }

  /** Only at start-up, or within `leaving`. */
  resume(restored: Restored): void {
    this.workspace.resume(restored);
    warnOf(restored);
  }

  /** Sees whether the file of the autosave that has just been resumed still holds it. */
  followFile(restored: Restored): Promise<void> {
    return followFile(this.workspace, (file, bytes, carryOn) =>
      this.openLayout(file, bytes, carryOn ? restored : undefined),
    );
  }

  async openExample(name: string): Promise<void> {
    const { whileOpen } = this.app;
    this.wantedExample = name;
    const bytes = await fetchExample(name);
    const { layout } = await readLayout(name, bytes);
    // What was asked for during a slow fetch wins.
    if (whileOpen.aborted || this.wantedExample !== name) return;
    await this.openAndKeep(layout, { fingerprint: fingerprintOf(bytes) });
  }

  /**
   * A file that cannot be read leaves the open layout as it was. Returns whether it was opened. `before` is the
   * autosave of what the same file used to hold.
   */
  async openLayout(file: DiskFile, bytes: Bytes, before?: Restored): Promise<boolean> {
    const { app, workspace } = this;
    const kind = await kindOf(file.name, bytes);
    const [result, { afterOpening }] = await Promise.all([
      readingInSight(file.name, bytes.length, () => readLayout(file.name, bytes, { byContent: true })),
      import('./importing/after-opening.ts'),
    ]);
    const fingerprint = fingerprintOf(bytes);
    const links = { file, fingerprint, layoutId: await recallFileId(fingerprint) };
    if (!(await this.openAndKeep(result.layout, links, before))) return false;
    afterOpening(app, workspace, { name: file.name, bytes, kind, result });
    return true;
  }

  /** A file that is opened again as it was last saved carries on with its earlier versions, and its edits are offered. */
  async openAndKeep(layout: Layout, links: Links, before?: Restored): Promise<boolean> {
    const isSameFile = ({ links: known }: Draft) =>
      known.fingerprint === links.fingerprint && known.file?.name === links.file?.name;
    await this.workspace.autosave.flush();
    const drafts = (await listDrafts().catch(() => [])).filter(isSameFile);
    const draft = drafts.find(({ unsaved }) => !unsaved);
    const edited = drafts.find(({ id, unsaved }) => unsaved && id !== this.workspace.autosave.place?.draft);
    // A file that another layout has replaced starts a history of its own.
    const continues = !layout.id || layout.id === before?.layoutId;
    const history =
      (await (draft && restore(draft).catch(() => undefined))) ?? (continues ? before : undefined);
    const opened = await this.leaving(() => this.workspace.open(layout, links, history));
    if (!opened) return false;
    this.workspace.store();
    if (edited && links.file) this.offerWayBack(edited);
    return true;
  }

  private async settleUnsaved(): Promise<boolean> {
    const choice = await showDialog({
      title: `Save ${this.workspace.layout.name} first?`,
      body: el('p', {}, 'This browser could not autosave it, so its changes are nowhere else.'),
      choices: ['Cancel', 'Discard Changes', 'Save…'],
    });
    return choice === 'Discard Changes' || (choice === 'Save…' && saveAs(this.workspace));
  }
}
