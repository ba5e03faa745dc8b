// The problems that geometry alone shows. Those that need a run are in playtest/.

import { vec3d } from 'wgpu-matrix';
import { findNode, findStart } from '../../layout/lookup.ts';
import { acos } from '../../math/repeatable.ts';
import { clamp, DEGREE } from '../../math/scalar.ts';
import type { Triple } from '../../math/vector.ts';
import { PLAN } from '../plan/plan.ts';
import { coordinateOf, Y } from '../rings/read-rings.ts';
import { RING } from '../rings/ring-layout.ts';
import { baseRingsOf, edgeOf, ringValue } from '../rings/rings.ts';
import { type Place, SIDES, type Span } from '../span.ts';
import { LEAST_UP } from '../steepness.ts';
import type { Track } from '../track.ts';
import { lowClearances } from './clearance.ts';
import { impossibleCrossings } from './crossing-problems.ts';
import { type Problem, whereIs } from './problem.ts';

/** Degrees of roll a unit. Faster than this, the edges of a default floor climb at more than 1 in 2.4. */
const ABRUPT_ROLL = 12;
const COINCIDENT = 0.01;

/** The worst place of a span, by a measure in which more is worse. */
interface Finding extends Place {
  readonly amount: number;
}

/** One finding for each stretch of consecutive spans that have any: its worst. */
function stretches(track: Track, inspect: (span: Span) => Finding | null): Finding[] {
  const worst: Finding[] = [];
  let last: Span | undefined;
  for (const span of track.spans()) {
    const finding = span.isGap ? null : inspect(span);
    if (!finding) continue;
    if (last?.next !== span) worst.push(finding);
    else if (finding.amount > worst[worst.length - 1].amount) worst[worst.length - 1] = finding;
    last = span;
  }
  return worst;
}

function worstOf(
  span: Span,
  count: number,
  measure: (index: number) => number,
  limit: number,
): Finding | null {
  let worst: Finding | null = null;
  for (let section = 0; section < count; section++) {
    const amount = measure(section);
    if (amount > (worst?.amount ?? limit)) worst = { span, section, amount };
  }
  return worst;
}

/** How far an edge runs against the direction of travel. */
function inspectFold(span: Span): Finding | null {
  const rings = baseRingsOf(span);
  const backwards = (section: number, edge: number) => {
    let run = 0;
    for (let axis = 0; axis < 3; axis++) {
      run +=
        (coordinateOf(rings, section + 1, edge, axis) - coordinateOf(rings, section, edge, axis)) *
        (coordinateOf(rings, section, RING.FORWARD, axis) +
          coordinateOf(rings, section + 1, RING.FORWARD, axis));
    }
    return -run;
  };
  const measure = (section: number) => Math.max(...SIDES.map((side) => backwards(section, edgeOf(side))));
  return span.length < COINCIDENT ? null : worstOf(span, span.sections, measure, 1e-9);
}

/** From the plan, since rings would miss a whole turn within one section. */
function inspectRoll(span: Span): Finding | null {
  const [, a, b, c] = span.plan.subarray(span.at + PLAN.ROLL);
  const peak = c === 0 ? 0 : clamp(-b / (3 * c), 0, 1);
  const rates = [0, peak, 1].map(
    (s) => Math.abs(a + s * (2 * b + 3 * s * c)) / DEGREE / Math.max(span.length, COINCIDENT),
  );
  const amount = Math.max(...rates);
  return amount > ABRUPT_ROLL ? { span, section: peak * span.sections, amount } : null;
}

function needsMaglock(track: Track, weightless: (point: Triple) => boolean): Problem[] {
  const onLap = new Set(track.lap.legs.map((leg) => leg.span));
  const inspect = (span: Span) => {
    const rings = baseRingsOf(span);
    const downwards = (section: number) => {
      const amount =
        -(coordinateOf(rings, section, RING.UP, Y) + coordinateOf(rings, section + 1, RING.UP, Y)) / 2;
      return amount > -LEAST_UP.gripping && weightless(ringValue({ span, section }, RING.CENTRE))
        ? -1
        : amount;
    };
    return span.from.maglock ? null : worstOf(span, span.sections, downwards, -LEAST_UP.gripping);
  };
  return stretches(track, inspect).map((finding) => ({
    kind: 'needs-maglock',
    severity:
      finding.amount > -0.05 && onLap.has(finding.span) && track.layout.play.physics !== 'Floorhugger'
        ? 'error'
        : 'warning',
    message: `The floor is ${Math.round(acos(-finding.amount) / DEGREE)}° from level without maglock, so a slow craft falls`,
    ...whereIs(track, finding),
  }));
}

function coincidentNodes(track: Track): Problem[] {
  return (
    track
      .spans()
      .filter(
        (span) => !span.from.teleporter && vec3d.dist(span.from.position, span.to.position) < COINCIDENT,
      )
      // A link may well start where its route ends.
      .filter((span) => span.index + 1 < track.routeOf(span).nodes.length || track.routeOf(span).closed)
      .map((span) => ({
        kind: 'coincident-nodes',
        severity: 'warning',
        message: `Node ${span.index} and the next are in the same place; delete or move one`,
        ...whereIs(track, { span, section: 0 }),
      }))
  );
}

function unreachableRoutes(track: Track): Problem[] {
  const exits = new Map<Span, Span[]>();
  for (const { end, branch, host } of track.junctions) {
    const [from, to] = end === 'entrance' ? [host.span, branch.span] : [branch.span, host.span];
    exits.set(from, [...(exits.get(from) ?? []), to]);
  }
  const start = findStart(track.layout);
  const reached = new Set(track.lap.legs.map((leg) => leg.span));
  for (const span of reached) {
    if (span.next) reached.add(span.next);
    for (const exit of exits.get(span) ?? []) reached.add(exit);
    for (const { kind, beyond } of span.openings) if (kind !== 'junction') reached.add(beyond.span);
  }
  const firstNodes = new Set([...reached].map((span) => span.to));
  return track.layout.routes.flatMap((route, index): Problem[] => {
    const [first] = route.nodes;
    if (!first || route === start?.route || firstNodes.has(first)) return [];
    if (track.spansOf(route.id).some((span) => reached.has(span))) return [];
    const message =
      route.nodes.length === 1
        ? `Route ${index} has only node 0, and so no track`
        : `No craft can drive on to route ${index}; move its first node to another route's side, or link to it`;
    return [
      {
        kind: 'unreachable-route',
        severity: 'warning',
        message,
        route: index,
        node: 0,
        position: first.position,
      },
    ];
  });
}

function openCircuit(track: Track): Problem[] {
  const { lap, layout } = track;
  if (lap.closed || (layout.sprint && lap.legs.length > 0)) return [];
  const last = lap.legs.at(-1)?.span.to;
  const end = last ? findNode(layout, last.id) : findStart(layout);
  const message = last
    ? 'The track does not lead back to the start; close the route, link it, or join its end to another'
    : 'There is no track after the start';
  const position = end?.node.position ?? [0, 0, 0];
  return [
    {
      kind: 'open-circuit',
      severity: 'error',
      message,
      route: end?.routeIndex ?? 0,
      node: end?.nodeIndex ?? 0,
      position,
    },
  ];
}

/** `weightless` says where zones take gravity away, so that no maglock is needed. */
export function geometricProblems(
  track: Track,
  weightless: (point: Triple) => boolean = () => false,
): Problem[] {
  const folds = stretches(track, inspectFold).map(
    (finding): Problem => ({
      kind: 'fold',
      severity: 'warning',
      message: 'The inner edge crosses itself; widen the turn or narrow the floor',
      ...whereIs(track, finding),
    }),
  );
  const rolls = stretches(track, inspectRoll).map(
    (finding): Problem => ({
      kind: 'abrupt-roll',
      severity: 'warning',
      message: `The track rolls ${Math.round(finding.amount)}° a unit here; spread the tilt until it is under ${ABRUPT_ROLL}°`,
      ...whereIs(track, finding),
    }),
  );
  return [
    ...openCircuit(track),
    ...impossibleCrossings(track),
    ...needsMaglock(track, weightless),
    ...folds,
    ...lowClearances(track),
    ...rolls,
    ...coincidentNodes(track),
    ...unreachableRoutes(track),
  ];
}
