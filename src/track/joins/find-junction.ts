// A route's end snaps to another route's side. As in the game, the three floor points of its end ring are
// welded to three consecutive points of the host's edge, and the host's wall between them is dropped.

import { vec3d } from 'wgpu-matrix';
import { boxAround } from '../../math/box-tree.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vector.ts';
import { RING } from '../rings/ring-layout.ts';
import { baseRingValue, edgeOf, topOf } from '../rings/rings.ts';
import { otherSide, type Place, SIDES, type Side, type Span } from '../span.ts';
import { sectionLengthOf, type Walk, type Way, walkFrom } from '../walk.ts';
import { beyondEdge, type EdgePoint, nearestOf, nearestOnEdge, outwardAt } from './edges.ts';
import type { Junction, RouteEnd } from './junction.ts';
import type { OverlapSearch } from './overlap-search.ts';
import { nearestRing, ROUNDING } from './rounding.ts';
import { Weld } from './weld.ts';

/** The length of the game's sections. With finer ones a weld spans several, so that its gate stays as wide. */
const GAME_SECTION = 2;
/** In game sections. A branch whose centre is still over the host after this many is an overlap. */
const LONGEST_MOUTH = 24;
/** An inner edge nearer the host's than this is welded to it. */
const TOUCHING = 0.05;
/** In game sections: how far from the nose the two walls are kept from leaning through each other. */
const NOSE_LENGTH = 6;

export interface JunctionRequest {
  /** The first or last span of an open route. */
  readonly span: Span;
  readonly end: RouteEnd;
  readonly smoothing: number;
  readonly threshold: number;
  readonly sectionLength: number;
}

/** Both routes as seen from the junction, looking the way in which the branch leaves. */
interface Site {
  readonly branch: Walk;
  /** From the middle of the gate along the mouth, and the other way. */
  readonly ahead: Walk;
  readonly behind: Walk;
  readonly hostSide: Side;
  /** The branch's side that faces the host. */
  readonly inner: Side;
  /** Sections from the middle of the gate to either post. */
  readonly stride: number;
}

/** A branch that would have to cross the host's floor to get away does not belong to that edge. */
function leavesBy({ place, side }: EdgePoint, node: Vec3, away: Vec3): boolean {
  return vec3d.dot(away, outwardAt(place, side)) > (beyondEdge(place, side, node) < -ROUNDING ? -0.05 : -0.5);
}

function nearestHostEdge(
  request: JunctionRequest,
  node: Vec3,
  away: Vec3,
  search: OverlapSearch,
  weld: Weld,
): EdgePoint | undefined {
  const edges: EdgePoint[] = [];
  const reach = request.threshold + ROUNDING;
  search.query(boxAround(node, reach), (span) => {
    if (span.route === request.span.route || span.isGap) return;
    weld.on(span);
    edges.push(...SIDES.map((side) => nearestOnEdge(span, side, node)));
  });
  return nearestOf(edges.filter((edge) => edge.distance <= reach && leavesBy(edge, node, away)));
}

/** Where the branch's ring `ring` faces the host: they advance together, the branch a gate post ahead. */
const facing = ({ ahead, stride }: Site, ring: number): Place | undefined => ahead.rings[stride + ring];

/** How far one of the branch's points lies beyond the host's edge, measured where it is nearest. */
function clearance(site: Site, ring: number, point: number): number {
  const position = baseRingValue(site.branch.rings[ring], point);
  const { rings } = site.ahead;
  const gap = (host: number) => vec3d.dist(baseRingValue(rings[host], edgeOf(site.hostSide)), position);
  let nearest = 0;
  while (nearest + 1 < rings.length && gap(nearest + 1) < gap(nearest) - ROUNDING) nearest++;
  return beyondEdge(rings[nearest], site.hostSide, position);
}

/** The sections for which the inner edge overlaps the host, or null if the branch never gets clear. */
function measureMouth(site: Site, reach: number): number | null {
  const longest = Math.min(LONGEST_MOUTH * site.stride, reach - 1, site.ahead.sections.length - site.stride);
  let mouth = 0;
  while (mouth < longest && clearance(site, mouth + 1, edgeOf(site.inner)) < TOUCHING) mouth++;
  return clearance(site, mouth + 1, RING.CENTRE) < -ROUNDING ? null : mouth;
}

function weldGate(site: Site, weld: Weld, smoothing: number): void {
  const { branch, ahead, behind, hostSide, inner, stride } = site;
  const point = edgeOf(hostSide);
  const [ring, outer] = [branch.rings[0], otherSide(inner)];
  for (const half of [ahead, behind]) {
    weld.straighten(half.rings.slice(0, stride + 1), point);
    for (const section of half.sections.slice(0, stride)) {
      weld.open(section, { side: hostSide, kind: 'junction', beyond: ring });
    }
  }
  const post = behind.rings[stride];
  const shift = weld.pin(ring, edgeOf(outer), { place: post, point });
  weld.fade(branch.rings, edgeOf(outer), shift, smoothing);
  // The host's wall runs on into the branch's outer wall.
  const lean = vec3d.sub(baseRingValue(post, topOf(hostSide)), baseRingValue(ring, topOf(outer)));
  weld.shift(ring, topOf(outer), vec3d.sub(lean, shift));
}

/** Welds the centre and the inner edge, which stays on the host's edge for the length of the mouth. */
function weldMouth(site: Site, weld: Weld, mouth: number, smoothing: number, reach: number): void {
  const { branch, ahead, hostSide, inner, stride } = site;
  const point = edgeOf(hostSide);
  const shifts = branch.rings
    .slice(0, mouth + 1)
    .map((ring, i) => weld.pin(ring, edgeOf(inner), { place: facing(site, i) as Place, point }));
  for (let i = 0; i < mouth; i++) {
    const [own, host] = [branch.sections[i], ahead.sections[stride + i]];
    weld.open(own, { side: inner, kind: 'junction', beyond: host });
    weld.open(host, { side: hostSide, kind: 'junction', beyond: own });
  }
  // Over a long mouth the two routes' rings drift apart, and taking that back too fast would fold the edge.
  const drift =
    vec3d.length(shifts[mouth]) / Math.max(sectionLengthOf(branch.sections[mouth].span), TOUCHING);
  const fade = Math.min(
    reach - mouth,
    mouth > 0 ? Math.max(smoothing, Math.ceil(2 * drift - ROUNDING)) : smoothing,
  );
  weld.fade(branch.rings.slice(mouth), edgeOf(inner), shifts[mouth], fade);
  centreBetweenEdges(site, weld, Math.max(smoothing, mouth + fade));
  weld.pin(branch.rings[0], RING.CENTRE, { place: ahead.rings[0], point });
}

/** Moves the centre of each blended ring by the mean of what moves its edges. */
function centreBetweenEdges({ branch }: Site, weld: Weld, length: number): void {
  for (const ring of branch.rings.slice(1, length)) {
    const shifts = SIDES.map((side) => weld.shiftAt(ring, edgeOf(side)));
    weld.shift(ring, RING.CENTRE, vec3d.midpoint(shifts[0], shifts[1]));
  }
}

/** Stands the two walls upright where they meet, and lets them lean again as the routes part. */
function shapeNose(site: Site, weld: Weld, mouth: number, reach: number): void {
  const { branch, hostSide, inner, stride } = site;
  for (let i = mouth; i <= Math.min(reach, mouth + NOSE_LENGTH * stride); i++) {
    const [own, host] = [branch.rings[i], facing(site, i)];
    if (!host) return;
    const edge = vec3d.add(baseRingValue(own, edgeOf(inner)), weld.shiftAt(own, edgeOf(inner)));
    const room = beyondEdge(host, hostSide, edge) / 2;
    for (const [ring, side] of [
      [own, inner],
      [host, hostSide],
    ] as const) {
      const lean = beyondEdge(ring, side, baseRingValue(ring, topOf(side)));
      const excess = clamp(lean - room, 0, Math.max(0, lean));
      if (excess > 0) weld.shift(ring, topOf(side), vec3d.mulScalar(outwardAt(ring, side), -excess));
    }
  }
}

function surveySite(
  request: JunctionRequest,
  ring: Place,
  edge: EdgePoint,
  away: Vec3,
  stride: number,
): Site {
  const middle = nearestRing(edge.place);
  const along: Way = vec3d.dot(away, baseRingValue(middle, RING.FORWARD)) >= -ROUNDING ? 1 : -1;
  const way: Way = request.end === 'entrance' ? 1 : -1;
  const longest = (2 * LONGEST_MOUTH + request.smoothing) * stride;
  return {
    branch: walkFrom(ring, way, 2 * longest),
    ahead: walkFrom(middle, along, (1 + LONGEST_MOUTH + NOSE_LENGTH) * stride),
    behind: walkFrom(middle, along > 0 ? -1 : 1, stride),
    hostSide: edge.side,
    inner: along === way ? otherSide(edge.side) : edge.side,
    stride,
  };
}

/** Why an end makes no junction: no edge that it could leave by is in reach, or the nearest will not do. */
export type Refusal = 'no-edge' | 'side-connection' | 'host-ends' | 'over-floor';

/** Where a junction forms, or why none does. The weld gains what was read. */
export function surveyJunction(
  request: JunctionRequest,
  search: OverlapSearch,
  weld = new Weld(),
): { site: Site; mouth: number; reach: number } | Refusal {
  const { span, end } = request;
  const ring = { span, section: end === 'entrance' ? 0 : span.sections };
  weld.on(span);
  const away = vec3d.mulScalar(baseRingValue(ring, RING.FORWARD), end === 'entrance' ? 1 : -1);
  const edge = nearestHostEdge(request, baseRingValue(ring, RING.CENTRE), away, search, weld);
  if (!edge) return 'no-edge';
  // A side connection has already joined the two there.
  if (span.from.sideConnect || edge.place.span.from.sideConnect) return 'side-connection';

  const stride = Math.max(1, Math.round(GAME_SECTION / request.sectionLength));
  const site = surveySite(request, ring, edge, away, stride);
  for (const walk of [site.branch, site.ahead, site.behind]) weld.reads(walk.rings);
  if (Math.min(site.ahead.sections.length, site.behind.sections.length) < stride) return 'host-ends';
  // The other half of a short branch belongs to the junction at its other end.
  const reach = Math.ceil(site.branch.sections.length / 2);
  const mouth = measureMouth(site, reach);
  return mouth === null ? 'over-floor' : { site, mouth, reach };
}

/** The junction at a route's end, if there is one. The weld lists what was read in either case. */
export function findJunction(
  request: JunctionRequest,
  search: OverlapSearch,
): { junction: Junction | null; weld: Weld } {
  const weld = new Weld();
  const survey = surveyJunction(request, search, weld);
  if (typeof survey === 'string') return { junction: null, weld };
  const { site, mouth, reach } = survey;
  const smoothing = Math.min(Math.round(request.smoothing) * site.stride, reach);
  weldGate(site, weld, smoothing);
  weldMouth(site, weld, mouth, smoothing, reach);
  shapeNose(site, weld, mouth, reach);
  const nose = Math.ceil((NOSE_LENGTH * GAME_SECTION) / request.sectionLength);
  weld.joinAlong(site.branch.sections.slice(0, mouth + nose));
  const junction = {
    route: request.span.route,
    end: request.end,
    branch: site.branch.rings[0],
    host: site.ahead.rings[0],
    side: site.hostSide,
    mouth,
  };
  return { junction, weld };
}
