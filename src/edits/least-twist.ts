// Tilts for track that twists no more than its ends make it.
import { vec3d } from 'wgpu-matrix';
import type { Layout, NodeId, TrackNode } from '../layout/layout.ts';
import type { NodePlace } from '../layout/lookup.ts';
import { placesOf } from '../layout/lookup.ts';
import { DEGREE, nearestTurn } from '../math/scalar.ts';
import { turnAbout, type Vec3 } from '../math/vector.ts';
import { writeForward } from '../track/plan/centre-line.ts';
import { isVertical, type NodeFrame, nodeFrame, tiltTowards } from '../track/plan/node-frames.ts';
import { planSpans } from '../track/plan/plan-spans.ts';
import { chainsOf, type RouteChain } from '../track/plan/route-chain.ts';
import type { Span } from '../track/span.ts';
import { type Aim, aimNodes, astrayOf } from './aim.ts';
import { changeNodes } from './changes.ts';
import { unwindTilts } from './unwind.ts';

/** Steps in which a right edge is carried along a span. */
const STEPS = 32;
/** Tilts are set to a thousandth of a degree, so that one which is already right stays as it was typed. */
const TILT_STEPS = 1000;

type ChainPlace = [chain: RouteChain, index: number];

/** A node of a stretch, with the span that leaves it unless it is the last. */
interface Stop {
  readonly node: TrackNode;
  readonly frame: NodeFrame;
  readonly span?: Span;
}

/** Degrees of tilt at the span's end that go with none at its start, if the floor does not twist. */
function driftOf(span: Span, from: NodeFrame, to: NodeFrame): number {
  let [right, forward]: Vec3[] = [from.levelRight, from.forward];
  for (let step = 1; step <= STEPS; step++) {
    const next = vec3d.clone(to.forward);
    if (step < STEPS) writeForward(span.plan, span.at, step / STEPS, next, 0);
    // The least rotation from one tangent to the next. At a cusp there is none, and the edge stays as it is.
    const between = vec3d.add(forward, next);
    const squared = vec3d.lengthSq(between);
    if (squared > 1e-9) right = vec3d.addScaled(right, between, (-2 * vec3d.dot(right, next)) / squared);
    forward = next;
  }
  return tiltTowards(to, right);
}

/** The nodes from `first` on while they are chosen, and the one after. It ends at a teleporter, and goes round once. */
function stretchFrom(first: ChainPlace, chosen: ReadonlySet<NodeId>): Stop[] {
  const stops: Stop[] = [];
  const seen = new Set<TrackNode>();
  for (let [chain, index] = first; ; index++) {
    if (index === chain.route.nodes.length) [chain, index] = [chain.after as RouteChain, 0];
    const node = chain.route.nodes[index];
    const held = stops.length > 0 && (seen.has(node) || !chosen.has(node.id));
    const last = held || node.teleporter || index === chain.spanCount;
    const span = last ? undefined : planSpans(chain, index, index + 1, 1)[0];
    stops.push({ node, frame: nodeFrame(chain, index), span });
    seen.add(node);
    if (last) return stops;
  }
}

/** Spreads by length whatever twist the two ends call for. A last node with nothing beyond it may turn over. */
function tiltsAlong(stops: readonly Stop[], open: boolean): number[] {
  const [tilts, runs] = [[stops[0].node.tilt], [0]];
  for (const [i, { span, frame }] of stops.slice(0, -1).entries()) {
    tilts.push(tilts[i] + driftOf(span as Span, frame, stops[i + 1].frame));
    runs.push(runs[i] + (span as Span).length);
  }
  const last = stops.length - 1;
  const mismatch = nearestTurn(stops[last].node.tilt - tilts[last], 0, open ? 180 : 360);
  return stops.map(({ node }, i) => {
    const share = runs[last] > 0 ? runs[i] / runs[last] : i / Math.max(1, last);
    const tilt = nearestTurn(tilts[i] + share * mismatch, node.tilt);
    return Math.abs(tilt - node.tilt) * TILT_STEPS < 1
      ? node.tilt
      : Math.round(tilt * TILT_STEPS) / TILT_STEPS + 0;
  });
}

/** Where the stretch that begins at a chosen node is held: at the node before, if there is floor or a jump from it. */
function holderOf(chain: RouteChain, index: number): ChainPlace {
  const before = chain.nodeAt(index - 1);
  if (!before || before.teleporter) return [chain, index];
  const owner = index > 0 ? chain : (chain.before as RouteChain);
  return [owner, (index || owner.route.nodes.length) - 1];
}

/** Each unbroken stretch of the nodes, through closures and links, with the nodes that hold its ends. */
function stretchesOf(layout: Layout, places: readonly NodePlace[]): { stops: Stop[]; open: boolean }[] {
  const chains = chainsOf(layout);
  const chosen = new Set(places.map(({ node }) => node.id));
  // Where two routes run on to one node, it holds them both.
  for (const chain of chains.values()) {
    if (chain.after && chain.after.before !== chain) chosen.delete(chain.after.route.nodes[0].id);
  }
  const inOrder = places.toSorted((a, b) => a.routeIndex - b.routeIndex || a.nodeIndex - b.nodeIndex);
  const stretches: { stops: Stop[]; open: boolean }[] = [];
  // What the first round leaves are whole circuits, which have no beginning.
  for (const circuits of [false, true]) {
    for (const { route, node, nodeIndex } of inOrder) {
      if (!chosen.has(node.id)) continue;
      const own: ChainPlace = [chains.get(route.id) as RouteChain, nodeIndex];
      const first = circuits ? own : holderOf(...own);
      const holder = first[0].route.nodes[first[1]];
      if (holder !== node && chosen.has(holder.id)) continue;
      const stops = stretchFrom(first, chosen);
      stretches.push({ stops, open: !circuits && chosen.has(stops[stops.length - 1].node.id) });
      for (const stop of stops) chosen.delete(stop.node.id);
    }
  }
  return stretches;
}

/**
 * Tilts the nodes so that the floor twists least, and evenly, between the nodes on either side. Where there is none,
 * the stretch's own first node keeps its tilt, and its last keeps it or turns over. The centre line stays.
 */
export function leastTwist(layout: Layout, places: readonly NodePlace[]): Layout {
  const tilts = new Map<NodeId, number>();
  const verticals = new Map<NodeId, Aim>();
  const spans = new Set<NodeId>();
  for (const { stops, open } of stretchesOf(layout, places)) {
    for (const [i, tilt] of tiltsAlong(stops, open).entries()) {
      const { node, frame, span } = stops[i];
      const { forward, levelRight } = frame;
      tilts.set(node.id, tilt);
      if (span) spans.add(node.id);
      // New tilts round a vertical node can change the side that it counts from.
      if (isVertical(forward))
        verticals.set(node.id, { forward, right: turnAbout(levelRight, forward, tilt * DEGREE) });
    }
  }
  const tilted = changeNodes(layout, placesOf(layout, [...tilts.keys()]), ({ id }) => ({
    tilt: tilts.get(id),
  }));
  return unwindTilts(aimNodes(tilted, astrayOf(tilted, verticals)), ({ id }) => spans.has(id));
}
