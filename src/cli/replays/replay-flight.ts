// What flying one craft's replay shares with a race's: the track that it is flown on, and the word on how it ended.
import { aboutFile, extensionOf } from '../../formats/registry.ts';
import { InputError } from '../../layout/input-error.ts';
import { checkFlyable } from '../../sim/race/flyable.ts';
import { type Difference, differenceOf, isTrackOf, predatesImports } from '../../sim/replay/comparison.ts';
import { correctionsOf, OF_IMPORTS } from '../../sim/replay/corrections.ts';
import { layoutHash } from '../../sim/replay/hash.ts';
import type { Replay } from '../../sim/replay/replay.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { Track } from '../../track/track.ts';
import { readWith } from '../files.ts';
import { warn } from '../output.ts';
import { loadPlayable, type PlayOptions } from '../play-options.ts';

export interface ReplayOptions extends PlayOptions {
  readonly replay?: string;
  readonly thisLayout?: boolean;
}

/** The paths of a replay, and of the layout that was named with it. */
export interface ReplayFiles {
  readonly path: string;
  readonly file?: string;
}

export interface Fidelity {
  readonly layoutChanged: boolean;
  readonly sameHash: boolean;
  readonly corrections: readonly string[];
}

type Recording = Omit<Replay, 'start' | 'inputs'>;

/** The files that `OF_IMPORTS` is about. */
const CORRECTED_READERS = /^\.(ctl|trm|nltrack|nlelem|nl2elem|csv)$/;

function explain(file: string, replay: Recording, run: Simulation, sameHash: boolean): Difference | null {
  if (isTrackOf(replay, run.track.layout)) return sameHash ? null : differenceOf(replay, run);
  if (!predatesImports(replay) || !CORRECTED_READERS.test(extensionOf(file))) return null;
  return {
    cause: 'If its file has not, these corrections may be why',
    corrections: [OF_IMPORTS, ...correctionsOf(run, replay.corrections)],
  };
}

/** The track that a replay was flown on, from the file or else from the replay. Only the file will do for an old one. */
function trackFor(replay: Recording, given: Track | undefined, { thisLayout }: ReplayOptions): Track {
  if (given && (thisLayout || !replay.layout || isTrackOf(replay, given.layout))) return given;
  if (!replay.layout) throw new InputError('this replay does not carry its layout: name that file too');
  const track = new Track(replay.layout);
  checkFlyable(track);
  return track;
}

/** `judge` takes the hash that the flight ended on, and one of its craft, and warns of any difference. */
export async function openReplay<Read extends Recording>(
  { path, file }: ReplayFiles,
  read: (bytes: Uint8Array) => Read,
  options: ReplayOptions,
): Promise<{ replay: Read; track: Track; judge(hash: string, run: Simulation): Fidelity }> {
  const given = file === undefined ? undefined : await loadPlayable(file, options);
  const replay = await readWith(path, read);
  const track = await aboutFile(path, () => trackFor(replay, given, options));
  const judge = (hash: string, run: Simulation) => {
    const layoutChanged = replay.layoutHash !== layoutHash((given ?? track).layout);
    const sameHash = hash === replay.hash;
    const { cause = '', corrections = [] } = explain(file ?? path, replay, run, sameHash) ?? {};
    const list = corrections.map(({ about }) => about).join('; ');
    const why = `${cause && `. ${cause}`}${list && `: ${list}`}`;
    const where =
      track === given
        ? ''
        : `, or is another, so it flies the one that it carries; --this-layout flies ${file}`;
    if (layoutChanged) warn(`${path}: the layout has changed since this replay was recorded${where}${why}`);
    else if (!sameHash) warn(`${path}: the run did not end as it was recorded${why}`);
    return { layoutChanged, sameHash, corrections: corrections.map(({ kind }) => kind) };
  };
  return { replay, track, judge };
}

export function hashText(hash: string, fidelity?: Fidelity): string {
  return hash + (fidelity ? `, ${fidelity.sameHash ? '' : 'not '}as recorded` : '');
}
