// What is wrong with a stretch of floor: its width, its folds, its roll and how far it overhangs.
import { acos } from '../../math/repeatable.ts';
import { clamp, DEGREE } from '../../math/scalar.ts';
import type { Triple } from '../../math/vector.ts';
import { PLAN } from '../plan/plan.ts';
import { coordinateOf, type Rings, Y } from '../rings/read-rings.ts';
import { RING } from '../rings/ring-layout.ts';
import { baseRingsOf, edgeOf, ringValue } from '../rings/rings.ts';
import { type Place, SIDES, type Span } from '../span.ts';
import { LEAST_UP } from '../steepness.ts';
import type { Track } from '../track.ts';
import { COINCIDENT } from './corner-faults.ts';
import { endOf, runsOf, whereIs } from './places.ts';
import type { Fault } from './problem.ts';

/** Degrees of roll a unit. Faster than this, the edges of a default floor climb at more than 1 in 2.4. */
const ABRUPT_ROLL = 12;
/** The width of a craft's hull. */
const NARROWEST = 0.4;

/** The worst place of a span, by a measure in which more is worse. */
interface Finding extends Place {
  readonly amount: number;
}

interface Stretch {
  worst: Finding;
  readonly spans: Span[];
}

/** Consecutive spans that each have a finding are one stretch, also over a circuit's closure. */
function stretches(track: Track, inspect: (span: Span) => Finding | null): Stretch[] {
  const byFirst = new Map<Span | null, Stretch>();
  let open: Stretch | undefined;
  const extend = (stretch: Stretch, { worst, spans }: Stretch) => {
    if (worst.amount > stretch.worst.amount) stretch.worst = worst;
    for (const span of spans) stretch.spans.push(span);
  };
  for (const span of track.spans()) {
    const worst = span.isGap ? null : inspect(span);
    if (!worst) continue;
    const own = { worst, spans: [span] };
    if (open?.spans.at(-1)?.next === span) extend(open, own);
    else {
      open = own;
      byFirst.set(span, own);
    }
  }
  for (const stretch of byFirst.values()) {
    const { next } = stretch.spans[stretch.spans.length - 1];
    const following = byFirst.get(next);
    if (!following || following === stretch) continue;
    extend(stretch, following);
    byFirst.delete(next);
  }
  return [...byFirst.values()];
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

/** Edges that have changed sides give less than none. */
function widthAt(rings: Rings, ring: number): number {
  let width = 0;
  for (let axis = 0; axis < 3; axis++) {
    width +=
      (coordinateOf(rings, ring, RING.RIGHT, axis) - coordinateOf(rings, ring, RING.LEFT, axis)) *
      coordinateOf(rings, ring, RING.ACROSS, axis);
  }
  return width;
}

function inspectWidth(span: Span): Finding | null {
  const rings = baseRingsOf(span);
  return worstOf(span, span.sections + 1, (ring) => -widthAt(rings, ring), -NARROWEST + 1e-9);
}

export function narrows(track: Track): Fault[] {
  return stretches(track, inspectWidth).map(({ worst, spans }) => {
    const fromNarrowNodes = spans.filter((span) => widthAt(baseRingsOf(span), 0) < NARROWEST);
    return {
      kind: 'too-narrow',
      cause:
        worst.amount > 0
          ? "The floor's left and right edges have changed sides"
          : `The floor is only ${Math.abs(worst.amount).toFixed(2)} units wide, and a craft is ${NARROWEST}`,
      remedy: 'widen it',
      ...(worst.section === worst.span.sections ? endOf(track, worst.span) : whereIs(track, worst)),
      ...(fromNarrowNodes.length > 0 && { stretch: runsOf(track, fromNarrowNodes) }),
    };
  });
}

export function folds(track: Track): Fault[] {
  return stretches(track, inspectFold).map(({ worst }) => ({
    kind: 'fold',
    cause: 'The inner edge crosses itself',
    remedy: 'widen the turn or narrow the floor',
    ...whereIs(track, worst),
  }));
}

export function abruptRolls(track: Track): Fault[] {
  return stretches(track, inspectRoll).map(({ worst }) => ({
    kind: 'abrupt-roll',
    cause: `The track rolls ${Math.round(worst.amount)}° a unit here`,
    remedy: `spread the tilt until it is under ${ABRUPT_ROLL}°, or use Least Twist on the nodes round it`,
    ...whereIs(track, worst),
  }));
}

/** `weightless` says where zones take gravity away, so that no maglock is needed. */
export function needsMaglock(track: Track, weightless: (point: Triple) => boolean): Fault[] {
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
  return stretches(track, inspect).map(({ worst, spans }) => ({
    kind: 'needs-maglock',
    cause: `The floor is ${Math.round(acos(-worst.amount) / DEGREE)}° from level without maglock`,
    risk: 'a slow craft falls',
    remedy:
      spans.length > 1
        ? `turn maglock on from node ${spans[0].index} to node ${spans[spans.length - 1].index}`
        : `turn maglock on at node ${spans[0].index}`,
    ...whereIs(track, worst),
    stretch: runsOf(track, spans),
  }));
}
