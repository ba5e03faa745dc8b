// What the page opens on: this tab's own work, the file that the server was given, the last autosave, or an example.
import type { Bytes } from '../../formats/format.ts';
import { aboutFile, readLayout } from '../../formats/registry.ts';
import { EMPTY_LAYOUT } from '../../layout/create.ts';
import { EXAMPLES } from '../../layout/examples.ts';
import { type Restored, restore } from '../storage/autosave.ts';
import { type Draft, listDrafts } from '../storage/drafts.ts';
import { recallTab, rememberTab } from '../storage/tab-memory.ts';
import { notify, report } from '../widgets/notices.ts';
import { fingerprintOf } from './disk.ts';
import { fetchBytes, fetchExample, type Opener } from './open.ts';
import type { Workspace } from './workspace.ts';

/** The name of the server's meta tag, and the address of the file. */
const GIVEN_FILE = 'given-file';

interface GivenFile {
  readonly name: string;
  readonly bytes: Bytes;
  readonly fingerprint: string;
}

async function fetchGivenFile(): Promise<GivenFile | undefined> {
  const meta = document.querySelector<HTMLMetaElement>(`meta[name="${GIVEN_FILE}"]`);
  if (!meta) return undefined;
  const name = decodeURIComponent(meta.content);
  const bytes = await aboutFile(name, () => fetchBytes(GIVEN_FILE));
  return { name, bytes, fingerprint: fingerprintOf(bytes) };
}

/** A given file that has changed since is opened afresh. */
async function chooseDraft(
  drafts: readonly Draft[],
  given: GivenFile | undefined,
): Promise<Restored | undefined> {
  const tab = recallTab();
  const own = drafts.find(({ id }) => id === tab?.draft);
  if (own && (!given || tab?.given === given.fingerprint || own.links.fingerprint === given.fingerprint)) {
    return restore(
      own,
      own.versions.find(({ key }) => key === tab?.version),
    );
  }
  const draft = given
    ? drafts.find(({ links, unsaved }) => unsaved && links.fingerprint === given.fingerprint)
    : drafts[0];
  return draft && restore(draft);
}

const openGiven = ({ name, bytes }: GivenFile, opener: Opener) =>
  opener.openLayout({ name, handle: null }, bytes).catch(report);

function announceRestored({ draft }: Restored, given: GivenFile | undefined, opener: Opener): void {
  if (!draft.unsaved) return;
  const original = given && {
    label: 'Open the File Instead',
    run: () => openGiven(given, opener),
  };
  notify(`${draft.name} is back, with its unsaved changes.`, { action: original });
}

async function openExample(workspace: Workspace): Promise<void> {
  const [{ file }] = EXAMPLES;
  const { layout } = await readLayout(file, await fetchExample(file));
  if (workspace.layout === EMPTY_LAYOUT) workspace.open(layout);
}

/** Each source that fails says why, and gives way to the next. */
export async function startUp(
  workspace: Workspace,
  opener: Opener,
  storageFailed: (error: unknown) => void,
): Promise<void> {
  const [drafts, given] = await Promise.all([
    listDrafts().catch(storageFailed),
    fetchGivenFile().catch(report),
  ]);
  const restored = await chooseDraft(drafts ?? [], given ?? undefined).catch(report);
  workspace.stored.on(() => {
    const { place } = workspace.autosave;
    rememberTab(place && { ...place, given: given?.fingerprint ?? null });
  });
  if (workspace.layout !== EMPTY_LAYOUT) return;
  if (restored) {
    workspace.resume(restored);
    announceRestored(restored, given ?? undefined, opener);
  } else if (given && (await openGiven(given, opener))) {
    const earlier = drafts?.find(({ unsaved, links }) => unsaved && links.file?.name === given.name);
    if (earlier) opener.offerWayBack(earlier);
  } else await openExample(workspace);
}
