// The place on a host's edge at which a lane's end sits, before an edit and after it.
import { vec3d } from 'wgpu-matrix';
import type { TrackNode } from '../../layout/layout.ts';
import { type Triple, triple, type Vec3 } from '../../math/vector.ts';
import { type EdgePoint, nearestOnEdge } from '../../track/joins/edges.ts';
import { planSpans } from '../../track/plan/plan-spans.ts';
import { CrossSection } from '../../track/rings/cross-section.ts';
import { otherSide, type Side, type Span } from '../../track/span.ts';
import { isReversed, type NodeFinder, type Spot, type Tie } from './ties.ts';

/** Less than this, in units or radians, is the rounding of an edit that left the edge where it was. */
const UNMOVED = 1e-3;
/** Units that an end would rather go than sit on floor that faces a quarter turn from its own, as in a new loop. */
const A_QUARTER_TURN = 40;

/** A point of an edge, with its axes. Those of the other edge are their mirror image. */
export class Seat {
  readonly position: Triple;
  readonly forward: Triple;
  readonly outward: Triple;
  readonly up: Triple;

  constructor(
    span: Span,
    readonly fraction: number,
    side: Side,
  ) {
    const ring = new CrossSection().cut(span, fraction);
    this.position = triple(ring[side]);
    this.forward = triple(ring.forward);
    this.outward = triple(vec3d.mulScalar(ring.across, side === 'left' ? -1 : 1));
    this.up = triple(ring.up);
  }

  /** The direction that is to `other` as this one is to this seat. */
  turn(direction: Vec3, other: Seat): Triple {
    const turned = vec3d.create();
    for (const axis of ['forward', 'outward', 'up'] as const)
      vec3d.addScaled(turned, other[axis], vec3d.dot(direction, this[axis]), turned);
    return triple(turned);
  }

  carry(point: Vec3, other: Seat): Triple {
    return triple(vec3d.add(other.position, this.turn(vec3d.sub(point, this.position), other)));
  }

  isAt(other: Seat): boolean {
    return (['position', 'forward', 'up'] as const).every(
      (key) => vec3d.dist(this[key], other[key]) < UNMOVED,
    );
  }
}

const seatAt = ({ place: { span, section }, side }: EdgePoint) =>
  new Seat(span, section / span.sections, side);

const seats = new WeakMap<Tie, Seat>();

/** Found once for all the steps of a drag. */
export function seatBefore(tie: Tie): Seat {
  const seat = seats.get(tie) ?? seatAt(nearestOnEdge(tie.span, tie.side, tie.node.position));
  seats.set(tie, seat);
  return seat;
}

/** The nearest node that is left, from the one at `index` on or back. */
function survivor({ chain, index }: Spot, step: 1 | -1, finder: NodeFinder): Spot | undefined {
  for (let passed = 0; passed < chain.route.nodes.length; passed++) {
    const spot = finder.find({ chain, index: index + step * passed });
    if (spot) return spot;
  }
  return undefined;
}

/** The nodes that now begin the spans in the place of the tie's. None if the host no longer runs through. */
function stretchFor({ host }: Tie, finder: NodeFinder): Spot[] {
  const first = survivor(host, -1, finder);
  const last = survivor({ ...host, index: host.index + 1 }, 1, finder);
  const stretch = new Map<TrackNode, Spot>();
  for (let spot = first; spot && last; ) {
    const { chain, index } = spot;
    if (index >= chain.spanCount || stretch.has(chain.route.nodes[index])) break;
    stretch.set(chain.route.nodes[index], spot);
    if (chain.nodeAt(index + 1) === last.chain.nodeAt(last.index)) return [...stretch.values()];
    spot = chain.wraps(index) && chain.after ? { chain: chain.after, index: 0 } : { chain, index: index + 1 };
  }
  return [];
}

/**
 * As far along the same span, or where nodes came or went, the most like place on the spans that replace it. The very
 * same seat if that has not moved, and null if there is no floor.
 */
export function seatAfter(
  tie: Tie,
  finder: NodeFinder,
  sectionLength: number,
  mirrored: boolean,
): Seat | null {
  const was = seatBefore(tie);
  const spot = finder.find(tie.host);
  if (spot && isReversed(tie, spot)) return was;
  const side = mirrored ? otherSide(tie.side) : tie.side;
  const unlikeness = ({ position, forward, up }: Seat) =>
    vec3d.dist(position, was.position) +
    A_QUARTER_TURN * (2 - vec3d.dot(forward, was.forward) - vec3d.dot(up, was.up));
  const [seat] = stretchFor(tie, finder)
    .flatMap(({ chain, index }) => planSpans(chain, index, index + 1, sectionLength))
    .filter((span) => !span.isGap)
    .map((span) =>
      span.from.id === tie.span.from.id && span.to.id === tie.span.to.id
        ? new Seat(span, was.fraction, side)
        : seatAt(nearestOnEdge(span, side, was.position)),
    )
    .sort((a, b) => unlikeness(a) - unlikeness(b));
  if (!seat) return null;
  return seat.isAt(was) ? was : seat;
}
