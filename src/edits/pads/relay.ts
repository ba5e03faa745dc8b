// Where nodes come or go, the pads between the nodes that stay are laid again on the nearest of the new floor.
import { vec3d } from 'wgpu-matrix';
import type { Layout, NodeId, RouteId, TrackNode } from '../../layout/layout.ts';
import { LIMITS } from '../../layout/limits.ts';
import { type NodePlace, placesOf } from '../../layout/lookup.ts';
import type { Pad } from '../../layout/pad.ts';
import { clamp } from '../../math/scalar.ts';
import { fractionAlong, type Triple, triple } from '../../math/vector.ts';
import { sectionOfPad } from '../../track/fittings/pads.ts';
import { planSpan } from '../../track/plan/plan-spans.ts';
import { chainsOf, type RouteChain } from '../../track/plan/route-chain.ts';
import { CrossSection } from '../../track/rings/cross-section.ts';
import type { Span } from '../../track/span.ts';
import { atOf, atWithin, padOn, sideOf } from './tiles.ts';

/** A span's centre line is searched as so many straight pieces. */
const PIECES = 32;
/** Of a section. A pad that was on a border, and is found this much short of one, is on it still. */
const ROUNDING = 1e-3;
/** Units within which two spans are as near as each other. */
const AS_NEAR = 1e-3;

/** The span that leaves a node, before it is planned. */
interface Step {
  readonly chain: RouteChain;
  readonly index: number;
  readonly node: TrackNode;
}

/** A new span, and the pads that it has so far. */
interface Bed {
  readonly span: Span;
  readonly line: readonly Triple[];
  readonly pads: Pad[];
}

/** On from a node, through links and closures, for as long as `passes` takes the next. */
function stretchFrom(
  chains: ReadonlyMap<RouteId, RouteChain>,
  { route, nodeIndex }: NodePlace,
  passes: (id: NodeId) => boolean,
): Step[] {
  const steps: Step[] = [];
  for (let chain = chains.get(route.id) as RouteChain, index = nodeIndex; index < chain.spanCount; ) {
    steps.push({ chain, index, node: chain.route.nodes[index] });
    if (++index === chain.route.nodes.length) [chain, index] = [chain.after as RouteChain, 0];
    if (!passes(chain.route.nodes[index].id)) break;
  }
  return steps;
}

const pointOn = (span: Span, at: number): Triple =>
  triple(
    span.isGap
      ? vec3d.lerp(span.from.position, span.to.position, at)
      : new CrossSection().cut(span, at).centre,
  );

function nearestAt({ line }: Bed, point: Triple): number {
  let [at, least] = [0, Infinity];
  for (let piece = 0; piece < PIECES; piece++) {
    const along = clamp(fractionAlong(point, line[piece], line[piece + 1]), 0, 1);
    const distance = vec3d.distSq(point, vec3d.lerp(line[piece], line[piece + 1], along));
    if (distance < least) [at, least] = [(piece + along) / PIECES, distance];
  }
  return at;
}

/** `at`, or the nearest free tile if another pad is there. Undefined if the span is full. */
function freeAt({ span, pads }: Bed, pad: Pad, at: number): number | undefined {
  if (span.isGap) return at;
  const wanted = sectionOfPad(span, { at: at + ROUNDING / span.sections });
  const way = at * span.sections - wanted < 0.5 ? -1 : 1;
  for (let away = 0; away <= pads.length; away++) {
    for (const section of [wanted + way * away, wanted - way * away]) {
      const place = { span, section };
      if (section >= 0 && section < span.sections && !padOn(pads, place, sideOf(pad)))
        return atWithin(place, at);
    }
  }
  return undefined;
}

/** With no tile free it shares one, which the checks then report, rather than be lost. */
function lay(beds: readonly Bed[], pad: Pad, point: Triple): void {
  const offers = beds
    .filter(({ pads }) => pads.length < LIMITS.pads)
    .map((bed) => {
      const nearest = nearestAt(bed, point);
      const free = freeAt(bed, pad, nearest);
      const at = free ?? nearest;
      return {
        bed,
        at,
        shares: Number(free === undefined),
        away: Math.round(vec3d.dist(point, pointOn(bed.span, at)) / AS_NEAR),
      };
    });
  // A pad on a node belongs to the span that leaves it.
  const [best] = offers.reverse().sort((a, b) => a.shares - b.shares || a.away - b.away);
  best?.bed.pads.push({ ...pad, at: best.at });
}

function bedOf({ chain, index }: Step, sectionLength: number): Bed {
  const span = planSpan(chain, index, sectionLength);
  return { span, line: Array.from({ length: PIECES + 1 }, (_, i) => pointOn(span, i / PIECES)), pads: [] };
}

/**
 * The pads that nodes of `after` should have. `from` are nodes of both layouts, and `changed` those that came or went
 * after them. Pads go with their floor where nothing replaces it.
 */
export function relaidPads(
  before: Layout,
  after: Layout,
  from: readonly NodeId[],
  changed: readonly NodeId[],
): Map<NodeId, readonly Pad[]> {
  const [was, is] = [chainsOf(before), chainsOf(after)];
  const places = placesOf(after, from);
  const relaid = new Map<NodeId, readonly Pad[]>();
  // Each is passed once, although two routes may run on to it.
  const unpassed = new Set(changed);
  const passes = (id: NodeId) => unpassed.delete(id);
  for (const [order, place] of placesOf(before, from).entries()) {
    const padded = stretchFrom(was, place, passes).filter(({ node }) => node.pads?.length);
    if (padded.length === 0) continue;
    const beds = stretchFrom(is, places[order], passes).map((step) => bedOf(step, after.sectionLength));
    for (const { chain, index, node } of padded) {
      const span = planSpan(chain, index, before.sectionLength);
      for (const pad of node.pads ?? []) lay(beds, pad, pointOn(span, atOf(pad)));
    }
    relaid.set(place.node.id, []);
    for (const { span, pads } of beds) relaid.set(span.from.id, pads);
  }
  return relaid;
}
