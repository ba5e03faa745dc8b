// What the player does with ghosts: chooses, opens, saves and forgets them.
import { readGhost, writeGhost } from '../../../formats/recordings/ghost-file.ts';
import { InputError } from '../../../layout/input-error.ts';
import type { BestLaps, Rival } from '../../../play/best-laps.ts';
import { belongsOn } from '../../../play/ghost-fit.ts';
import { type KeptGhost, settingsLabel, settingsOf } from '../../../play/kept-ghosts.ts';
import { formatTime, ownerOf } from '../../../play/wording.ts';
import type { Ghost } from '../../../sim/replay/ghost.ts';
import { layoutHash } from '../../../sim/replay/hash.ts';
import type { App } from '../../app.ts';
import { notify } from '../../widgets/notices.ts';
import type { PlayMode } from '../play-mode.ts';
import { findLayout } from './known-layouts.ts';
import { saveRecording } from './save-recording.ts';

function required(rival: Rival | null | undefined): Rival {
  if (!rival) throw new InputError('there is no ghost yet for this class and mode: fly a whole lap first');
  return rival;
}

export function saveGhost({ session }: App, ghost: KeptGhost): Promise<void> {
  const { name } = session.layout;
  return saveRecording(
    `${name}.ghost.json`,
    writeGhost({ layoutName: name, layoutId: session.layoutId, ...ghost }),
  );
}

/** One's own best, though another ghost may be raced. */
export async function saveBest(app: App, mode: PlayMode): Promise<void> {
  const bests = await mode.shelf.bests();
  await saveGhost(app, required(bests.rivals(...mode.entry).next().value).ghost);
}

export function forgetGhost({ whileOpen }: App, bests: BestLaps, rival: Rival): void {
  const { ghost } = rival;
  const run = () => bests.recall(ghost) || notify('A faster lap has taken its place since.');
  bests.forget(ghost);
  notify(`Forgot the ghost of ${formatTime(ghost.lapTime)}`, {
    details: [ownerOf(rival)],
    action: { label: 'Undo', run },
    until: whileOpen,
  });
}

export async function forgetRival(app: App, mode: PlayMode): Promise<void> {
  const bests = await mode.shelf.bests();
  forgetGhost(app, bests, required(bests.rival(...mode.entry)));
}

async function refusalOf({ layout, layoutName }: Ghost, openName: string): Promise<InputError> {
  const name = layoutName ?? (await findLayout((known) => layoutHash(known) === layout))?.name;
  return new InputError(
    `this ghost was flown on another track${name ? `, ${name},` : ''} and not on ${openName}`,
  );
}

export async function openGhost(app: App, mode: PlayMode, file: string, bytes: Uint8Array): Promise<void> {
  const { session, whileOpen } = app;
  const ghost = readGhost(bytes);
  if (!belongsOn(ghost, session.track, session.layoutId)) throw await refusalOf(ghost, session.layout.name);
  (await mode.shelf.bests()).open(ghost, file);
  const settings = settingsOf(ghost);
  notify(
    `The ghost for ${settings} is now ${file}, at ${formatTime(ghost.lapTime)}. Your own laps are kept.`,
    {
      kind: 'success',
      details:
        settings === settingsLabel(session.layout.play) ? [] : ['To race it, choose that class and mode.'],
      action: { label: 'Choose Ghost…', run: () => app.commands.run('play.choose-ghost') },
      until: whileOpen,
    },
  );
}
