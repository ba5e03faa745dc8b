// Routes that run alongside each other become one floor: one route's edge is laid on the other's, point for
// point where their rings allow and along the same straight lines where they do not.

import type { RouteId } from '../../layout/layout.ts';
import { boxAround } from '../../math/box-tree.ts';
import { distance, dot, minus } from '../../math/triples.ts';
import { boundsOf } from '../rings/bounds.ts';
import { RING } from '../rings/ring-layout.ts';
import { baseRingValue, edgeOf } from '../rings/rings.ts';
import { type Place, SIDES, type Side, type Span } from '../span.ts';
import {
  ringAtEndOf,
  sameRing,
  sectionFrom,
  sectionLengthOf,
  type Walk,
  type Way,
  walkFrom,
} from '../walk.ts';
import { beyondEdge, type EdgePoint, nearestOf, nearestOnEdge, outwardAt } from './edges.ts';
import type { OverlapSearch } from './overlap-search.ts';
import { nearestRing, ROUNDING } from './rounding.ts';
import { strideOf } from './strips.ts';
import { Weld } from './weld.ts';

/** The cosine of 37°: edges that face each other less squarely are not alongside. */
const FACING = 0.8;
/** Strips over which the edge returns to its own line after a connection. */
const FADE = 4;

/** The spans of two routes that are one floor for a stretch. `own` are those whose edge moves. */
export interface SideConnection {
  readonly own: readonly Span[];
  readonly other: readonly Span[];
  /** Where it begins, on each. */
  readonly start: readonly [own: Place, other: Place];
}

/** Sections in a row whose edge faces one other route's, with where each of their rings faces it. */
interface Run extends Walk {
  readonly side: Side;
  readonly edges: EdgePoint[];
}

function facingEdge(
  ring: Place,
  side: Side,
  threshold: number,
  search: OverlapSearch,
  weld: Weld,
): EdgePoint | undefined {
  const position = baseRingValue(ring, edgeOf(side));
  const outward = outwardAt(ring, side);
  const centre = baseRingValue(ring, RING.CENTRE);
  const edges: EdgePoint[] = [];
  search.query(boxAround(position, threshold + ROUNDING), (span) => {
    if (span.route === ring.span.route || span.isGap) return;
    weld.read(span);
    edges.push(...SIDES.map((other) => nearestOnEdge(span, other, position)));
  });
  const alongside = ({ place, side: other, position: there, distance: gap }: EdgePoint) =>
    gap <= threshold + ROUNDING &&
    dot(outward, outwardAt(place, other)) < -FACING &&
    beyondEdge(place, other, centre) > ROUNDING &&
    // Past the other route's end the nearest point lies ahead or behind, not beside.
    Math.abs(dot(minus(there, position), baseRingValue(place, RING.FORWARD))) <=
      sectionLengthOf(place.span) / 2 + ROUNDING;
  return nearestOf(edges.filter(alongside));
}

function runsOf(
  spans: readonly Span[],
  side: Side,
  face: (ring: Place) => EdgePoint | undefined,
  wanted: (own: Span, other: Span) => boolean,
): Run[] {
  const runs: Run[] = [];
  for (const span of spans) {
    const edges = Array.from({ length: span.sections + 1 }, (_, section) => face({ span, section }));
    for (let section = 0; section < span.sections; section++) {
      const [ring, start, end] = [{ span, section }, edges[section], edges[section + 1]];
      if (!start || !end || start.place.span.route !== end.place.span.route || start.side !== end.side)
        continue;
      if (!wanted(span, start.place.span) && !wanted(span, end.place.span)) continue;
      let run = runs.at(-1);
      if (!run || !sameRing(run.rings[run.rings.length - 1], ring)) {
        run = { side, rings: [ring], sections: [], edges: [start] };
        runs.push(run);
      }
      run.sections.push(ring);
      run.rings.push(ringAtEndOf(ring, 1));
      run.edges.push(end);
    }
  }
  return runs;
}

/** The other route's rings beside a run, and which of them each of the run's rings is nearest. */
function walkBeside({ rings, edges }: Run): { host: Walk; nearest: number[] } {
  const way: Way =
    dot(baseRingValue(rings[0], RING.FORWARD), baseRingValue(edges[0].place, RING.FORWARD)) > 0 ? 1 : -1;
  const host: Walk = { rings: [nearestRing(edges[0].place)], sections: [] };
  const nearest = edges.map((edge) => {
    const gap = (ring: Place) => distance(baseRingValue(ring, edgeOf(edge.side)), edge.position);
    for (;;) {
      const last = host.rings[host.rings.length - 1];
      const section = sectionFrom(last, way);
      if (!section || gap(ringAtEndOf(section, way)) >= gap(last) - ROUNDING) return host.sections.length;
      host.sections.push(section);
      host.rings.push(ringAtEndOf(section, way));
    }
  });
  return { host, nearest };
}

/** Rings that share a nearest point spread out from it, so that no tile collapses. */
function spreadOut(nearest: readonly number[]): number[] {
  const anchors = nearest.flatMap((ring, i) => (i === 0 || ring !== nearest[i - 1] ? [i] : []));
  anchors[anchors.length - 1] = nearest.length - 1;
  const targets = nearest.slice();
  for (const [a, from] of anchors.slice(0, -1).entries()) {
    const to = anchors[a + 1];
    for (let i = from + 1; i < to; i++)
      targets[i] = nearest[from] + ((nearest[to] - nearest[from]) * (i - from)) / (to - from);
  }
  return targets;
}

function placeAlong({ rings, sections }: Walk, target: number): Place {
  const whole = Math.floor(target);
  if (whole === target) return rings[whole];
  const { span, section } = sections[whole];
  const forwards = rings[whole + 1].section > section;
  return { span, section: section + (forwards ? target - whole : 1 - (target - whole)) };
}

const spansOf = ({ sections }: Walk) => [...new Set(sections.map(({ span }) => span))];

function weldRun(run: Run, weld: Weld): SideConnection[] {
  const { host, nearest } = walkBeside(run);
  weld.reads(host.rings);
  if (host.sections.length === 0) return [];
  weld.joinAlong(run.sections);
  const hostSide = run.edges[0].side;
  const [own, point] = [edgeOf(run.side), edgeOf(hostSide)];
  const targets = spreadOut(nearest);
  const shifts = run.rings.map((ring, i) =>
    weld.pin(ring, own, { place: placeAlong(host, targets[i]), point }),
  );
  for (const [i, section] of run.sections.entries()) {
    weld.open(section, { side: run.side, kind: 'side-connection', beyond: placeAlong(host, targets[i]) });
    weld.straighten(host.rings.slice(nearest[i], nearest[i + 1] + 1), point);
    for (const beside of host.sections.slice(nearest[i], nearest[i + 1])) {
      weld.open(beside, { side: hostSide, kind: 'side-connection', beyond: section });
    }
  }
  for (const [end, way] of [
    [0, -1],
    [run.sections.length, 1],
  ] as const) {
    const beyond = walkFrom(run.rings[end], way, FADE * strideOf(run.rings[end].span));
    weld.reads(beyond.rings);
    weld.joinAlong(beyond.sections);
    weld.fade(beyond.rings, own, shifts[end], beyond.sections.length);
  }
  return [{ own: spansOf(run), other: spansOf(host), start: [run.rings[0], host.rings[0]] }];
}

/**
 * All side connections, as one weld. A route with the flag moves to one without; of two that both have it,
 * the later in `routes` moves all along, and they are connected wherever either is flagged.
 */
export function connectSides(
  routes: ReadonlyMap<RouteId, readonly Span[]>,
  threshold: number,
  search: OverlapSearch,
): { weld: Weld; connections: SideConnection[] } {
  const weld = new Weld();
  const connections: SideConnection[] = [];
  const ranks = new Map([...routes.keys()].map((route, rank) => [route, rank]));
  const rankOf = ({ route }: Span) => ranks.get(route) as number;
  const wanted = (own: Span, other: Span) =>
    routes.has(other.route)
      ? (own.from.sideConnect || other.from.sideConnect) && rankOf(own) > rankOf(other)
      : own.from.sideConnect;
  for (const spans of routes.values()) {
    const candidates = spans.filter(
      (span) => !span.isGap && (span.from.sideConnect || isNearFlag(span, threshold, search)),
    );
    for (const span of candidates) weld.read(span);
    for (const side of SIDES) {
      const face = (ring: Place) => facingEdge(ring, side, threshold, search, weld);
      for (const run of runsOf(candidates, side, face, wanted)) connections.push(...weldRun(run, weld));
    }
  }
  return { weld, connections };
}

/** Whether a span of another route within reach has the flag. */
export function isNearFlag(span: Span, threshold: number, search: OverlapSearch): boolean {
  let near = false;
  search.query(boundsOf(span, threshold), (other) => {
    near ||= other.from.sideConnect && other.route !== span.route;
  });
  return near;
}
