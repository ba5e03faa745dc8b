// Whether an open track all but makes a circuit.
import { vec3d } from 'wgpu-matrix';
import type { Layout, TrackNode } from '../layout/layout.ts';
import { findStart } from '../layout/lookup.ts';
import { floorWidth } from '../layout/shapes.ts';
import { type Triple, triple } from '../math/vector.ts';
import type { Lap } from '../track/lap.ts';
import { nodeFrame } from '../track/plan/node-frames.ts';
import { planSpans } from '../track/plan/plan-spans.ts';
import { chainsOf, type RouteChain } from '../track/plan/route-chain.ts';
import { CrossSection } from '../track/rings/cross-section.ts';
import type { Span } from '../track/span.ts';
import { Track } from '../track/track.ts';

/** An end is near within this many floor widths or this share of the track, but never beyond the largest share. */
const NEAR = { widths: 12, share: 1 / 50, largestShare: 1 / 7 };
/** The cosine of 60°, within which the two ends face the same way and are the same way up. */
const SAME_WAY = 0.5;
/** The tangent of 30°: how far to the side of its way an end may find the start, for each unit ahead. */
const ASIDE = 0.58;
/** In floor widths: the radius of the S-bend that makes up a miss, and the length for each radian of turn or bank. */
const GENTLE = { radius: 10, turn: 5 };
/** The places on the last stretch among which the one beside the start is looked for. */
const PROBES = 64;

export interface NearClosure {
  /** The first and last of the linked routes that hold the start, which are usually one. */
  readonly head: RouteChain;
  readonly tail: RouteChain;
  /** The tail's. */
  readonly spans: readonly Span[];
  /** Units by which the end stops short of the start; negative if it passes it. */
  readonly gap: number;
  /** The length in which a span could make up, gently, for the place, heading and bank by which the two miss. */
  readonly room: number;
}

export interface Pose {
  readonly centre: Triple;
  readonly forward: Triple;
  readonly up: Triple;
}

/** The span, and the fraction of it, that lie `back` units before the last one's end, or at the last teleporter. */
export function placeBeforeEnd(spans: readonly Span[], back: number): [Span, number] {
  let [index, left] = [spans.length - 1, back];
  for (; index > 0 && left > spans[index].length && !spans[index].from.teleporter; index--)
    left -= spans[index].length;
  const { length } = spans[index];
  return [spans[index], length > 0 ? Math.max(0, 1 - left / length) : 1];
}

export function poseAt(span: Span, fraction: number): Pose {
  const { centre, forward, up } = new CrossSection().cut(span, fraction);
  return { centre: triple(centre), forward: triple(forward), up: triple(up) };
}

/** The routes that section links join to the start's, in travel order; none if they come round already. */
function linkedToStart(layout: Layout): RouteChain[] {
  const start = findStart(layout);
  const chain = start && chainsOf(layout).get(start.route.id);
  if (!chain) return [];
  const later = new Set([chain]);
  for (const { after } of later) {
    if (after && later.has(after)) return [];
    if (after) later.add(after);
  }
  const earlier: RouteChain[] = [];
  for (let { before } = chain; before; before = before.before) earlier.unshift(before);
  return [...earlier, ...later];
}

const reachOf = (width: number, length: number) =>
  Math.min(Math.max(NEAR.widths * width, NEAR.share * length), NEAR.largestShare * length);

const widthAt = ({ shape }: TrackNode) => Math.max(1, Math.abs(floorWidth(shape)));

/** Whether an open lap ends near its start, heading the same way. It is a first look, whose cost does not grow. */
export function endsNearStart({ legs, closed, length }: Lap): boolean {
  if (closed || legs.length === 0) return false;
  const [first, last] = [legs[0].span, legs[legs.length - 1].span];
  const [start, end] = [poseAt(first, 0), poseAt(last, 1)];
  const isNear = vec3d.distance(start.centre, end.centre) < reachOf(widthAt(first.from), length);
  return isNear && vec3d.dot(start.forward, end.forward) > SAME_WAY;
}

/** Null if the track is a circuit already, or is plainly open. */
export function findNearClosure(layout: Layout): NearClosure | null {
  const chains = linkedToStart(layout);
  const [head, tail] = [chains[0], chains[chains.length - 1]];
  if (!tail || tail.spanCount === 0) return null;
  const planned = chains.map((chain) => planSpans(chain, 0, chain.spanCount, layout.sectionLength));
  const spans = planned[planned.length - 1];
  const length = planned.flat().reduce((sum, span) => sum + span.length, 0);
  const start = head.route.nodes[0].position;
  const width = widthAt(head.route.nodes[0]);
  const near = reachOf(width, length);
  const poseBack = (back: number) => poseAt(...placeBeforeEnd(spans, back));
  if (!(vec3d.distance(poseBack(0).centre, start) < near)) return null;

  const away = Array.from({ length: PROBES + 1 }, (_, probe) =>
    vec3d.distance(poseBack((near * probe) / PROBES).centre, start),
  );
  const back = (near * away.indexOf(Math.min(...away))) / PROBES;
  const [nearest, first] = [poseBack(back), nodeFrame(head, 0)];
  const agrees = (axis: 'forward' | 'up') => vec3d.dot(nearest[axis], first[axis]) > SAME_WAY;
  if (!agrees('forward') || !agrees('up')) return null;
  // The chord of an arc runs midway between its two headings.
  const way = vec3d.normalize(vec3d.add(nearest.forward, first.forward));
  const offset = vec3d.sub(start, nearest.centre);
  const ahead = vec3d.dot(offset, way);
  const aside = vec3d.addScaled(offset, way, -ahead);
  const above = vec3d.dot(aside, first.up);
  // Track that runs beside its start, or clears it like a helix, is meant to.
  const miss = vec3d.length(aside);
  if (Math.max(miss, 2 * Math.abs(above)) > Math.max(width, ASIDE * ahead)) return null;
  // Junctions can close a lap too.
  if (layout.routes.length > 1 && new Track(layout).lap.closed) return null;
  const turn = Math.max(vec3d.distance(nearest.forward, first.forward), vec3d.distance(nearest.up, first.up));
  const room = Math.max(width, Math.sqrt(6 * miss * GENTLE.radius * width), GENTLE.turn * turn * width);
  return { head, tail, spans, gap: ahead - back, room };
}
