// Replays and ghosts as files.

import { decodeText, encodeText } from '../../formats/io/text.ts';
import { readGhost, writeGhost } from '../../formats/recordings/ghost-file.ts';
import { readReplay, writeReplay } from '../../formats/recordings/replay-file.ts';
import { aboutFile } from '../../formats/registry.ts';
import { InputError } from '../../layout/input-error.ts';
import { followsTrack } from '../../play/ghost-fit.ts';
import { formatTime } from '../../play/wording.ts';
import { differenceOf, isTrackOf, predatesImports } from '../../sim/replay/comparison.ts';
import { OF_IMPORTS } from '../../sim/replay/corrections.ts';
import { layoutHash } from '../../sim/replay/hash.ts';
import { Playback, type Replay } from '../../sim/replay/replay.ts';
import type { App } from '../app.ts';
import { bytesOf, pickFiles, saveBytes } from '../files/disk.ts';
import { notify, report } from '../widgets/notices.ts';
import type { PlayMode } from './play-mode.ts';

async function save(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
  const file = await saveBytes(name, bytes);
  if (file) notify(`Saved ${file.name}`, { kind: 'success' });
}

/** Few enough to fly between two frames. */
const TICKS_AT_A_TIME = 1000;

/** Flies a replay ahead of the one that is shown, to say at once if it will not end as it was recorded. */
async function checkAhead({ session: { track } }: App, mode: PlayMode, replay: Replay): Promise<void> {
  const { revision } = track;
  const playback = new Playback(track, replay);
  while (!playback.done) {
    await new Promise((resolve) => setTimeout(resolve));
    if (mode.session?.programme.replay !== replay || track.revision !== revision) return;
    for (let tick = 0; tick < TICKS_AT_A_TIME; tick++) playback.step();
  }
  const difference = differenceOf(replay, playback.sim);
  if (!difference) return;
  const { cause, corrections } = difference;
  const details = corrections.map(({ about }) => about);
  const why = cause && ` ${cause}${details.length > 0 ? ':' : '.'}`;
  notify(`This replay does not end as it was recorded.${why}`, { kind: 'warning', details, sticky: true });
}

async function watch(app: App, mode: PlayMode, replay: Replay): Promise<void> {
  await mode.start({ replay });
  const { layout } = app.session;
  const sameTrack = isTrackOf(replay, layout);
  if (replay.layoutHash !== layoutHash(layout)) {
    const imports = `It is older than corrections to ${OF_IMPORTS.about}, which may be why if the layout is from one.`;
    notify('The layout has changed since this replay was recorded, so the flight may go differently.', {
      kind: 'warning',
      details: !sameTrack && predatesImports(replay) ? [imports] : [],
    });
  }
  if (sameTrack) checkAhead(app, mode, replay).catch(report);
}

export async function watchReplay(app: App, mode: PlayMode): Promise<void> {
  const replay = mode.replay();
  if (replay) await watch(app, mode, replay);
}

export async function saveReplay({ session }: App, mode: PlayMode): Promise<void> {
  const replay = mode.replay();
  if (replay) await save(`${session.layout.name}.replay.json`, encodeText(writeReplay(replay)));
}

/** The best lap that is being raced, or that would be. */
async function currentGhost({ session }: App, mode: PlayMode) {
  const bests = await mode.shelf.bests();
  const rival = bests.rival(
    session.track,
    session.layout.play,
    mode.session?.autopilot ? 'autopilot' : 'player',
  );
  if (!rival) throw new InputError('there is no ghost yet for this class and mode: fly a whole lap first');
  return { bests, ghost: rival.ghost };
}

export async function saveGhost(app: App, mode: PlayMode): Promise<void> {
  await save(`${app.session.layout.name}.ghost.json`, writeGhost((await currentGhost(app, mode)).ghost));
}

export async function forgetGhost(app: App, mode: PlayMode): Promise<void> {
  const { bests, ghost } = await currentGhost(app, mode);
  bests.forget(ghost);
  notify(`Forgot the ghost of ${formatTime(ghost.lapTime)}`, {
    action: { label: 'Undo', run: () => bests.recall(ghost) },
  });
}

async function openGhost({ session }: App, mode: PlayMode, file: string, bytes: Uint8Array): Promise<void> {
  const ghost = readGhost(bytes);
  if (!followsTrack(ghost, session.track)) throw new InputError('this ghost was flown on another track');
  (await mode.shelf.bests()).open(ghost, file);
  notify(`The ghost for ${ghost.contest} is now ${formatTime(ghost.lapTime)}`, { kind: 'success' });
}

export function openRecording(app: App, mode: PlayMode, file: File): Promise<void> {
  return aboutFile(file.name, async () => {
    const bytes = await bytesOf(file);
    if (decodeText(bytes).includes('"hoverline-ghost"')) await openGhost(app, mode, file.name, bytes);
    else await watch(app, mode, readReplay(bytes));
  });
}

export async function pickRecording(app: App, mode: PlayMode): Promise<void> {
  const [file] = await pickFiles('Replays and ghosts', ['.json'], false);
  if (file) await openRecording(app, mode, file);
}
