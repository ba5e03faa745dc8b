// The files that an export refers to by name. A page cannot write beside a file, so each has a picker of its own.
import type { Companion } from '../../../formats/format.ts';
import type { DiskFile } from '../../storage/drafts.ts';
import { holdGate } from '../../widgets/gate.ts';
import { notify, report } from '../../widgets/notices.ts';
import { mayWrite, writeFile } from '../disk.ts';

/** A file that is known keeps all that it holds. Null if cancelled. */
async function saveCompanion(companion: Companion, known?: DiskFile): Promise<DiskFile | null> {
  const existing = known && (await mayWrite(known)) && (await known.handle?.getFile().catch(() => null));
  if (!existing) return writeFile({ name: companion.name, handle: null }, companion.bytes);
  const bytes = companion.addedTo(new Uint8Array(await existing.arrayBuffer()));
  return bytes ? writeFile(known, bytes) : known;
}

/**
 * Adds each to the one of its name that is `known`, or else asks where. Returns those that were saved. If one is
 * cancelled or refused, as a picker that no click led to may be, a notice offers the rest.
 */
export async function saveCompanions(
  owner: string,
  companions: readonly Companion[],
  known: readonly DiskFile[] = [],
): Promise<DiskFile[]> {
  const saved: DiskFile[] = [];
  for (const companion of companions) {
    const { name } = companion;
    const file = await saveCompanion(
      companion,
      known.find((each) => each.name === name),
    ).catch(report);
    if (file?.name !== name) break;
    saved.push(file);
  }
  const left = companions.slice(saved.length);
  if (left.length > 0) {
    const names = left.map(({ name }) => name).join(' and ');
    notify(`${owner} needs ${names} in its folder, named just so.`, {
      kind: 'warning',
      sticky: true,
      action: { label: 'Save Beside It…', run: () => holdGate(saveCompanions(owner, left, known)) },
    });
  }
  return saved;
}
