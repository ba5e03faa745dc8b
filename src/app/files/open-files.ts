// Files that were dropped or picked together.
import type { FileWithHandle } from 'browser-fs-access';
import { aboutFile, extensionOf, extensionsWith } from '../../formats/registry.ts';
import type { App } from '../app.ts';
import { report } from '../widgets/notices.ts';
import {
  addPicture,
  addXml,
  announce,
  loadRules,
  PICTURE_EXTENSIONS,
  RULE_EXTENSIONS,
} from './attachments.ts';
import { bytesOf } from './disk.ts';
import type { Opener } from './open.ts';

export const OPENABLE = [...extensionsWith('reader'), '.xml', ...PICTURE_EXTENSIONS, ...RULE_EXTENSIONS];

/** A browser numbers a second download of the same name before its last extension. */
const RECORDING = /\.(replay|ghost)\b[^.]*\.json$/i;

/** A layout is opened first, so that whatever came with it applies to it. */
export async function openFiles(app: App, opener: Opener, files: readonly FileWithHandle[]): Promise<void> {
  const [xml, pictures, rules] = [['.xml'], PICTURE_EXTENSIONS, RULE_EXTENSIONS].map((extensions) =>
    files.filter(({ name }) => extensions.includes(extensionOf(name))),
  );
  const recordings = files.filter(({ name }) => RECORDING.test(name));
  const [layout, ...others] = files.filter(
    (file) => ![xml, pictures, rules, recordings].flat().includes(file),
  );
  if (layout) {
    const file = { name: layout.name, handle: layout.handle ?? null, modified: layout.lastModified };
    if (!(await opener.openLayout(file, await aboutFile(file.name, () => bytesOf(layout))))) return;
  }
  if (others.length > 0)
    announce(
      'One layout opens at a time',
      others.map(({ name }) => `${name} was not opened`),
    );
  for (const file of xml) await addXml(app, file).catch(report);
  for (const file of pictures) await addPicture(app, file).catch(report);
  await loadRules(app, rules).catch(report);
  for (const file of recordings) await app.features.play?.openRecording(file);
}
