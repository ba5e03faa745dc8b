import { type Format, lossesOf, type WriteResult } from '../../../formats/format.ts';
import { extensionOf, stemOf, writeLayout } from '../../../formats/registry.ts';
import type { Layout } from '../../../layout/layout.ts';
import { hasActiveZones } from '../../../layout/lookup.ts';
import type { App } from '../../app.ts';
import type { DiskFile, ExportedFile } from '../../storage/drafts.ts';
import { holdGate } from '../../widgets/gate.ts';
import { type NoticeOptions, notify, report } from '../../widgets/notices.ts';
import { safeName, saveBytes, writeFile } from '../disk.ts';
import { recordExport, type Subject, suggestedName } from '../save.ts';
import type { Workspace } from '../workspace.ts';
import { saveCompanions } from './companions.ts';
import { confirmExport, offerOfHandOff, showHandOff } from './export-dialog.ts';
import { type Choice, chooseMesh } from './mesh-dialog.ts';

const holdsZones = (name: string) => extensionOf(name) === '.xml';

function tellExported(
  { name, companions = [] }: ExportedFile,
  losses: readonly string[] = [],
  notes: readonly string[] = [],
  action?: NoticeOptions['action'],
): void {
  const loss = losses.length > 0 ? `, leaving out ${losses.join(', ')}` : '';
  const beside = companions.length > 0 ? ` with ${companions.map((each) => each.name).join(' and ')}` : '';
  notify(`Exported ${name}${beside}${loss}`, {
    kind: notes.length > 0 ? 'warning' : 'success',
    details: notes,
    action,
  });
}

/** Zones that were exported and are now gone must go from their file too, or the game would still obey them. */
async function writeAgain({ name, options }: ExportedFile, layout: Layout): Promise<WriteResult> {
  if (!holdsZones(name) || hasActiveZones(layout)) return writeLayout(name, layout, options);
  return (await import('../../../formats/game-xml/zone-xml.ts')).writeNoZones(layout);
}

const isSameFile = ({ handle }: DiskFile, other: DiskFile) =>
  other.handle && handle?.isSameEntry(other.handle).catch(() => false);

/** Null if cancelled. If the file turns out to be that of the `last` export, its companions are not asked for again. */
async function store(
  before: ExportedFile,
  layout: Layout,
  result: WriteResult,
  last: ExportedFile = before,
): Promise<ExportedFile | null> {
  const { options } = before;
  const file = await writeFile(before, result.bytes);
  if (!file || !result.companions) return file && { ...file, options };
  // Its companions are named after it, so a name that was typed into the picker changes what it says.
  if (file.name !== before.name)
    return store({ ...file, options }, layout, await writeLayout(file.name, layout, options), last);
  const known = (await isSameFile(file, last)) ? last.companions : [];
  return { ...file, options, companions: await saveCompanions(file.name, result.companions, known) };
}

async function confirmed(name: string, layout: Layout): Promise<Choice | null> {
  const result = await writeLayout(name, layout);
  return holdsZones(name) || (await confirmExport(name, result)) ? { options: {}, result } : null;
}

/** Each export writes the layout as it was when it was asked for, and is remembered only for that layout. */
export class Exporter {
  private withdrawOffer = () => {};

  constructor(
    private readonly app: App,
    private readonly workspace: Workspace,
  ) {}

  async exportAs(format: Format, subject: Subject): Promise<void> {
    const open = this.app.whileOpen;
    const zonesOnly = holdsZones(format.extension);
    const name = safeName(suggestedName(this.workspace, zonesOnly ? ' zones.xml' : format.extension));
    const choice = await (format.splitWriter ? chooseMesh : confirmed)(name, subject.layout);
    if (!choice) return;
    const { options, result } = choice;
    const file = await store(
      { name, handle: null, options },
      subject.layout,
      result,
      subject.links.exported?.[0],
    );
    if (!file) return;
    await recordExport(this.workspace, subject, result);
    if (zonesOnly) tellExported(file, result.dropped, result.notes);
    else tellExported(file, [], [], offerOfHandOff(file.name, result));
    this.remember([file], open);
  }

  /** Writes the files of the last export again, with no questions. One that fails does not stop the next. */
  async repeat(subject: Subject): Promise<void> {
    const open = this.app.whileOpen;
    const rewrite = async (before: ExportedFile) => {
      const result = await writeAgain(before, subject.layout);
      const file = await store(before, subject.layout, result);
      if (!file) return null;
      await recordExport(this.workspace, subject, result);
      tellExported(file, lossesOf(result), result.notes, offerOfHandOff(file.name, result));
      return file;
    };
    const exported: ExportedFile[] = [];
    for (const before of subject.links.exported ?? [])
      exported.push((await rewrite(before).catch(report)) ?? before);
    this.remember(exported, open);
  }

  /** The list that a TRM of the layout would come with. */
  async listForUnity(subject: Subject): Promise<void> {
    const name = safeName(suggestedName(subject, '.trm'));
    const { handOff } = await writeLayout(name, subject.layout);
    if (handOff) await showHandOff(name, handOff);
    else notify('There is nothing to set in Unity, since no track leads on from the start.');
  }

  async exportShip({ play }: Layout): Promise<void> {
    const { writeShip } = await import('../../../formats/game-xml/ship-xml.ts');
    const file = await saveBytes(`${play.ship.name}.xml`, writeShip(play.ship));
    if (file) tellExported(file);
  }

  private remember(exported: ExportedFile[], open: AbortSignal): void {
    if (open.aborted) return;
    this.workspace.link({ exported });
    this.withdrawOffer();
    const [ctl, zones] = exported;
    if (extensionOf(ctl.name) === '.ctl' && !zones && hasActiveZones(this.workspace.layout))
      this.offerZones(ctl, open);
  }

  /** A second picker needs a second click, so the zones are offered and not simply written. */
  private offerZones(ctl: DiskFile, open: AbortSignal): void {
    this.withdrawOffer = notify(`${ctl.name} has no zones. The Layout Creator imports them from XML.`, {
      kind: 'warning',
      sticky: true,
      until: open,
      action: {
        label: 'Save Zones Beside It…',
        run: () => holdGate(this.saveZones(ctl, open)).catch(report),
      },
    });
  }

  private async saveZones(ctl: DiskFile, open: AbortSignal): Promise<void> {
    const name = `${stemOf(ctl.name)} zones.xml`;
    const { bytes, notes } = await writeLayout(name, this.workspace.layout);
    const file = await saveBytes(name, bytes);
    if (file) tellExported(file, [], notes);
    this.remember(file ? [ctl, file] : [ctl], open);
  }
}
