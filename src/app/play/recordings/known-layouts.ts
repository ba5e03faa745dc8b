// The layouts that this browser can get at, for a ghost or a replay that knows its own only by a hash.
import { encodeText } from '../../../formats/io/text.ts';
import { projectText } from '../../../formats/project/write-project.ts';
import { readLayout } from '../../../formats/registry.ts';
import { beforePadsAndPit, EXAMPLES } from '../../../layout/examples.ts';
import type { Layout } from '../../../layout/layout.ts';
import type { App } from '../../app.ts';
import { fingerprintOf } from '../../files/disk.ts';
import { fetchExample } from '../../files/open.ts';
import { restore } from '../../storage/autosave.ts';
import { type Draft, listDrafts } from '../../storage/drafts.ts';
import { notify } from '../../widgets/notices.ts';

/** A draft's versions, newest first and without their blockouts, but for any that cannot be read. */
export async function pastOf(draft: Draft): Promise<Layout[]> {
  const read = await Promise.allSettled(
    draft.versions.toReversed().map((version) => restore(draft, { ...version, meshKey: undefined })),
  );
  return read.flatMap((result) =>
    result.status === 'fulfilled' ? { ...result.value.layout, id: result.value.layoutId } : [],
  );
}

/** The first example, or else autosaved version, that `matches`. */
export async function findLayout(matches: (layout: Layout) => boolean): Promise<Layout | undefined> {
  for (const { file } of EXAMPLES) {
    const { layout } = await readLayout(file, await fetchExample(file));
    const found = [layout, beforePadsAndPit(layout)].find(matches);
    if (found) return found;
  }
  for (const draft of await listDrafts().catch(() => [])) {
    const layout = (await pastOf(draft)).find(matches);
    if (layout) return layout;
  }
  return undefined;
}

/** Opens a replay's layout, with no file to be saved over. Returns whether the open one gave way. */
export async function openLayout({ features: { files } }: App, layout: Layout): Promise<boolean> {
  const fingerprint = fingerprintOf(encodeText(projectText({ ...layout, blockout: undefined })));
  const opened = (await files?.opener.openAndKeep(layout, { fingerprint })) ?? false;
  if (opened) notify(`Opened ${layout.name}, on which the replay was flown`);
  return opened;
}
