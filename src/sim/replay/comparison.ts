// Whether a replay flew as it was recorded, and if not, what may be why.
import type { Layout } from '../../layout/layout.ts';
import type { Simulation } from '../simulation.ts';
import { CORRECTION_KINDS, type Correction, correctionsOf, OF_IMPORTS } from './corrections.ts';
import { layoutHash } from './hash.ts';
import type { Replay } from './replay.ts';

export interface Difference {
  /** A sentence with no end, which leads up to the corrections if there are any. Empty if no cause is known. */
  readonly cause: string;
  readonly corrections: readonly Correction[];
}

/** A replay brings its own zones, so only the rest of the layout can change its run. */
export function isTrackOf(replay: Pick<Replay, 'layoutHash' | 'conditions'>, layout: Layout): boolean {
  const { zones = [], jumpZones = [] } = replay.conditions.at(-1) ?? {};
  return replay.layoutHash === layoutHash({ ...layout, zones, jumpZones });
}

/** Whether it is older than the corrections to the readers, which give another layout for the same file. */
export const predatesImports = ({ corrections }: Pick<Replay, 'corrections'>): boolean =>
  !corrections?.includes(OF_IMPORTS.kind);

/** For a replay flown to its end on its own track. Null if it ended on its hash. A race gives its field's `hash`. */
export function differenceOf(
  replay: Pick<Replay, 'hash' | 'corrections'>,
  run: Simulation,
  hash = run.hash(),
): Difference | null {
  if (hash === replay.hash) return null;
  const corrections = correctionsOf(run, replay.corrections);
  if (corrections.length > 0)
    return { cause: 'It is older than these corrections, which may be why', corrections };
  const fromLater = replay.corrections?.some((kind) => !CORRECTION_KINDS.includes(kind));
  return {
    cause: fromLater ? 'A later Hoverline recorded it, with corrections that this one lacks' : '',
    corrections,
  };
}
