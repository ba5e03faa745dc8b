// Simplify and Smooth. Each works on a draft, and the track that is then built from it has the last word.
import type { Layout, NodeId } from '../../layout/layout.ts';
import { nodeIdsOf } from '../../layout/lookup.ts';
import { samePlan } from '../../track/plan/plan-spans.ts';
import type { Span } from '../../track/span.ts';
import { Track } from '../../track/track.ts';
import { keepPads } from '../changes.ts';
import { Draft } from './draft.ts';
import { hold, holdSpan, joinedSpans } from './holds.ts';
import { simplify } from './simplify.ts';
import { smooth } from './smooth.ts';
import { strayOf } from './stray.ts';

const METHODS = { simplify, smooth };
export type Refinement = keyof typeof METHODS;

/** In units. */
export const TOLERANCES = [0.001, 100] as const;

/** Each holds more of the track round what went wrong. After the last, nothing is changed. */
const ATTEMPTS = 6;

export interface Refined {
  /** The very layout that was given, if nothing is different. */
  readonly layout: Layout;
  /** Of the chosen nodes. */
  readonly nodesBefore: number;
  readonly nodesAfter: number;
  /** The farthest that the centre line, an edge of the floor or the top of a wall has moved, in units. */
  readonly moved: number;
  /** How many of the chosen nodes had to stay as they are for a flag, a shape, a jump, a join, an end or the start. */
  readonly held: number;
}

/** The spans of `joined` that `others` has nothing like. */
function unmatched(joined: ReadonlyMap<Span, string>, others: ReadonlyMap<Span, string>): Span[] {
  const known = new Set(others.values());
  return [...joined].flatMap(([span, facts]) => (known.has(facts) ? [] : [span]));
}

/** Finds the old spans where the built track strays, or where a join has come, gone or changed. */
function* inspect(draft: Draft, built: Track, joined: ReadonlyMap<Span, string>) {
  const oldSpansOf = (span: Span) => draft.replacedBy(span).map((station) => station.span as Span);
  const joinedNow = joinedSpans(built);
  const faults = [...unmatched(joined, joinedNow), ...unmatched(joinedNow, joined).flatMap(oldSpansOf)];
  let moved = 0;
  for (const span of built.spans()) {
    const stretch = draft.replacedBy(span);
    if (samePlan(span, stretch[0].span as Span)) continue;
    const { units, share } = strayOf(span, stretch);
    moved = Math.max(moved, units);
    if (share > 1) for (const old of oldSpansOf(span)) faults.push(old);
    yield;
  }
  return { faults, moved };
}

function withPads(draft: Draft, built: Track): Layout {
  const relaid = built.spans().filter((span) => {
    const stretch = draft.replacedBy(span);
    return stretch.length > 1 || span.sections !== stretch[0].span?.sections;
  });
  const gone = relaid.flatMap((span) => draft.replacedBy(span).slice(1));
  const from = relaid.map((span) => span.from.id);
  return keepPads(
    draft.track.layout,
    built.layout,
    from,
    gone.map(({ old }) => old.id),
  );
}

/** It yields often, so that a page can spread the work over frames or give it up. */
export function* refining(
  refinement: Refinement,
  layout: Layout,
  ids: readonly NodeId[],
  tolerance: number,
): Generator<void, Refined> {
  const [track, chosen] = [new Track(layout), new Set(ids)];
  const joined = joinedSpans(track);
  const countIn = ({ routes }: Layout) => nodeIdsOf(routes).filter((id) => chosen.has(id)).length;
  const nodesBefore = countIn(layout);
  const spared = new Set<Span>();
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    yield;
    const draft = new Draft(track, tolerance);
    hold(draft, chosen, joined.keys());
    for (const span of spared) holdSpan(draft, span);
    const held = [...draft.stations].filter(
      ({ old, stays, fixed }) => chosen.has(old.id) && (refinement === 'simplify' ? stays : fixed),
    ).length;
    yield* METHODS[refinement](draft);
    const built = new Track(draft.layout);
    const { faults, moved } = yield* inspect(draft, built, joined);
    if (faults.length === 0)
      return { layout: withPads(draft, built), nodesBefore, nodesAfter: countIn(built.layout), moved, held };
    for (const fault of faults) {
      for (const way of ['previous', 'next'] as const)
        for (let span: Span | null = fault, left = 1 << attempt; span && left-- > 0; span = span[way])
          spared.add(span);
    }
  }
  return { layout, nodesBefore, nodesAfter: nodesBefore, moved: 0, held: nodesBefore };
}

export function refine(...given: Parameters<typeof refining>): Refined {
  for (const work = refining(...given); ; ) {
    const { done, value } = work.next();
    if (done) return value;
  }
}
