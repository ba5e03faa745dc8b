// A route's end snaps to another route's side. As in the game, the three floor points of its end ring are
// welded to three consecutive points of the host's edge, and the host's wall between them is dropped.

import { boxAround } from '../../math/box-tree.ts';
import { clamp } from '../../math/scalar.ts';
import { between, distance, dot, minus, plus, times } from '../../math/triples.ts';
import { type Triple, zeroVector } from '../../math/vector.ts';
import { RING } from '../rings/ring-layout.ts';
import { baseRingValue, edgeOf, topOf } from '../rings/rings.ts';
import { otherSide, type Place, SIDES, type Side, type Span } from '../span.ts';
import { type Path, pathFrom, sectionLengthOf, type Way, walkedTo } from '../walk.ts';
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
  readonly branch: Path;
  /** From the middle of the gate along the mouth, and the other way. */
  readonly ahead: Path;
  readonly behind: Path;
  readonly hostSide: Side;
  /** The branch's side that faces the host. */
  readonly inner: Side;
  /** Sections from the middle of the gate to either post. */
  readonly stride: number;
}

/** A branch that would have to cross the host's floor to get away does not belong to that edge. */
function leavesBy({ place, side }: EdgePoint, node: Triple, away: Triple): boolean {
  return dot(away, outwardAt(place, side)) > (beyondEdge(place, side, node) < -ROUNDING ? -0.05 : -0.5);
}

function nearestHostEdge(
  request: JunctionRequest,
  node: Triple,
  away: Triple,
  search: OverlapSearch,
  weld: Weld,
): EdgePoint | undefined {
  const edges: EdgePoint[] = [];
  const reach = request.threshold + ROUNDING;
  search.query(boxAround(node, reach), (span) => {
    if (span.route === request.span.route || span.isGap) return;
    weld.read(span);
    for (const side of SIDES) {
      const edge = nearestOnEdge(span, side, node);
      if (edge.distance <= reach && leavesBy(edge, node, away)) edges.push(edge);
    }
  });
  return nearestOf(edges);
}

const ringOn = (path: Path, ring: number): Place => walkedTo(path, ring).rings[ring];

/** Where the branch's ring `ring` faces the host: they advance together, the branch a gate post ahead. */
const facing = ({ ahead, stride }: Site, ring: number): Place | undefined => ringOn(ahead, stride + ring);

/** How far one of the branch's points lies beyond the host's edge, measured where it is nearest. */
function clearance({ branch, ahead, hostSide }: Site, ring: number, point: number): number {
  const position = baseRingValue(ringOn(branch, ring), point);
  let nearest = 0;
  for (let least = Infinity, host = 0; host <= ahead.length; host++) {
    const gap = distance(baseRingValue(ringOn(ahead, host), edgeOf(hostSide)), position);
    if (!(gap < least - ROUNDING)) break;
    nearest = host;
    least = gap;
  }
  return beyondEdge(ringOn(ahead, nearest), hostSide, position);
}

/** The sections for which the inner edge overlaps the host, or null if the branch never gets clear. */
function measureMouth(site: Site, reach: number): number | null {
  const longest = Math.min(LONGEST_MOUTH * site.stride, reach - 1, site.ahead.length - site.stride);
  let mouth = 0;
  while (mouth < longest && clearance(site, mouth + 1, edgeOf(site.inner)) < TOUCHING) mouth++;
  return clearance(site, mouth + 1, RING.CENTRE) < -ROUNDING ? null : mouth;
}

function weldGate(site: Site, weld: Weld, smoothing: number): void {
  const { branch, ahead, behind, hostSide, inner, stride } = site;
  const point = edgeOf(hostSide);
  const [ring, outer] = [branch.start, otherSide(inner)];
  for (const path of [ahead, behind]) {
    const half = walkedTo(path, stride);
    weld.straighten(half.rings.slice(0, stride + 1), point);
    for (const section of half.sections.slice(0, stride)) {
      weld.open(section, { side: hostSide, kind: 'junction', beyond: ring });
    }
  }
  const post = ringOn(behind, stride);
  const shift = weld.pin(ring, edgeOf(outer), { place: post, point });
  weld.fade(walkedTo(branch, smoothing).rings, edgeOf(outer), shift, smoothing);
  // The host's wall runs on into the branch's outer wall.
  const lean = minus(baseRingValue(post, topOf(hostSide)), baseRingValue(ring, topOf(outer)));
  weld.shift(ring, topOf(outer), minus(lean, shift));
}

/** Welds the centre and the inner edge, which stays on the host's edge for the length of the mouth. */
function weldMouth(site: Site, weld: Weld, mouth: number, smoothing: number, reach: number): void {
  const { branch, ahead, hostSide, inner, stride } = site;
  const point = edgeOf(hostSide);
  const { rings, sections } = walkedTo(branch, mouth + 1);
  let shift = zeroVector();
  for (let i = 0; i <= mouth; i++)
    shift = weld.pin(rings[i], edgeOf(inner), { place: facing(site, i) as Place, point });
  for (let i = 0; i < mouth; i++) {
    const own = sections[i];
    const host = walkedTo(ahead, stride + mouth).sections[stride + i];
    weld.open(own, { side: inner, kind: 'junction', beyond: host });
    weld.open(host, { side: hostSide, kind: 'junction', beyond: own });
  }
  // Over a long mouth the two routes' rings drift apart, and taking that back too fast would fold the edge.
  const drift = Math.sqrt(dot(shift, shift)) / Math.max(sectionLengthOf(sections[mouth].span), TOUCHING);
  const fade = Math.min(
    reach - mouth,
    mouth > 0 ? Math.max(smoothing, Math.ceil(2 * drift - ROUNDING)) : smoothing,
  );
  weld.fade(walkedTo(branch, mouth + fade).rings.slice(mouth), edgeOf(inner), shift, fade);
  centreBetweenEdges(site, weld, Math.max(smoothing, mouth + fade));
  weld.pin(branch.start, RING.CENTRE, { place: ahead.start, point });
}

/** Moves the centre of each blended ring by the mean of what moves its edges. */
function centreBetweenEdges({ branch }: Site, weld: Weld, length: number): void {
  for (const ring of walkedTo(branch, length).rings.slice(1, length)) {
    weld.shift(
      ring,
      RING.CENTRE,
      between(weld.shiftAt(ring, RING.LEFT), weld.shiftAt(ring, RING.RIGHT), 0.5),
    );
  }
}

/** Keeps a wall's top within `room` of its foot. */
function limitLean(ring: Place, side: Side, room: number, weld: Weld): void {
  const lean = beyondEdge(ring, side, baseRingValue(ring, topOf(side)));
  const excess = clamp(lean - room, 0, Math.max(0, lean));
  if (excess > 0) weld.shift(ring, topOf(side), times(outwardAt(ring, side), -excess));
}

/** Stands the two walls upright where they meet, and lets them lean again as the routes part. */
function shapeNose(site: Site, weld: Weld, mouth: number, reach: number): void {
  const { branch, hostSide, inner, stride } = site;
  for (let i = mouth; i <= Math.min(reach, mouth + NOSE_LENGTH * stride); i++) {
    const own = ringOn(branch, i);
    const host = facing(site, i);
    if (!host) return;
    const edge = plus(baseRingValue(own, edgeOf(inner)), weld.shiftAt(own, edgeOf(inner)));
    const room = beyondEdge(host, hostSide, edge) / 2;
    limitLean(own, inner, room, weld);
    limitLean(host, hostSide, room, weld);
  }
}

function surveySite(
  request: JunctionRequest,
  ring: Place,
  edge: EdgePoint,
  away: Triple,
  stride: number,
  weld: Weld,
): Site {
  const middle = nearestRing(edge.place);
  const along: Way = dot(away, baseRingValue(middle, RING.FORWARD)) >= -ROUNDING ? 1 : -1;
  const way: Way = request.end === 'entrance' ? 1 : -1;
  const longest = (2 * LONGEST_MOUTH + request.smoothing) * stride;
  const read = (span: Span) => weld.read(span);
  return {
    branch: pathFrom(ring, way, 2 * longest, read),
    ahead: pathFrom(middle, along, (1 + LONGEST_MOUTH + NOSE_LENGTH) * stride, read),
    behind: pathFrom(middle, along > 0 ? -1 : 1, stride, read),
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
  weld.read(span);
  const away = times(baseRingValue(ring, RING.FORWARD), end === 'entrance' ? 1 : -1);
  const edge = nearestHostEdge(request, baseRingValue(ring, RING.CENTRE), away, search, weld);
  if (!edge) return 'no-edge';
  // A side connection has already joined the two there.
  if (span.from.sideConnect || edge.place.span.from.sideConnect) return 'side-connection';

  const stride = Math.max(1, Math.round(GAME_SECTION / request.sectionLength));
  const site = surveySite(request, ring, edge, away, stride, weld);
  if (Math.min(site.ahead.length, site.behind.length) < stride) return 'host-ends';
  // The other half of a short branch belongs to the junction at its other end.
  const reach = Math.ceil(site.branch.length / 2);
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
  weld.joinAlong(walkedTo(site.branch, mouth + nose).sections.slice(0, mouth + nose));
  const junction = {
    route: request.span.route,
    end: request.end,
    branch: site.branch.start,
    host: site.ahead.start,
    side: site.hostSide,
    mouth,
  };
  return { junction, weld };
}
