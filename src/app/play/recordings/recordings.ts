// The commands on replays and ghosts, which load when the first is used.
import { markOf } from '../../../formats/marks.ts';
import { aboutFile } from '../../../formats/registry.ts';
import type { App } from '../../app.ts';
import { bytesOf, pickFiles } from '../../files/disk.ts';
import type { PlayMode } from '../play-mode.ts';
import { openGhost } from './ghosts.ts';
import { openReplay } from './replays.ts';

export { chooseGhost } from './ghost-list.ts';
export { forgetRival, saveBest } from './ghosts.ts';
export { saveReplay } from './replays.ts';

export function openRecording(app: App, mode: PlayMode, file: File): Promise<void> {
  return aboutFile(file.name, async () => {
    const bytes = await bytesOf(file);
    if (markOf(bytes) === 'ghost') await openGhost(app, mode, file.name, bytes);
    else await openReplay(app, mode, bytes);
  });
}

export async function pickRecording(app: App, mode: PlayMode): Promise<void> {
  const [file] = await pickFiles('Replays and ghosts', ['.json'], false);
  if (file) await openRecording(app, mode, file);
}
