// Joins an open track's end to its start, where the two all but meet.
import { vec3d } from 'wgpu-matrix';
import type { Layout, NodeId, Route, TrackNode } from '../layout/layout.ts';
import { findRoute, placesOf } from '../layout/lookup.ts';
import { planSpan } from '../track/plan/plan-spans.ts';
import { chainsOf, type RouteChain } from '../track/plan/route-chain.ts';
import type { Span } from '../track/span.ts';
import { LEAST_UP } from '../track/steepness.ts';
import { aimNodes, aimsOf, keepHandAims } from './aim.ts';
import { changeNodes, changeRoute, keepPads, removeNodes } from './changes.ts';
import { insertNode } from './insert-node.ts';
import { findNearClosure, type NearClosure, placeBeforeEnd, poseAt } from './near-closure.ts';

/** Units by which the closing span may stray from the track that it replaces, and count as the same. */
const SAME_TRACK = 0.05;
const FRACTIONS = [0, 0.25, 0.5, 0.75, 1];

const isAimed = ({ tangentYaw, tangentPitch }: TrackNode) => tangentYaw !== 0 || tangentPitch !== 0;

/**
 * A fitted route's nodes are aimed one by one, so even one that needed no yaw must go on facing as it does. A CTL
 * is mostly drawn by hand, with a few nodes aimed at most, and its ends take their automatic tangents.
 */
function isFitted({ ctlSource }: Layout, { nodes }: Route): boolean {
  return nodes.filter(isAimed).length > (ctlSource ? nodes.length / 3 : 0);
}

function spanLeaving(layout: Layout, node: NodeId): Span {
  const [{ route, nodeIndex }] = placesOf(layout, [node]);
  const chain = chainsOf(layout).get(route.id) as RouteChain;
  return planSpan(chain, nodeIndex, layout.sectionLength);
}

/** Drops the tail's nodes after `last`, and runs on from that one to the start. */
function joinedFrom(layout: Layout, last: NodeId, { head, tail }: NearClosure): Layout {
  const { id, nodes } = findRoute(layout, tail.route.id) as Route;
  const dropped = nodes.slice(nodes.findIndex((node) => node.id === last) + 1).map((node) => node.id);
  const closure = head === tail ? { closed: true, link: null } : { link: head.route.id };
  const joined = changeRoute(removeNodes(layout, dropped), id, closure);
  const ends = [last, head.route.nodes[0].id];
  const aimed = isFitted(layout, tail.route)
    ? aimNodes(joined, aimsOf(layout, placesOf(layout, ends)))
    : keepHandAims(layout, joined, ends);
  return keepPads(layout, aimed, [last], dropped);
}

/** How far the closing span strays from the old one that it replaces, over their common length. */
function strayOf(closing: Span, old: Span): number {
  const common = Math.min(closing.length, old.length);
  const pointOf = (span: Span, share: number) => poseAt(span, (share * common) / span.length).centre;
  return Math.max(...FRACTIONS.map((share) => vec3d.distance(pointOf(closing, share), pointOf(old, share))));
}

/** An open route's last node governs no span, so nothing has yet given it the maglock that it may need. */
function withMaglockIfSteep(layout: Layout, last: NodeId): Layout {
  const span = spanLeaving(layout, last);
  const steep = !span.isGap && FRACTIONS.some((share) => poseAt(span, share).up[1] < LEAST_UP.importedFree);
  return steep ? changeNodes(layout, placesOf(layout, [last]), () => ({ maglock: true })) : layout;
}

/**
 * Makes a circuit of a track that nearly closes, without the nodes that crowd or pass its start. Any other
 * layout is returned as it is.
 */
export function closeCircuit(layout: Layout): Layout {
  const closure = findNearClosure(layout);
  if (!closure) return layout;
  const { tail, spans, gap, room } = closure;
  const end = spans[spans.length - 1].to.id;
  if (gap >= room / 2) return withMaglockIfSteep(joinedFrom(layout, end, closure), end);

  const [span, fraction] = placeBeforeEnd(spans, room - gap);
  const whole = joinedFrom(layout, span.from.id, closure);
  const isLong = !span.isGap && fraction * span.length > room;
  if (
    !isLong ||
    !isFitted(layout, tail.route) ||
    strayOf(spanLeaving(whole, span.from.id), span) < SAME_TRACK
  )
    return whole;
  // Much of a long span is the design's own, and a node at the end of that part keeps it so.
  const { layout: cut, select } = insertNode(layout, span, fraction);
  return joinedFrom(cut, select.nodes?.[0] as NodeId, closure);
}
