import { clamp } from '../../math/scalar.ts';
import type { Draft } from './draft.ts';
import { rounded } from './sample.ts';
import type { SpanError } from './span-error.ts';

const HANDLE_STEPS = 3;
const HANDLE_STIFFNESS = 8;
const SHORTEST_HANDLE = 0.5;
const LONGEST_HANDLE = 1.6;
/** An error below this is not worth a tangent distance other than the one that the node has. */
const GOOD_ENOUGH = 0.2;
/** An error above this is not one that handles could mend. */
const HOPELESS = 40;

/** A span, with those on each side, which share its nodes' roll rates and tangent distances. */
interface Neighbourhood {
  readonly error: number;
  readonly before: SpanError | null;
  readonly span: SpanError;
  readonly after: SpanError | null;
}

function measureAround(draft: Draft, index: number): Neighbourhood {
  const [before, after] = [index - 1, index + 1].map((beside) => {
    const [at] = draft.range(beside, beside);
    return at < draft.spanCount ? draft.measure(at) : null;
  });
  const span = draft.measure(index);
  return { error: Math.max(span.error, before?.error ?? 0, after?.error ?? 0), before, span, after };
}

/** One Gauss–Newton step for the span's two tangent distances, drawn to 1 where they make little difference. */
function handleStep({ before, span, after }: Neighbourhood, handles: number[], tolerance: number): number[] {
  const damping = HANDLE_STIFFNESS * tolerance * tolerance;
  const start = span.startStart + (before?.endEnd ?? 0) + damping;
  const end = span.endEnd + (after?.startStart ?? 0) + damping;
  const startPull = span.startPull + (before?.endPull ?? 0) + damping * (1 - handles[0]);
  const endPull = span.endPull + (after?.startPull ?? 0) + damping * (1 - handles[1]);
  const determinant = start * end - span.startEnd * span.startEnd;
  return [
    (startPull * end - endPull * span.startEnd) / determinant,
    (endPull * start - startPull * span.startEnd) / determinant,
  ];
}

/** Gives span `index` the shape interpolation and handles that suit it best, and returns the error left. */
function tune(draft: Draft, index: number): number {
  const ends = draft.range(index, index + 1).map((at) => draft.nodes[at]);
  ends[0].interpolation = 'smoothStep';
  if (ends[0].shape !== ends[1].shape) {
    const eased = draft.measure(index).error;
    ends[0].interpolation = 'linear';
    if (draft.measure(index).error >= eased) ends[0].interpolation = 'smoothStep';
  }
  let best = measureAround(draft, index);
  for (let step = 0; step < HANDLE_STEPS && best.error > GOOD_ENOUGH && best.error < HOPELESS; step++) {
    const before = ends.map((node) => node.tangentDistance);
    const changes = handleStep(best, before, draft.target.tolerance.distance);
    if (changes.every((change) => Math.abs(change) < 0.002)) break;
    for (const [end, node] of ends.entries()) {
      node.tangentDistance = rounded(
        clamp(before[end] + changes[end], SHORTEST_HANDLE, LONGEST_HANDLE),
        1000,
      );
    }
    const tried = measureAround(draft, index);
    if (tried.error >= best.error) {
      for (const [end, node] of ends.entries()) node.tangentDistance = before[end];
      break;
    }
    best = tried;
  }
  return best.error;
}

/** Drops node `index`, which is not an end, if the error stays within `limit`. Otherwise notes its cost. */
export function dropNode(draft: Draft, index: number, limit: number): boolean {
  const pick = draft.picks[index];
  draft.remove(index);
  const ends = draft.range(index - 1, index).map((at) => draft.nodes[at]);
  const saved = ends.map(({ tangentDistance, interpolation }) => ({ tangentDistance, interpolation }));
  draft.aim(index - 3, index + 2);
  pick.cost = tune(draft, index - 1);
  if (pick.cost <= limit) {
    for (const near of draft.range(index - 2, index + 1)) draft.picks[near].cost = 0;
    return true;
  }
  for (const [end, node] of ends.entries()) Object.assign(node, saved[end]);
  draft.insert(index, pick);
  return false;
}
