// Replays as files, and the layout that each is shown on.
import { encodeText } from '../../../formats/io/text.ts';
import { layoutIdOf } from '../../../formats/layout-id.ts';
import { markOf } from '../../../formats/marks.ts';
import { readRaceReplay, writeRaceReplay } from '../../../formats/recordings/race-file.ts';
import { readReplay, writeReplay } from '../../../formats/recordings/replay-file.ts';
import { InputError } from '../../../layout/input-error.ts';
import type { Layout } from '../../../layout/layout.ts';
import { isOfRace, showingOf } from '../../../play/programmes.ts';
import type { Recording } from '../../../play/run.ts';
import { Field } from '../../../sim/field/field.ts';
import { RacePlayback } from '../../../sim/field/race-replay.ts';
import { differenceOf, isTrackOf, predatesImports } from '../../../sim/replay/comparison.ts';
import { OF_IMPORTS } from '../../../sim/replay/corrections.ts';
import { Playback } from '../../../sim/replay/replay.ts';
import type { App } from '../../app.ts';
import { notify, report } from '../../widgets/notices.ts';
import type { PlayMode } from '../play-mode.ts';
import { findLayout, openLayout } from './known-layouts.ts';
import { saveRecording } from './save-recording.ts';

/** Of one craft: few enough to fly between two frames. */
const TICKS_AT_A_TIME = 1000;

/** Flies a replay ahead of the one that is shown, to say at once if it will not end as it was recorded. */
async function checkAhead({ whileOpen }: App, mode: PlayMode): Promise<void> {
  const { session } = mode;
  if (!session?.programme.replay) return;
  const { replay } = session.programme;
  const { track } = session.sim;
  const playback = isOfRace(replay) ? new RacePlayback(track, replay) : new Playback(track, replay);
  const flown = playback instanceof Playback ? playback.sim : playback.field;
  const sims = flown instanceof Field ? flown.racers.map(({ sim }) => sim) : [flown];
  while (!playback.done) {
    await new Promise((resolve) => setTimeout(resolve));
    if (mode.session !== session) return;
    for (let ticks = 0; ticks < TICKS_AT_A_TIME; ticks += sims.length) playback.step();
  }
  const difference = differenceOf(replay, sims[0], flown.hash());
  if (!difference) return;
  const { cause, corrections } = difference;
  const details = corrections.map(({ about }) => about);
  const why = cause && ` ${cause}${details.length > 0 ? ':' : '.'}`;
  const options = { kind: 'warning', details, sticky: true, until: whileOpen } as const;
  notify(`This replay does not end as it was recorded.${why}`, options);
}

/** What a replay was flown on. One from the first release knows it only by a hash. */
async function layoutOf(replay: Recording, { session }: App): Promise<Layout> {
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
  const replay = markOf(bytes) === 'race' ? readRaceReplay(bytes) : readReplay(bytes);
  const layout = await layoutOf(replay, app);
  if (layoutIdOf(layout) !== app.session.layoutId && !(await openLayout(app, layout))) return;
  if (await mode.start(showingOf({ ...replay, layout }))) checkAhead(app, mode).catch(report);
}

export async function saveReplay({ session }: App, mode: PlayMode): Promise<void> {
  const replay = mode.replay();
  if (!replay) return;
  const { name } = session.layout;
  const named = (layout: Layout): Layout => ({ ...layout, name, id: session.layoutId });
  const [kind, text] = isOfRace(replay)
    ? ['race', writeRaceReplay({ ...replay, layout: named(replay.layout) })]
    : ['replay', writeReplay({ ...replay, layout: replay.layout && named(replay.layout) })];
  await saveRecording(`${name}.${kind}.json`, encodeText(text));
}
