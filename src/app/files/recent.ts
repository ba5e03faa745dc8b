// The layouts that this browser has autosaved, each with its earlier versions.
import { counted } from '../../formats/io/text.ts';
import type { App } from '../app.ts';
import { restore } from '../storage/autosave.ts';
import { type Draft, deleteDraft, latestOf, listDrafts } from '../storage/drafts.ts';
import { draftsOpenElsewhere } from '../storage/open-drafts.ts';
import type { Version } from '../storage/versions.ts';
import { showDialog } from '../widgets/dialog.ts';
import { el } from '../widgets/dom.ts';
import { iconButton } from '../widgets/icons.ts';
import { notify, report } from '../widgets/notices.ts';
import { type Opener, warnOf } from './open.ts';
import type { Workspace } from './workspace.ts';

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
const describe = ({ time, nodes }: Version) => `${TIME.format(time)} · ${counted(nodes, 'node')}`;

export class RecentLayouts {
  private readonly list = el('div', 'recent-list');

  constructor(
    private readonly app: App,
    private readonly workspace: Workspace,
    private readonly opener: Opener,
  ) {}

  async show(): Promise<void> {
    await this.fill();
    // Other tabs are used while this one is out of sight or out of focus.
    const refill = () => this.fill();
    addEventListener('focus', refill);
    await showDialog({ title: 'Recent Layouts', body: this.list, className: 'recent' });
    removeEventListener('focus', refill);
  }

  private async fill(): Promise<void> {
    await this.workspace.secure();
    const entries = await Promise.all([listDrafts(), draftsOpenElsewhere()]).then(
      ([drafts, elsewhere]) => drafts.map((draft) => this.entry(draft, elsewhere.has(draft.id))),
      () => null,
    );
    const nothing = entries
      ? 'Layouts that you open or edit are kept here.'
      : 'This browser forbids storage.';
    this.list.replaceChildren(...(entries?.length ? entries : [el('p', 'empty', nothing)]));
  }

  private isOpen({ id }: Draft): boolean {
    return this.workspace.autosave.place?.draft === id;
  }

  private row(action: () => Promise<unknown>, ...content: (Node | string | false)[]): HTMLElement {
    const onclick = () => {
      this.list.closest('dialog')?.close();
      action().catch(report);
    };
    return el('button', { className: 'list-row', onclick }, ...content);
  }

  private entry(draft: Draft, elsewhere: boolean): HTMLElement {
    const { name, unsaved, copy, links, versions } = draft;
    const open = this.isOpen(draft);
    const earlier = versions.slice(0, -1).reverse();
    const summary = el(
      'span',
      'recent-name',
      el(
        'b',
        {},
        name,
        open && el('i', 'open', 'open'),
        elsewhere && el('i', 'elsewhere', 'open in another tab'),
        copy && el('i', 'copy', 'copy'),
        unsaved && el('i', 'unsaved', 'unsaved'),
      ),
      el('small', 'quiet', describe(latestOf(draft)), links.file && ` · ${links.file.name}`),
    );
    return el(
      'div',
      'recent-entry',
      this.row(() => this.opener.openDraft(draft.id), summary),
      !open && !elsewhere && iconButton('trash', `Delete ${name}`, () => this.forget(draft).catch(report)),
      earlier.length > 0 &&
        el(
          'details',
          { open },
          el('summary', 'quiet', counted(earlier.length, 'earlier version')),
          ...earlier.map((version) => this.row(() => this.goBack(draft, version), describe(version))),
        ),
    );
  }

  /** An earlier version arrives as an edit of the latest, so that it can be undone and nothing is replaced. */
  private async goBack(draft: Draft, version: Version): Promise<void> {
    const restored = await restore(draft, version);
    if (!this.isOpen(draft) && !(await this.opener.resumeDraft(draft.id))) return;
    this.workspace.autosave.keepLatest();
    this.app.session.substitute('Restore earlier version', restored.layout);
    warnOf(restored);
    notify(`This is ${draft.name} as of ${TIME.format(version.time)}. Undo returns to the latest.`, {
      until: this.app.whileOpen,
    });
  }

  private async forget(draft: Draft): Promise<void> {
    const { name, unsaved, versions } = draft;
    if (unsaved || versions.length > 1) {
      const loss = unsaved ? 'changes' : 'earlier versions';
      const body = el('p', {}, `It has ${loss} that are in no file, and they cannot be brought back.`);
      if ((await showDialog({ title: `Delete ${name}?`, body, choices: ['Delete', 'Keep'] })) !== 'Delete')
        return;
    }
    if (!(await deleteDraft(draft))) {
      notify(`${name} was not deleted: another tab has opened or changed it since.`, { kind: 'warning' });
    }
    await this.fill();
  }
}
