// Turns dense samples into few nodes: split until the fit is better than it need be, then drop the nodes
// that are missed least. Splitting alone stalls at sharp corners, and dropping alone is slow.
import { vec3d } from 'wgpu-matrix';
import { NODE_FLAGS, type TrackNode } from '../../layout/layout.ts';
import { checkCount } from '../../layout/limits.ts';
import { clamp } from '../../math/scalar.ts';
import { Draft, pickSample } from './draft.ts';
import { dropNode } from './drop-node.ts';
import type { Sample, Tolerance } from './sample.ts';
import type { Target } from './span-error.ts';

/** Rising shares of the tolerance, so that cheap nodes go first. Splitting stops at the lowest. */
const ERROR_LIMITS = [0.3, 0.55, 0.8, 0.96];
/** Fewer nodes than this have no sound automatic tangents round a closed route. */
const SMALLEST_CIRCUIT = 3;
/** Dropping a node moves all after it, so a long route is thinned in batches of this many. */
const BATCH = 2_000;
/** The nodes at each end of a batch whose spans depend on the next batch. */
const BATCH_MARGIN = 3;

function distancesAlong(samples: readonly Sample[]): Float64Array {
  const distances = new Float64Array(samples.length + 1);
  for (const [index, { position }] of samples.entries()) {
    const next = samples[(index + 1) % samples.length];
    distances[index + 1] = distances[index] + vec3d.distance(position, next.position);
  }
  return distances;
}

function isRequired(samples: readonly Sample[], index: number, closed: boolean): boolean {
  if (index === 0 || (!closed && index === samples.length - 1)) return true;
  const [before, { flags, node }] = [samples[index - 1].flags, samples[index]];
  if (node === 'required' || flags?.jump || flags?.teleporter) return true;
  return flags !== before && NODE_FLAGS.some((flag) => flags?.[flag] !== before?.[flag]);
}

function firstDraft(target: Target, closed: boolean): Draft {
  const { samples } = target;
  const third = Math.floor(samples.length / SMALLEST_CIRCUIT);
  const seeds = [...samples.keys()].filter(
    (index) =>
      samples[index].node ||
      isRequired(samples, index, closed) ||
      (closed && (index === third || index === 2 * third)),
  );
  checkCount('nodes', seeds.length);
  const picks = seeds.map((index) => pickSample(target, index));
  return new Draft(target, picks, closed);
}

/** Splits every span whose error is above `limit`, until none is. The nodes come back aimed. */
function split(start: Draft, limit: number): Draft {
  for (let draft = start; ; ) {
    draft.aim();
    const picks = draft.picks.flatMap((pick, index) => {
      if (index >= draft.spanCount) return [pick];
      const [first, last] = [pick.sample, draft.endOf(index)];
      const rough = draft.measure(index);
      const { error, worst } = rough.error > limit ? rough : draft.measure(index, Infinity);
      if (error <= limit) return [pick];
      // Staying in the middle half keeps the number of rounds logarithmic.
      const margin = Math.max(1, (last - first) >> 2);
      return [pick, pickSample(draft.target, clamp(worst, first + margin, last - margin))];
    });
    if (picks.length === draft.picks.length) return draft;
    checkCount('nodes', picks.length);
    draft = new Draft(draft.target, picks, draft.closed);
  }
}

function dropWithin(draft: Draft, limit: number, mayDrop: (sample: number) => boolean): void {
  const fewest = draft.closed ? SMALLEST_CIRCUIT : 2;
  for (let count = Infinity; draft.picks.length < count; ) {
    count = draft.picks.length;
    // After a drop the next node is passed over, so that spans grow evenly and not one sample at a time.
    for (let index = 1; index < draft.picks.length && draft.picks.length > fewest; index++) {
      const { cost, sample } = draft.picks[index];
      if (cost <= limit && mayDrop(sample)) dropNode(draft, index, limit);
    }
  }
}

function thin(draft: Draft, mayDrop: (sample: number) => boolean): Draft {
  const { samples } = draft.target;
  for (const limit of ERROR_LIMITS)
    dropWithin(draft, limit, (sample) => !samples[sample].node && mayDrop(sample));
  for (const limit of ERROR_LIMITS) dropWithin(draft, limit, mayDrop);
  return draft;
}

function thinInBatches(draft: Draft): Draft {
  const { target, picks, closed } = draft;
  const optional = (sample: number) => !isRequired(target.samples, sample, closed);
  if (picks.length <= BATCH) return thin(draft, optional);
  const batches = Array.from({ length: Math.ceil(picks.length / BATCH) }, (_, index) => {
    const batch = picks.slice(index * BATCH, (index + 1) * BATCH);
    const inner = new Set(batch.slice(BATCH_MARGIN, -BATCH_MARGIN).map(({ sample }) => sample));
    return thin(new Draft(target, batch, false), (sample) => inner.has(sample) && optional(sample)).picks;
  });
  return new Draft(target, batches.flat(), closed);
}

const targetOf = (samples: readonly Sample[], tolerance: Tolerance): Target => ({
  samples,
  distances: distancesAlong(samples),
  tolerance,
});

function fitted(target: Target, closed: boolean): Draft {
  const thinned = thinInBatches(split(firstDraft(target, closed), ERROR_LIMITS[0]));
  // Thinning looks at only some of the samples.
  return split(thinned, 1);
}

/** Whether the route lies too far from any of `filled`, whichever way it faces there. */
function straysFrom({ target, picks, closed }: Draft, filled: readonly Sample[]): boolean {
  const indices = new Map(filled.map(({ position }, index) => [position, index]));
  const moved = picks.map((pick) => ({
    ...pick,
    sample: indices.get(target.samples[pick.sample].position) as number,
  }));
  const draft = new Draft(targetOf(filled, { ...target.tolerance, degrees: Infinity }), moved, closed);
  return draft.range(0, draft.spanCount - 1).some((index) => draft.measure(index, Infinity).error > 1);
}

/**
 * Nodes, each on a sample, whose route passes every sample within the tolerance. There must be two samples,
 * or three if the route is closed, and then the first is not repeated at the end.
 *
 * `filled` has the very same positions, and more along the straights that `samples` gives only by their ends.
 * It is fitted only if the route would bow there, since replays hang on a file giving the nodes it always has.
 */
export function fitRoute(
  samples: readonly Sample[],
  closed: boolean,
  tolerance: Tolerance,
  filled = samples,
): TrackNode[] {
  const draft = fitted(targetOf(samples, tolerance), closed);
  const bows = filled.length > samples.length && straysFrom(draft, filled);
  return (bows ? fitted(targetOf(filled, tolerance), closed) : draft).nodes;
}
