// Ctrl+S. It never loses anything, or overwrites anything new, without asking.
import type { Bytes } from '../../formats/format.ts';
import { extensionOf, PROJECT_FORMAT, stemOf, writeLayout } from '../../formats/registry.ts';
import type { DiskFile } from '../storage/drafts.ts';
import { showDialog } from '../widgets/dialog.ts';
import { el } from '../widgets/dom.ts';
import { notify } from '../widgets/notices.ts';
import { fingerprintOf, mayWrite, modifiedTime, saveBytes, writeFile } from './disk.ts';
import { droppedList } from './export-dialog.ts';
import type { Workspace } from './workspace.ts';

/** The name for a new file: that of the layout's own file, or else the layout's. */
export function suggestedName({ links, layout }: Workspace, extension: string): string {
  return (links.file ? stemOf(links.file.name) : layout.name || 'Untitled') + extension;
}

/** Runs `write`, and records the result unless another layout has been opened meanwhile. */
async function saveWith(
  workspace: Workspace,
  name: string,
  write: (bytes: Bytes) => Promise<DiskFile | null>,
): Promise<boolean> {
  const { layout, autosave } = workspace;
  const { bytes, dropped, notes } = await writeLayout(name, layout);
  const file = await write(bytes);
  if (!file) return false;
  const links = { file, fingerprint: fingerprintOf(bytes) };
  if (workspace.autosave === autosave) {
    if (dropped.length > 0) workspace.link(links);
    else workspace.markSaved(layout, links);
  }
  const loss = dropped.length > 0 ? `, without ${dropped.join(', ')}` : '';
  notify(`Saved ${file.name}${loss}`, {
    kind: loss || notes.length > 0 ? 'warning' : 'success',
    details: notes,
  });
  return true;
}

/** As a project, wherever the designer says. False if cancelled. */
export function saveAs(workspace: Workspace): Promise<boolean> {
  const name = suggestedName(workspace, PROJECT_FORMAT.extension);
  return saveWith(workspace, name, (bytes) => saveBytes(name, bytes));
}

type Decision = 'overwrite' | 'project' | null;

async function ask(title: string, ...body: Node[]): Promise<Decision> {
  const choice = await showDialog({ title, body, choices: ['Cancel', 'Overwrite', 'Save as Project…'] });
  return choice === 'Overwrite' ? 'overwrite' : choice === 'Save as Project…' ? 'project' : null;
}

async function decide({ layout }: Workspace, file: DiskFile): Promise<Decision> {
  const { dropped, notes } = await writeLayout(file.name, layout);
  if (extensionOf(file.name) !== PROJECT_FORMAT.extension && dropped.length + notes.length > 0) {
    const decision = await ask(
      `${file.name} cannot hold all of this layout`,
      ...droppedList(dropped),
      ...notes.map((note) => el('p', {}, note)),
      el('p', 'quiet', 'A project keeps everything.'),
    );
    if (decision !== 'overwrite') return decision;
  }
  if (!(await mayWrite(file))) return 'project';
  const modified = await modifiedTime(file.handle);
  if (modified === undefined || modified === file.modified) return 'overwrite';
  return ask(
    `${file.name} has changed on disk`,
    el('p', {}, 'Another tab or program has written it since it was opened here.'),
  );
}

/** A project or a CTL is saved in place. Any other import is only ever read. False if cancelled. */
export async function save(workspace: Workspace): Promise<boolean> {
  const { file } = workspace.links;
  if (!file?.handle || ![PROJECT_FORMAT.extension, '.ctl'].includes(extensionOf(file.name)))
    return saveAs(workspace);
  const decision = await decide(workspace, file);
  if (decision === 'overwrite') return saveWith(workspace, file.name, (bytes) => writeFile(file, bytes));
  return decision === 'project' && saveAs(workspace);
}
