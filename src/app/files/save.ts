// Ctrl+S. It never loses anything, or overwrites anything new, without asking.
import { type Bytes, lossesOf, type WriteResult } from '../../formats/format.ts';
import { withLayoutId } from '../../formats/layout-id.ts';
import { extensionOf, formatOf, PROJECT_FORMAT, stemOf, writeLayout } from '../../formats/registry.ts';
import type { DiskFile } from '../storage/drafts.ts';
import { rememberFileId } from '../storage/file-ids.ts';
import { showDialog } from '../widgets/dialog.ts';
import { type Child, el } from '../widgets/dom.ts';
import { notify } from '../widgets/notices.ts';
import { fingerprintOf, mayWrite, saveBytes, writeFile } from './disk.ts';
import { compareWithDisk } from './disk-copy.ts';
import { droppedList, foldedHandOff, offerOfHandOff } from './exports/export-dialog.ts';
import type { Workspace } from './workspace.ts';

/** The open layout as it was when it was to be saved. That is what is written, whatever happens meanwhile. */
export type Subject = Pick<Workspace, 'layout' | 'layoutId' | 'links' | 'autosave'>;

export function subjectOf({ layout, layoutId, links, autosave }: Workspace): Subject {
  return { layout, layoutId, links, autosave };
}

const isProject = (name: string) => extensionOf(name) === PROJECT_FORMAT.extension;

let lastSave: Promise<unknown> = Promise.resolve();

/** Saves take turns, so that an earlier one neither lands last nor passes for another program's. */
function inTurn(workspace: Workspace, run: (subject: Subject) => Promise<boolean>): Promise<boolean> {
  const subject = subjectOf(workspace);
  const saving = lastSave.then(() =>
    run(workspace.autosave === subject.autosave ? { ...subject, links: workspace.links } : subject),
  );
  lastSave = saving.catch(() => {});
  return saving;
}

/** An editor or a download may have put an extension of its own on the name, as in `track.json.txt`. */
function bareName(name: string): string {
  const stem = stemOf(name);
  return !formatOf(name) && formatOf(stem) ? stemOf(stem) : stem;
}

/** The name for a new file: that of the layout's own file, or else the layout's. */
export function suggestedName(
  { links, layout }: Pick<Workspace, 'links' | 'layout'>,
  extension: string,
): string {
  const stem = links.file ? bareName(links.file.name) : layout.name || 'Untitled';
  // A survey or a model is not to be replaced by the spline or mesh that was made from it.
  const isSource = ['.csv', '.obj'].includes(extension) && extensionOf(links.file?.name ?? '') === extension;
  return `${stem}${isSource ? ' export' : ''}${extension}`;
}

/** Notes what the layout's file now holds, unless another layout has been opened meanwhile. */
async function record(
  workspace: Workspace,
  subject: Subject,
  file: DiskFile,
  result: WriteResult,
): Promise<void> {
  const fingerprint = fingerprintOf(result.bytes);
  // After a save with losses the file holds no state of the layout, not even the one that was opened.
  const held = lossesOf(result).length > 0 ? null : subject.layout;
  if (workspace.autosave === subject.autosave) workspace.markSaved(held, { file, fingerprint });
  if (!isProject(file.name)) await rememberFileId(fingerprint, subject.layoutId);
}

/** An export over the layout's own CTL is a save, and not another program's change. */
export async function recordExport(
  workspace: Workspace,
  subject: Subject,
  result: WriteResult,
): Promise<void> {
  const { file } = subject.links;
  if (!file || extensionOf(file.name) !== '.ctl') return;
  const { state } = await compareWithDisk({ file, fingerprint: fingerprintOf(result.bytes) });
  if (state === 'same') await record(workspace, subject, file, result);
}

async function saveWith(
  workspace: Workspace,
  subject: Subject,
  name: string,
  write: (bytes: Bytes) => Promise<DiskFile | null>,
): Promise<boolean> {
  const { layout, layoutId } = subject;
  const result = await writeLayout(name, isProject(name) ? withLayoutId(layout, layoutId) : layout);
  const { bytes, notes } = result;
  const dropped = lossesOf(result);
  const file = await write(bytes);
  if (!file) return false;
  await record(workspace, subject, file, result);
  const loss = dropped.length > 0 ? `, without ${dropped.join(', ')}` : '';
  notify(`Saved ${file.name}${loss}`, {
    kind: loss || notes.length > 0 ? 'warning' : 'success',
    details: notes,
    action: offerOfHandOff(file.name, result),
  });
  return true;
}

function saveAsProject(workspace: Workspace, subject: Subject): Promise<boolean> {
  const name = suggestedName(subject, PROJECT_FORMAT.extension);
  return saveWith(workspace, subject, name, (bytes) => saveBytes(name, bytes));
}

/** As a project, wherever the designer says. False if cancelled. */
export function saveAs(workspace: Workspace): Promise<boolean> {
  return inTurn(workspace, (subject) => saveAsProject(workspace, subject));
}

type Decision = 'overwrite' | 'project' | null;

async function ask(title: string, ...body: Child[]): Promise<Decision> {
  const choice = await showDialog({ title, body, choices: ['Cancel', 'Overwrite', 'Save as Project…'] });
  return choice === 'Overwrite' ? 'overwrite' : choice === 'Save as Project…' ? 'project' : null;
}

async function decide({ layout, links }: Subject, file: DiskFile): Promise<Decision> {
  const result = await writeLayout(file.name, layout);
  const { notes } = result;
  const dropped = lossesOf(result);
  if (!isProject(file.name) && dropped.length + notes.length > 0) {
    const decision = await ask(
      `${file.name} cannot hold all of this layout`,
      ...droppedList(dropped),
      ...notes.map((note) => el('p', {}, note)),
      foldedHandOff(file.name, result),
      el('p', 'quiet', 'A project keeps everything.'),
    );
    if (decision !== 'overwrite') return decision;
  }
  if (!(await mayWrite(file))) return 'project';
  const { state } = await compareWithDisk(links);
  if (state === 'same' || state === 'gone') return 'overwrite';
  return ask(
    `${file.name} has changed on disk`,
    el('p', {}, 'Another tab or program has written it since it was opened here.'),
  );
}

/** A project or a CTL is saved in place. Any other import is only ever read. False if cancelled. */
export function save(workspace: Workspace): Promise<boolean> {
  return inTurn(workspace, async (subject) => {
    const { file } = subject.links;
    if (!file?.handle || !(isProject(file.name) || extensionOf(file.name) === '.ctl'))
      return saveAsProject(workspace, subject);
    const decision = await decide(subject, file);
    if (decision === 'overwrite')
      return saveWith(workspace, subject, file.name, (bytes) => writeFile(file, bytes));
    return decision === 'project' && saveAsProject(workspace, subject);
  });
}
