import type { TrackNode } from '../../layout/layout.ts';
import { Span } from '../span.ts';
import { RUN_SPANS, runFrames, runSections, writeCurves } from './curves.ts';
import { FRAME, writeRight } from './node-frames.ts';
import { FROM_BOTH_ENDS, PLAN } from './plan.ts';
import { reachBetween } from './reach.ts';
import type { RouteChain } from './route-chain.ts';
import { slidesWhenReversed } from './slide.ts';
import { isSteep, planSteepRoll } from './span-roll.ts';

/** A Bézier lies within the box round its four control points. */
function writeBounds({ plan, at, from, to }: Span): void {
  const reach = reachBetween(from, to);
  for (let i = 0; i < 3; i++) {
    const start = plan[at + PLAN.START + i];
    const end = plan[at + PLAN.END + i];
    const early = start + plan[at + PLAN.START_HANDLE + i];
    const late = end - plan[at + PLAN.END_HANDLE + i];
    plan[at + PLAN.BOUNDS + i] = Math.min(start, end, early, late) - reach;
    plan[at + PLAN.BOUNDS + 3 + i] = Math.max(start, end, early, late) + reach;
  }
}

/** Completes the frames of the run's nodes, and pins each span's ends to them. */
function writeEndFrames(
  chain: RouteChain,
  first: number,
  count: number,
  plan: Float64Array,
  start: number,
): void {
  const frames = runFrames;
  for (let i = 0; i <= count; i++)
    writeRight(frames, i * FRAME.SIZE, (chain.nodeAt(first + i) as TrackNode).tilt);
  for (let at = start, frame = 0; frame < count * FRAME.SIZE; at += PLAN.SIZE, frame += FRAME.SIZE) {
    // A forward and its right lie together, in a frame and in a plan.
    for (let i = 0; i < 6; i++) {
      plan[at + PLAN.START_FORWARD + i] = frames[frame + i];
      plan[at + PLAN.END_FORWARD + i] = frames[frame + FRAME.SIZE + i];
    }
  }
}

/** `place` is the span's in the run. */
function planSteep(span: Span, chain: RouteChain, place: number): void {
  const { plan, at } = span;
  const [a, b] = [place, place + 1].map((node) => runFrames.subarray(node * FRAME.SIZE));
  span.undecided = planSteepRoll(plan, at, a, b, chain, span.index);
  if (slidesWhenReversed(plan, at, reachBetween(span.from, span.to)))
    plan[at + PLAN.REFINEMENTS] = FROM_BOTH_ENDS;
}

/** Plans the chain's spans from `first` up to, but not including, `end`. */
export function planSpans(chain: RouteChain, first: number, end: number, sectionLength: number): Span[] {
  const spans: Span[] = [];
  if (end <= first) return spans;
  const plan = new Float64Array((end - first) * PLAN.SIZE);
  let from = chain.nodeAt(first) as TrackNode;
  for (let index = first, at = 0; index < end; ) {
    const count = Math.min(RUN_SPANS, end - index);
    writeCurves(chain, index, count, sectionLength, plan, at);
    writeEndFrames(chain, index, count, plan, at);
    for (let place = 0; place < count; place++, index++, at += PLAN.SIZE) {
      const to = chain.nodeAt(index + 1) as TrackNode;
      const span = new Span(chain.route.id, from, to, plan, at, runSections[place]);
      span.index = index;
      if (isSteep(span)) planSteep(span, chain, place);
      writeBounds(span);
      spans.push(span);
      from = to;
    }
  }
  return spans;
}

export const planSpan = (chain: RouteChain, index: number, sectionLength: number): Span =>
  planSpans(chain, index, index + 1, sectionLength)[0];

export function samePlan(a: Span, b: Span): boolean {
  if (a.from !== b.from || a.to !== b.to || a.sections !== b.sections || a.undecided !== b.undecided)
    return false;
  for (let i = 0; i < PLAN.SIZE; i++) if (a.plan[a.at + i] !== b.plan[b.at + i]) return false;
  return true;
}
