import type { Bytes } from '../../formats/format.ts';
import { aboutFile, formatOf, PROJECT_FORMAT, readLayout } from '../../formats/registry.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Layout } from '../../layout/layout.ts';
import type { App } from '../app.ts';
import { restore } from '../storage/autosave.ts';
import { type DiskFile, type Draft, type Links, listDrafts } from '../storage/drafts.ts';
import { showDialog } from '../widgets/dialog.ts';
import { el } from '../widgets/dom.ts';
import { passGate } from '../widgets/gate.ts';
import { notify, report } from '../widgets/notices.ts';
import { announce, askForMissingPicture } from './attachments.ts';
import { fingerprintOf } from './disk.ts';
import { showImportOptions } from './import-options.ts';
import { offerToClose } from './offer-to-close.ts';
import { saveAs } from './save.ts';
import type { Workspace } from './workspace.ts';

export async function fetchBytes(url: string): Promise<Bytes> {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) throw new InputError('the file could not be fetched from the server');
  return new Uint8Array(await response.arrayBuffer());
}

export const fetchExample = (name: string) => aboutFile(name, () => fetchBytes(`examples/${name}`));

/** Every way of changing which layout is open. None of them discards unsaved work. */
export class Opener {
  constructor(
    private readonly app: App,
    private readonly workspace: Workspace,
  ) {}

  /** Runs `open`, once the layout that it replaces is safe or has been given up. Returns whether it ran. */
  async leaving(open: () => void): Promise<boolean> {
    const { workspace } = this;
    await passGate('The other layout', () => {
      this.app.session.commit();
      return workspace.autosave.flush();
    });
    const { unsaved, atRisk, layout, autosave } = workspace;
    if (atRisk && !(await this.settleUnsaved())) return false;
    open();
    const draft = autosave.place?.draft;
    if (unsaved && !atRisk && draft) this.offerWayBack({ id: draft, name: layout.name });
    return true;
  }

  /** Says where the unsaved changes to a layout are, unless it is the open one. */
  offerWayBack({ id, name }: Pick<Draft, 'id' | 'name'>): void {
    if (id === this.workspace.autosave.place?.draft) return;
    notify(`Your changes to ${name} are kept under File › Recent Layouts.`, {
      action: { label: 'Go Back', run: () => this.openDraft(id).catch(report) },
    });
  }

  /** The latest version of an autosaved layout. */
  async openDraft(id: string): Promise<void> {
    await this.workspace.autosave.flush();
    const draft = (await listDrafts()).find((each) => each.id === id);
    if (!draft) throw new InputError('that layout is no longer in this browser');
    const restored = await restore(draft);
    await this.leaving(() => this.workspace.resume(restored));
  }

  async openExample(name: string): Promise<void> {
    const bytes = await fetchExample(name);
    await this.openAndKeep((await readLayout(name, bytes)).layout, { fingerprint: fingerprintOf(bytes) });
  }

  /** A file that cannot be read leaves the open layout as it was. Returns whether it was opened. */
  async openLayout(file: DiskFile, bytes: Bytes): Promise<boolean> {
    const { app, workspace } = this;
    const result = await readLayout(file.name, bytes);
    if (!(await this.openAndKeep(result.layout, { file, fingerprint: fingerprintOf(bytes) }))) return false;
    const warnings = result.warnings.filter((line) => line !== result.nearlyCloses?.warning);
    if (warnings.length > 0) announce(`Opened ${file.name}`, warnings);
    if (result.nearlyCloses) offerToClose(app.session, file.name);
    if (formatOf(file.name) !== PROJECT_FORMAT) {
      showImportOptions(app, workspace, { name: file.name, bytes }, result);
    }
    askForMissingPicture(app);
    return true;
  }

  /** A file that is opened again as it was last saved carries on with its earlier versions. */
  private async openAndKeep(layout: Layout, links: Links): Promise<boolean> {
    const isSameFile = ({ unsaved, links: known }: Draft) =>
      !unsaved && known.fingerprint === links.fingerprint && known.file?.name === links.file?.name;
    await this.workspace.autosave.flush();
    const draft = (await listDrafts().catch(() => [])).find(isSameFile);
    const history = await (draft && restore(draft).catch(() => undefined));
    const opened = await this.leaving(() => this.workspace.open(layout, links, history));
    if (opened) this.workspace.store();
    return opened;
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
