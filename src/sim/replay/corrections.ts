// Wrong results that have been corrected since replays were first recorded. Each may change how an older replay flies.
import { modulo } from '../../math/scalar.ts';
import { PLAN } from '../../track/plan/plan.ts';
import type { Span } from '../../track/span.ts';
import type { Simulation } from '../simulation.ts';

export interface Correction {
  /** As replays store it, so it never changes. */
  readonly kind: string;
  readonly about: string;
}

interface RunCorrection extends Correction {
  /** False only if it cannot have changed the run, which has been flown to its end. */
  mayChange(run: Simulation): boolean;
}

/** A half turn of tilt, or half a section, to well within what rounding could decide. */
const isHalf = (turns: number) => Math.abs(modulo(turns, 1) - 0.5) < 1e-3;

/** Its roll is not measured from the level, or one of its nodes may have no heading. */
function mayRollAnew({ plan, at, isGap, length, from, to, next }: Span): boolean {
  const steep = [PLAN.START_FORWARD, PLAN.END_FORWARD].some((value) => Math.abs(plan[at + value + 1]) > 0.89);
  if (isGap) return steep || (from.teleporter && (next === null || next.isGap));
  return steep || plan[at + PLAN.AXIS + 1] !== 1 || length < 1e-3 || isHalf((to.tilt - from.tilt) / 360);
}

const hasBranches = ({ track }: Simulation) => track.layout.routes.length > 1;

/** A correction that can change a run adds a row. */
const OF_RUNS: readonly RunCorrection[] = [
  {
    kind: 'shape',
    about: 'the shape of track through the vertical, or through half a turn of roll',
    mayChange: ({ track }) => track.spans().some(mayRollAnew),
  },
  {
    kind: 'sections',
    about: "a span's count of sections",
    mayChange: ({ track }) => track.spans().some(({ length }) => isHalf(length / track.layout.sectionLength)),
  },
  {
    kind: 'welds',
    about: 'where routes are welded, when two places are equally near',
    mayChange: (run) => hasBranches(run) || run.track.crossings.length > 0,
  },
  { kind: 'walls', about: 'unseen walls, as in hairpins, folds and narrowings', mayChange: () => true },
  {
    kind: 'laps',
    about: 'lap counting on branches, and after a cut or a respawn',
    mayChange: (run) => hasBranches(run) || run.tally.airTime > 0 || run.tally.respawns > 0,
  },
  {
    kind: 'finish',
    about: 'the finish of an open track that ends on other floor',
    mayChange: ({ track }) => !track.lap.closed,
  },
];

/** This one changes the layout itself, though its file is the same. */
export const OF_IMPORTS: Correction = { kind: 'imports', about: 'how CTL, TRM and NoLimits files are read' };

/** What a replay that is recorded now has. */
export const CORRECTION_KINDS: readonly string[] = [...OF_RUNS, OF_IMPORTS].map(({ kind }) => kind);

/** The corrections that a replay did not have, and that may have changed its run. */
export function correctionsOf(run: Simulation, had: readonly string[] = []): Correction[] {
  return OF_RUNS.filter(({ kind, mayChange }) => !had.includes(kind) && mayChange(run));
}
