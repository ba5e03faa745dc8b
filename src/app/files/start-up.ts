// What the page opens on: a link, this tab's own work, the file that the server was given, the last autosave, or an example.
import type { Bytes } from '../../formats/format.ts';
import { aboutFile, readLayout } from '../../formats/registry.ts';
import { EMPTY_LAYOUT } from '../../layout/create.ts';
import { FIRST_EXAMPLE } from '../../layout/examples.ts';
import { type Restored, restore } from '../storage/autosave.ts';
import { type Draft, listDrafts } from '../storage/drafts.ts';
import { asLeftBy, recallTab, rememberTab } from '../storage/tab-memory.ts';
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
function chooseDraft(drafts: readonly Draft[], given: GivenFile | undefined): Draft | undefined {
  const tab = recallTab();
  const found = drafts.find(({ id }) => id === tab?.draft);
  const own = tab && found && asLeftBy(tab, found);
  if (own && (!given || tab.given === given.fingerprint || own.links.fingerprint === given.fingerprint))
    return own;
  return given
    ? drafts.find(({ links, unsaved }) => unsaved && links.fingerprint === given.fingerprint)
    : drafts[0];
}

const openGiven = ({ name, bytes }: GivenFile, opener: Opener) =>
  opener.openLayout({ name, handle: null }, bytes).catch(report);

/** The file is fetched again, since it may have changed while the notice was up. */
async function reopenGiven(opener: Opener): Promise<void> {
  const given = await fetchGivenFile();
  if (given) await openGiven(given, opener);
}

async function bringBack(
  workspace: Workspace,
  opener: Opener,
  restored: Restored,
  given?: GivenFile,
): Promise<void> {
  const { name, unsaved, links } = restored.draft;
  opener.resume(restored);
  if (unsaved) {
    const action = given && { label: 'Open the File Instead', run: () => reopenGiven(opener).catch(report) };
    notify(`${name} is back, with its unsaved changes.`, { action, until: workspace.untilSaved });
  }
  if (!given || given.fingerprint !== links.fingerprint) await opener.followFile(restored);
}

async function openExample(workspace: Workspace): Promise<void> {
  const { file } = FIRST_EXAMPLE;
  const bytes = await fetchExample(file);
  const { layout } = await readLayout(file, bytes);
  if (workspace.layout === EMPTY_LAYOUT) workspace.open(layout, { fingerprint: fingerprintOf(bytes) });
}

/** Each source that fails says why, and gives way to the next. */
export async function startUp(
  workspace: Workspace,
  opener: Opener,
  storageFailed: (error: unknown) => void,
  followAddress: (passedOver?: Draft) => Promise<void> | undefined,
): Promise<void> {
  const [drafts, given] = await Promise.all([
    listDrafts().catch(storageFailed),
    fetchGivenFile().catch(report),
  ]);
  const draft = chooseDraft(drafts ?? [], given ?? undefined);
  const restored = await (draft && restore(draft).catch(report));
  workspace.stored.on(() => {
    const {
      autosave: { place },
      unsaved,
      links: { file, fingerprint },
    } = workspace;
    rememberTab(
      place && { ...place, given: given?.fingerprint ?? null, unsaved, fileName: file?.name, fingerprint },
    );
  });
  await followAddress(draft);
  if (workspace.layout !== EMPTY_LAYOUT) return;
  if (restored) await bringBack(workspace, opener, restored, given ?? undefined);
  else if (given && (await openGiven(given, opener))) {
    const earlier = drafts?.find(({ unsaved, links }) => unsaved && links.file?.name === given.name);
    if (earlier) opener.offerWayBack(earlier);
  } else await openExample(workspace);
}
