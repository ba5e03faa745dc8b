// A lane's nodes stay where the designer put them until its end goes too far. Then they follow, as a rope would.
import { vec3d } from 'wgpu-matrix';
import type { TrackNode } from '../../layout/layout.ts';
import { degreesBetween, type Triple, triple, type Vec3 } from '../../math/vector.ts';
import { reachOf } from '../../track/plan/plan-spans.ts';
import type { Seat } from './seat.ts';
import { indexFrom, type Tie } from './ties.ts';

/** A node stays while its neighbour moves by no more than this share of the chord between them. */
export const SLACK = 0.3;
/** Many small edits can do what one large one would, so these hold however the lane got there. */
const SHORTEST_CHORD = 10;
const SHARPEST_KINK = 30;
/** Units between the walls of a lane and the edge of its host, by the lane's second node. */
const VERGE = 1;
const BISECTIONS = 16;
const ROUNDING = 1e-4;

/** A welded end on its way from one seat to another. */
export interface Carriage {
  readonly tie: Tie;
  readonly was: Seat;
  readonly is: Seat;
  /** Where the end goes, and the direction in which the lane then leaves it. */
  readonly position: Triple;
  readonly away: Triple;
}

/** The first point on the way from `from` to `to` that will do. `to` does, and so does all beyond that point. */
function firstThat(does: (point: Vec3) => boolean, from: Vec3, to: Vec3): Triple {
  if (does(from)) return triple(from);
  let [low, high] = [0, 1];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (low + high) / 2;
    if (does(vec3d.lerp(from, to, middle))) high = middle;
    else low = middle;
  }
  return triple(vec3d.lerp(from, to, high));
}

/** From `from` towards `to`, until it is no further from it than `slack`. */
function within(slack: number, from: Vec3, to: Vec3): Vec3 {
  const distance = vec3d.dist(from, to);
  return distance > slack ? vec3d.lerp(to, from, slack / distance) : from;
}

const nodeIn = ({ lane: { route }, end }: Tie, steps: number): TrackNode | undefined =>
  route.nodes[indexFrom(end, route.nodes, steps)];

/** Where the node next to a carried end goes from `point`: far enough that the lane neither kinks nor lies on its host. */
export function makeRoom({ tie, was, is, position, away }: Carriage, point: Vec3, slack = Infinity): Triple {
  const next = nodeIn(tie, 1) as TrackNode;
  const carried = was.carry(next.position, is);
  const measure = (at: Vec3) => {
    const chord = vec3d.sub(at, position);
    const out = vec3d.dot(vec3d.sub(at, is.position), is.outward);
    return { out, ahead: vec3d.dot(chord, away), kink: degreesBetween(chord, away) };
  };
  const old = measure(carried);
  const hasRoom = (at: Vec3) => {
    const { out, ahead, kink } = measure(at);
    return (
      out >= Math.min(old.out, reachOf(next.shape) + VERGE) - ROUNDING &&
      ahead >= Math.min(old.ahead, SHORTEST_CHORD) - ROUNDING &&
      kink <= Math.max(old.kink, SHARPEST_KINK) + ROUNDING
    );
  };
  return firstThat(hasRoom, within(slack * vec3d.dist(carried, position), point, carried), carried);
}

/** How far each of the first `count` nodes in from a carried end moves, up to the first that stays. */
export function pullsOf(carriage: Carriage, slack: number, isFree: (steps: number) => boolean): Vec3[] {
  const pulls: Vec3[] = [];
  for (let steps = 1; isFree(steps); steps++) {
    const [previous, { position }] = [steps - 1, steps].map(
      (each) => nodeIn(carriage.tie, each) as TrackNode,
    );
    const last = pulls.at(-1);
    const chord = vec3d.sub(position, previous.position);
    const length = vec3d.len(chord);
    const keepsAhead = (pull: Vec3) =>
      vec3d.dot(vec3d.sub(last as Vec3, pull), chord) <=
      length * Math.max(0, length - SHORTEST_CHORD) + ROUNDING;
    const pull = last
      ? firstThat(keepsAhead, within(slack * length, [0, 0, 0], last), last)
      : vec3d.sub(makeRoom(carriage, position, slack), position);
    if (vec3d.lengthSq(pull) === 0) break;
    pulls.push(pull);
  }
  return pulls;
}

/** For a node that both ends pull: the stronger counts for more, and two alike are as one. */
export function bothPulls(a: Vec3, b: Vec3): Vec3 {
  return vec3d.lerp(a, b, vec3d.len(b) / (vec3d.len(a) + vec3d.len(b)));
}
