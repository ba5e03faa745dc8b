import type { RouteId, TrackNode } from '../../layout/layout.ts';
import type { Span } from '../span.ts';
import { planSpans, samePlan } from './plan-spans.ts';
import { hasHeading, type RouteChain } from './route-chain.ts';
import type { Approach } from './vertical.ts';

/** A node's frame reads two nodes each way, so a span depends on this many nodes before and after its start. */
export const BEHIND = 2;
export const AHEAD = 3;

export interface SpanChanges {
  readonly removed: Span[];
  readonly added: Span[];
}

/** One route's spans, replanned only as far as each edit reaches. */
export class RouteSpans {
  spans: Span[] = [];
  chain: RouteChain;
  /** The spans with a half twist that could go either way, which nodes far from them may settle. */
  private readonly undecided = new Set<Span>();

  constructor(chain: RouteChain, sectionLength: number, changes: SpanChanges) {
    this.chain = chain;
    this.replace(0, 0, chain.spanCount, sectionLength, changes);
  }

  update(chain: RouteChain, sectionLength: number, changes: SpanChanges): void {
    const old = this.chain;
    this.chain = chain;
    if (old.route.nodes.length !== chain.route.nodes.length || old.spanCount !== chain.spanCount) {
      this.resize(old.route.nodes, sectionLength, changes);
    } else if (old.route.nodes !== chain.route.nodes) {
      this.replanEdited(old.route.nodes, sectionLength, changes);
    }
    // The ends also read nodes round the closure or on linked routes, which the comparisons above miss.
    if (!sameSurroundings(old, chain)) {
      const count = this.spans.length;
      this.replan(0, this.pastVertical(Math.min(count, BEHIND)), sectionLength, changes);
      this.replan(this.beforeVertical(count - AHEAD), count, sectionLength, changes);
    }
    for (const span of [...this.undecided]) {
      if (this.spans[span.index] === span) this.replan(span.index, span.index + 1, sectionLength, changes);
      if (this.spans[span.index] !== span) this.undecided.delete(span);
    }
  }

  private lacksHeading(index: number): boolean {
    return !hasHeading(this.chain.nodeAt(index) as TrackNode, this.chain.nodeAt(index + 1) as TrackNode);
  }

  /** All of a vertical borrows its heading from its ends, so an edit that reaches a part of it reaches the rest. */
  private pastVertical(end: number): number {
    let past = end;
    while (past > 0 && past < this.chain.spanCount && this.lacksHeading(past - 1)) past++;
    return past;
  }

  private beforeVertical(first: number): number {
    let before = Math.max(0, first);
    while (before > 0 && before < this.chain.spanCount && this.lacksHeading(before)) before--;
    return before;
  }

  /** Nodes were added or removed: everything between the unchanged head and tail is new. */
  private resize(before: readonly TrackNode[], sectionLength: number, changes: SpanChanges): void {
    const { nodes } = this.chain.route;
    const shorter = Math.min(before.length, nodes.length);
    let head = 0;
    while (head < shorter && before[head] === nodes[head]) head++;
    let tail = 0;
    while (head + tail < shorter && before[before.length - 1 - tail] === nodes[nodes.length - 1 - tail])
      tail++;
    const [oldCount, count] = [this.spans.length, this.chain.spanCount];
    const first = this.beforeVertical(head - AHEAD);
    // Spans are kept from the end only while they stay aligned with their nodes.
    const aligned = oldCount - before.length === count - nodes.length;
    const kept = aligned ? Math.max(0, tail - BEHIND - (nodes.length - count)) : 0;
    const end = this.pastVertical(count - kept);
    this.replace(first, oldCount - (count - end), end, sectionLength, changes);
  }

  private replanEdited(before: readonly TrackNode[], sectionLength: number, changes: SpanChanges): void {
    const { nodes } = this.chain.route;
    let [first, end] = [0, 0];
    for (let index = 0; index < nodes.length; index++) {
      if (nodes[index] === before[index]) continue;
      if (index - AHEAD > end) {
        this.replan(first, end, sectionLength, changes);
        first = this.beforeVertical(index - AHEAD);
      }
      end = this.pastVertical(Math.min(this.spans.length, Math.max(end, index + BEHIND + 1)));
    }
    this.replan(first, end, sectionLength, changes);
  }

  /** Keeps each span whose plan comes out the same, so that it is not uploaded again. */
  private replan(first: number, end: number, sectionLength: number, changes: SpanChanges): void {
    for (const span of planSpans(this.chain, first, end, sectionLength)) {
      const old = this.spans[span.index];
      if (samePlan(old, span)) continue;
      this.spans[span.index] = span;
      changes.removed.push(old);
      this.add(span, changes);
    }
  }

  private add(span: Span, changes: SpanChanges): void {
    changes.added.push(span);
    if (span.undecided) this.undecided.add(span);
  }

  private replace(
    first: number,
    oldEnd: number,
    end: number,
    sectionLength: number,
    changes: SpanChanges,
  ): void {
    const old = new Map(this.spans.slice(first, oldEnd).map((span) => [span.from, span]));
    const planned = planSpans(this.chain, first, end, sectionLength);
    for (let i = 0; i < planned.length; i++) {
      const same = old.size > 0 ? old.get(planned[i].from) : undefined;
      if (same && samePlan(same, planned[i])) {
        planned[i] = same;
        old.delete(same.from);
      } else this.add(planned[i], changes);
    }
    for (const span of old.values()) changes.removed.push(span);
    this.spans = this.spans.slice(0, first).concat(planned, this.spans.slice(oldEnd));
    for (let index = first; index < this.spans.length; index++) this.spans[index].index = index;
  }
}

const sameApproach = (a?: Approach | null, b?: Approach | null): boolean =>
  a?.near === b?.near && a?.far === b?.far && a?.teleported === b?.teleported;

/** Whether the nodes that a route's end spans read from beyond its ends are the same in both chains. */
function sameSurroundings(a: RouteChain, b: RouteChain): boolean {
  for (let step = 1; step <= AHEAD; step++) {
    if (a.nodeAt(-step) !== b.nodeAt(-step)) return false;
    if (a.nodeAt(a.route.nodes.length - 1 + step) !== b.nodeAt(b.route.nodes.length - 1 + step)) return false;
    // A link's last frame is the target's, which may take its tangent from a third route.
    if (a.after?.nodeAt(-step) !== b.after?.nodeAt(-step)) return false;
  }
  return (
    sameApproach(a.approach(0, -1), b.approach(0, -1)) &&
    sameApproach(a.after?.approach(0, -1), b.after?.approach(0, -1)) &&
    sameApproach(a.after?.approach(0, 1), b.after?.approach(0, 1))
  );
}

/** Sets `next` and `previous` round the new spans and at every route's ends. Returns old spans that changed. */
export function linkSpans(routes: ReadonlyMap<RouteId, RouteSpans>, added: readonly Span[]): Span[] {
  const relinked: Span[] = [];
  const spansOf = (chain: RouteChain | null) =>
    chain ? (routes.get(chain.route.id) as RouteSpans).spans : [];
  const link = (span: Span, previous: Span | null, next: Span | null) => {
    // Only a span that is in the index is old.
    if (span.leaf >= 0 && (span.previous !== previous || span.next !== next)) relinked.push(span);
    span.previous = previous;
    span.next = next;
  };
  let spans: readonly Span[] = [];
  for (const span of added) {
    if (spans[span.index] !== span) spans = (routes.get(span.route) as RouteSpans).spans;
    const previous = span.index > 0 ? spans[span.index - 1] : null;
    const next = span.index + 1 < spans.length ? spans[span.index + 1] : null;
    link(span, previous, next);
    if (previous) link(previous, previous.previous, span);
    if (next) link(next, span, next.next);
  }
  for (const { spans, chain } of routes.values()) {
    if (spans.length === 0) continue;
    const [first, last] = [spans[0], spans[spans.length - 1]];
    link(first, spansOf(chain.before).at(-1) ?? null, first.next);
    link(last, last.previous, spansOf(chain.after)[0] ?? null);
  }
  return relinked;
}
