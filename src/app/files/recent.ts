// The layouts that this browser has autosaved, each with its earlier versions.
import { counted } from '../../formats/io/text.ts';
import type { App } from '../app.ts';
import { restore } from '../storage/autosave.ts';
import { type Draft, deleteDraft, latestOf, listDrafts } from '../storage/drafts.ts';
import type { Version } from '../storage/versions.ts';
import { showDialog } from '../widgets/dialog.ts';
import { el } from '../widgets/dom.ts';
import { iconButton } from '../widgets/icons.ts';
import { notify, report } from '../widgets/notices.ts';
import type { Opener } from './open.ts';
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
    await this.workspace.autosave.flush();
    const drafts = await listDrafts().catch(() => null);
    const nothing = drafts ? 'Layouts that you open or edit are kept here.' : 'This browser forbids storage.';
    this.list.replaceChildren(
      ...(drafts?.length ? drafts.map((draft) => this.entry(draft)) : [el('p', 'empty', nothing)]),
    );
    await showDialog({ title: 'Recent Layouts', body: this.list, className: 'recent' });
  }

  private isOpen({ id }: Draft): boolean {
    return this.workspace.autosave.place?.draft === id;
  }

  private row(action: () => Promise<void>, ...content: (Node | string | false)[]): HTMLElement {
    const onclick = () => {
      this.list.closest('dialog')?.close();
      action().catch(report);
    };
    return el('button', { className: 'list-row', onclick }, ...content);
  }

  private entry(draft: Draft): HTMLElement {
    const { name, unsaved, links, versions } = draft;
    const open = this.isOpen(draft);
    const earlier = versions.slice(0, -1).reverse();
    const summary = el(
      'span',
      'recent-name',
      el('b', {}, name, open && el('i', 'open', 'open'), unsaved && el('i', 'unsaved', 'unsaved')),
      el('small', 'quiet', describe(latestOf(draft)), links.file && ` · ${links.file.name}`),
    );
    const entry: HTMLElement = el(
      'div',
      'recent-entry',
      this.row(async () => (open ? undefined : this.opener.openDraft(draft.id)), summary),
      !open && iconButton('trash', `Delete ${name}`, () => this.forget(draft, entry).catch(report)),
      earlier.length > 0 &&
        el(
          'details',
          { open },
          el('summary', 'quiet', counted(earlier.length, 'earlier version')),
          ...earlier.map((version) => this.row(() => this.goBack(draft, version), describe(version))),
        ),
    );
    return entry;
  }

  /** An earlier version arrives as an edit of the latest, so that it can be undone and nothing is replaced. */
  private async goBack(draft: Draft, version: Version): Promise<void> {
    const { layout } = await restore(draft, version);
    if (!this.isOpen(draft)) await this.opener.openDraft(draft.id);
    if (!this.isOpen(draft)) return;
    this.workspace.autosave.keepLatest();
    this.app.session.substitute('Restore earlier version', layout);
    notify(`This is ${draft.name} as of ${TIME.format(version.time)}. Undo returns to the latest.`);
  }

  private async forget({ id, name, unsaved }: Draft, entry: HTMLElement): Promise<void> {
    const body = el('p', {}, 'It has changes that are in no file, and they cannot be brought back.');
    if (
      unsaved &&
      (await showDialog({ title: `Delete ${name}?`, body, choices: ['Delete', 'Keep'] })) !== 'Delete'
    )
      return;
    await deleteDraft(id);
    entry.remove();
  }
}
