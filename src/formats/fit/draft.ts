import { createNode, createRoute, DEFAULT_SHAPE } from '../../layout/create.ts';
import type { TrackNode } from '../../layout/layout.ts';
import { nearestTurn } from '../../math/scalar.ts';
import { triple } from '../../math/vector.ts';
import { aimNode, type Chain, isVertical } from '../../track/plan/node-frames.ts';
import { planSpans } from '../../track/plan/plan-spans.ts';
import { RouteChain } from '../../track/plan/route-chain.ts';
import { rounded, type Sample } from './sample.ts';
import { measureSpan, noError, type SpanError, type Target } from './span-error.ts';

/** Enough samples of a span to choose nodes by. The finished fit is checked against them all. */
const ROUGH_PROBES = 15;
const POSITION_STEPS = 10_000;
const ANGLE_STEPS = 1_000;
/** Nearer the vertical than this, rounding the pitch could swing the level frame that tilt is measured from. */
const ROUNDABLE_CLIMB = 0.999;

type DraftNode = { -readonly [Key in keyof TrackNode]: TrackNode[Key] };

/** A node, and the sample that it lies on. */
export interface Pick {
  readonly sample: number;
  readonly node: DraftNode;
  /** The error that dropping it was last found to cause, or 0 if its neighbours have changed since. */
  cost: number;
}

export function pickSample({ samples }: Target, sample: number): Pick {
  const { position, shape = DEFAULT_SHAPE, flags } = samples[sample];
  const place = triple(position.map((value) => rounded(value, POSITION_STEPS)));
  return { sample, node: createNode(place, { shape, ...flags }), cost: 0 };
}

/** The angles that give the chain's node a frame, with the tilt in the turn nearest `nearTilt`. */
export function anglesFor(
  chain: Chain,
  index: number,
  { forward, right }: Omit<Sample, 'position'>,
  nearTilt: number,
): ReturnType<typeof aimNode> {
  const { tangentYaw, tangentPitch, tilt } = aimNode(chain, index, forward, right);
  const tidy = (angle: number) =>
    Math.abs(forward[1]) < ROUNDABLE_CLIMB ? rounded(angle, ANGLE_STEPS) : angle;
  return {
    tangentYaw: tidy(tangentYaw),
    tangentPitch: tidy(tangentPitch),
    tilt: rounded(nearestTurn(tilt, nearTilt), ANGLE_STEPS),
  };
}

/** A route while it is being fitted. Its spans come from the planner that will build them. */
export class Draft {
  readonly nodes: DraftNode[];
  private chain: RouteChain;

  constructor(
    readonly target: Target,
    readonly picks: Pick[],
    readonly closed: boolean,
  ) {
    this.nodes = picks.map(({ node }) => node);
    this.chain = new RouteChain(createRoute(this.nodes, { closed }));
  }

  get spanCount(): number {
    return this.chain.spanCount;
  }

  /** The indices from `first` to `last`, taken round the closure, or cut off at the ends of an open route. */
  range(first: number, last: number): number[] {
    const count = this.picks.length;
    const indices: number[] = [];
    for (let index = first; index <= last; index++) {
      if (this.closed) indices.push((index + 2 * count) % count);
      else if (index >= 0 && index < count) indices.push(index);
    }
    return indices;
  }

  /** Yaw and pitch count from the automatic tangent, so they change whenever a node's neighbours do. */
  aim(first = 0, last = this.picks.length - 1): void {
    let tilt = 0;
    const aimAt = (index: number) => {
      const { node, sample } = this.picks[index];
      Object.assign(node, anglesFor(this.chain, index, this.target.samples[sample], tilt));
      tilt = node.tilt;
    };
    const indices = this.range(first, last);
    indices.forEach(aimAt);
    // A vertical node's tilt hangs on its neighbours', which are now known.
    if (indices.some((index) => isVertical(this.target.samples[this.picks[index].sample].forward))) {
      tilt = 0;
      indices.forEach(aimAt);
    }
  }

  /** The sample on which span `index` ends. */
  endOf(index: number): number {
    return this.picks[index + 1]?.sample ?? this.target.samples.length;
  }

  measure(index: number, probes = ROUGH_PROBES): SpanError {
    const [first, last] = [this.picks[index].sample, this.endOf(index)];
    if (last - first < 2) return noError(first);
    return measureSpan(planSpans(this.chain, index, index + 1, 1)[0], this.target, first, last, probes);
  }

  remove(index: number): void {
    this.picks.splice(index, 1);
    this.nodes.splice(index, 1);
    this.chain = new RouteChain(this.chain.route);
  }

  insert(index: number, pick: Pick): void {
    this.picks.splice(index, 0, pick);
    this.nodes.splice(index, 0, pick.node);
    this.chain = new RouteChain(this.chain.route);
  }
}
