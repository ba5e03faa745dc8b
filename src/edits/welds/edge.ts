// Puts a lane's end on its host's edge, or says why no junction forms there.
import { vec3d } from 'wgpu-matrix';
import type { Layout, RouteId } from '../../layout/layout.ts';
import { boxAround } from '../../math/box-tree.ts';
import type { Vec3 } from '../../math/vector.ts';
import { beyondEdge, type EdgePoint, nearestOf, nearestOnEdge, outwardAt } from '../../track/joins/edges.ts';
import { type Refusal, surveyJunction } from '../../track/joins/find-junction.ts';
import { requestFor, snapsAt } from '../../track/joins/joins.ts';
import type { RouteEnd } from '../../track/joins/junction.ts';
import { OverlapSearch } from '../../track/joins/overlap-search.ts';
import { planSpans } from '../../track/plan/plan-spans.ts';
import { chainsOf, type RouteChain } from '../../track/plan/route-chain.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { baseRingValue } from '../../track/rings/rings.ts';
import { otherSide, SIDES, type Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { tidyPoint } from '../add-nodes.ts';
import { aimNodes, framesOf } from '../aim.ts';
import { changeNodes } from '../changes.ts';
import { indexFrom } from './ties.ts';

/** To follow "No junction: ". */
const REASONS: Record<Refusal, string> = {
  'no-edge': 'the lane would have to cross the floor from this edge',
  'side-connection': 'a side connection joins the routes here',
  'host-ends': 'the track ends or jumps here',
  'over-floor': 'the lane lies over the floor; lead it away from the edge',
};

/** More of a lane than its junction reads, unless its nodes are very close. */
const SPANS_READ = 32;

/** The nearest edge of any route but `own`, for a point within the junction threshold of its floor. */
export function edgeNear(track: Track, point: Vec3, own?: RouteId): EdgePoint | undefined {
  const reach = track.layout.junctionThreshold;
  const inReach = ({ place, side, position, distance }: EdgePoint) => {
    const inside = Math.max(0, -beyondEdge(place, side, point));
    const width = vec3d.dist(position, baseRingValue(place, RING.CENTRE));
    return distance * distance - Math.min(inside, width) ** 2 <= reach * reach;
  };
  const edges: EdgePoint[] = [];
  track.index.query(boxAround(point, reach), (span) => {
    if (span.route !== own && !span.isGap)
      edges.push(...SIDES.map((side) => nearestOnEdge(span, side, point)));
  });
  return nearestOf(edges.filter(inReach));
}

/** The spans at one end of a route, planned apart from any track. */
function spansAt(chain: RouteChain, end: RouteEnd, sectionLength: number): Span[] {
  const first = end === 'entrance' ? 0 : Math.max(0, chain.spanCount - SPANS_READ);
  const spans = planSpans(chain, first, Math.min(chain.spanCount, first + SPANS_READ), sectionLength);
  for (const [index, span] of spans.entries()) {
    span.previous = spans[index - 1] ?? null;
    span.next = spans[index + 1] ?? null;
  }
  return spans;
}

function whyNotAsked(chain: RouteChain, end: RouteEnd): string {
  if (snapsAt(chain, end)) return 'is a gap';
  return chain[end === 'entrance' ? 'before' : 'after'] ? 'is linked' : 'has its auto-snap off';
}

function whyUnwelded(track: Track, layout: Layout, id: RouteId, end: RouteEnd): string | null {
  const chain = chainsOf(layout).get(id) as RouteChain;
  const request = requestFor({ chain, spans: spansAt(chain, end, layout.sectionLength) }, end, layout);
  if (!request) return `the lane's ${end} ${whyNotAsked(chain, end)}`;
  const search = new OverlapSearch(track.index);
  let reason: string | null = 'too much track lies here';
  search.attempt(() => {
    const survey = surveyJunction(request, search);
    reason = typeof survey === 'string' ? REASONS[survey] : null;
  });
  return reason;
}

export interface Welding {
  /** With the end on the edge. */
  readonly layout: Layout;
  readonly edge: EdgePoint;
  /** Why no junction forms all the same, to follow "No junction: ". Null if one does. */
  readonly refusal: string | null;
}

/**
 * Puts a route's end on the edge that it is near, flush with that floor. If the route leads away across the floor, that
 * is the edge opposite. Null with no other route in reach. `track` needs only the hosts, so may be older than `layout`.
 */
export function weldEnd(track: Track, layout: Layout, id: RouteId, end: RouteEnd): Welding | null {
  const routeIndex = layout.routes.findIndex((route) => route.id === id);
  const route = layout.routes[routeIndex];
  const nodeIndex = indexFrom(end, route.nodes);
  const node = route.nodes[nodeIndex];
  const next = route.nodes[indexFrom(end, route.nodes, 1)];
  const near = edgeNear(track, node.position, id);
  if (!near) return null;
  const places = [{ route, routeIndex, node, nodeIndex }];
  const putOn = (edge: EdgePoint): Welding => {
    const moved = changeNodes(layout, places, () => ({ position: tidyPoint(edge.position) }));
    if (!next) return { layout: moved, edge, refusal: null };
    const up = baseRingValue(edge.place, RING.UP);
    const [{ forward: heading }] = framesOf(moved, places);
    const forward = vec3d.normalize(vec3d.addScaled(heading, up, -vec3d.dot(heading, up)));
    const flush = aimNodes(moved, new Map([[node.id, { forward, right: vec3d.cross(up, forward) }]]));
    return { layout: flush, edge, refusal: whyUnwelded(track, flush, id, end) };
  };
  const welding = putOn(near);
  const leadsAcross =
    next && vec3d.dot(vec3d.sub(next.position, near.position), outwardAt(near.place, near.side)) < 0;
  if (!welding.refusal || !leadsAcross) return welding;
  const opposite = putOn(nearestOnEdge(near.place.span, otherSide(near.side), near.position));
  return opposite.refusal ? welding : opposite;
}
