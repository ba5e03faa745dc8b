import type { Format } from '../../formats/format.ts';
import { stemOf, writeLayout } from '../../formats/registry.ts';
import type { Layout } from '../../layout/layout.ts';
import type { DiskFile } from '../storage/drafts.ts';
import { notify, report } from '../widgets/notices.ts';
import { saveBytes, writeFile } from './disk.ts';
import { confirmExport } from './export-dialog.ts';
import { suggestedName } from './save.ts';
import type { Workspace } from './workspace.ts';

export const hasActiveZones = ({ zones }: Layout) => zones.some(({ muted }) => !muted);

/** A second picker needs a second click, so the zones are offered and not simply written. */
function offerZones(workspace: Workspace, ctl: DiskFile): void {
  const { layout, autosave } = workspace;
  const saveZones = async () => {
    const name = `${stemOf(ctl.name)} zones.xml`;
    const file = await saveBytes(name, (await writeLayout(name, layout)).bytes);
    if (!file) return;
    if (workspace.autosave === autosave) workspace.link({ exported: [ctl, file] });
    notify(`Exported ${file.name}`, { kind: 'success' });
  };
  notify(`${ctl.name} has no zones. The Layout Creator imports them from XML.`, {
    kind: 'warning',
    sticky: true,
    action: { label: 'Save Zones Beside It…', run: () => saveZones().catch(report) },
  });
}

export async function exportAs(workspace: Workspace, format: Format): Promise<void> {
  const { layout } = workspace;
  const zonesOnly = format.extension === '.xml';
  const name = suggestedName(workspace, zonesOnly ? ' zones.xml' : format.extension);
  const result = await writeLayout(name, layout);
  if (!zonesOnly && !(await confirmExport(name, result))) return;
  const file = await saveBytes(name, result.bytes);
  if (!file) return;
  workspace.link({ exported: [file] });
  notify(`Exported ${file.name}${zonesOnly ? `, leaving out ${result.dropped.join(' and ')}` : ''}`, {
    kind: 'success',
  });
  if (format.extension === '.ctl' && hasActiveZones(layout)) offerZones(workspace, file);
}

/** Writes the files of the last export again, with no questions. */
export async function repeatExport(workspace: Workspace): Promise<void> {
  const { layout, links } = workspace;
  const exported: DiskFile[] = [];
  for (const before of links.exported ?? []) {
    const { bytes, dropped, notes } = await writeLayout(before.name, layout);
    const file = await writeFile(before, bytes);
    exported.push(file ?? before);
    const loss = dropped.length > 0 ? `, leaving out ${dropped.join(', ')}` : '';
    if (file) notify(`Exported ${file.name}${loss}`, { kind: 'success', details: notes });
  }
  workspace.link({ exported });
}

export async function exportShip({ play }: Layout): Promise<void> {
  const { writeShip } = await import('../../formats/game-xml/ship-xml.ts');
  const file = await saveBytes(`${play.ship.name}.xml`, writeShip(play.ship));
  if (file) notify(`Exported ${file.name}`, { kind: 'success' });
}
