// Replays as files, and the layout that each is shown on.
import { encodeText } from '../../../formats/io/text.ts';
import { layoutIdOf } from '../../../formats/layout-id.ts';
import { readReplay, writeReplay } from '../../../formats/recordings/replay-file.ts';
import { InputError } from '../../../layout/input-error.ts';
import type { Layout } from '../../../layout/layout.ts';
import { isOfRace } from '../../../play/programmes.ts';
import { differenceOf, isTrackOf, predatesImports } from '../../../sim/replay/comparison.ts';
import { OF_IMPORTS } from '../../../sim/replay/corrections.ts';
import { Playback, type Replay } from '../../../sim/replay/replay.ts';
import type { App } from '../../app.ts';
import { notify, report } from '../../widgets/notices.ts';
import type { PlayMode } from '../play-mode.ts';
import { findLayout, openLayout } from './known-layouts.ts';
import { saveRecording } from './save-recording.ts';

/** Few enough to fly between two frames. */
const TICKS_AT_A_TIME = 1000;

/** Flies a replay ahead of the one that is shown, to say at once if it will not end as it was recorded. */
async function checkAhead({ whileOpen }: App, mode: PlayMode): Promise<void> {
  const { trial: session } = mode;
  if (!session?.programme.replay) return;
  const { replay } = session.programme;
  const playback = new Playback(session.sim.track, replay);
  while (!playback.done) {
    await new Promise((resolve) => setTimeout(resolve));
    if (mode.session !== session) return;
    for (let tick = 0; tick < TICKS_AT_A_TIME; tick++) playback.step();
  }
  const difference = differenceOf(replay, playback.sim);
  if (!difference) return;
  const { cause, corrections } = difference;
  const details = corrections.map(({ about }) => about);
  const why = cause && ` ${cause}${details.length > 0 ? ':' : '.'}`;
  const options = { kind: 'warning', details, sticky: true, until: whileOpen } as const;
  notify(`This replay does not end as it was recorded.${why}`, options);
}

/** What a replay was flown on. One from the first release knows it only by a hash. */
async function layoutOf(replay: Replay, { session }: App): Promise<Layout> {
  if (isTrackOf(replay, session.layout)) return { ...session.layout, id: session.layoutId };
  const layout = replay.layout ?? (await findLayout((known) => isTrackOf(replay, known)));
  if (layout) return layout;
  const imports = ` It is older than corrections to ${OF_IMPORTS.about}, which may be why if its layout is from one.`;
  throw new InputError(
    `this replay was flown on another layout, or the layout has changed since, and it does not carry its own. Open that one first.${predatesImports(replay) ? imports : ''}`,
  );
}

/** Opens the replay's layout, unless that is the open one, as it is or as it once was. */
export async function openReplay(app: App, mode: PlayMode, bytes: Uint8Array): Promise<void> {
  const replay = readReplay(bytes);
  const layout = await layoutOf(replay, app);
  if (layoutIdOf(layout) !== app.session.layoutId && !(await openLayout(app, layout))) return;
  if (await mode.start({ replay: { ...replay, layout } })) checkAhead(app, mode).catch(report);
}

export async function saveReplay({ session }: App, mode: PlayMode): Promise<void> {
  const replay = mode.replay();
  if (!replay || isOfRace(replay)) return;
  const { name } = session.layout;
  const layout = replay.layout && { ...replay.layout, name, id: session.layoutId };
  await saveRecording(`${name}.replay.json`, encodeText(writeReplay({ ...replay, layout })));
}
