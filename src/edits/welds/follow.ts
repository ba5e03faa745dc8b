// A lane's nodes stay where the designer put them until its end goes too far. Then they follow, as a rope would.
import { vec3d } from 'wgpu-matrix';
import type { TrackNode } from '../../layout/layout.ts';
import { degreesBetween, type Triple, triple, type Vec3, zeroVector } from '../../math/vector.ts';
import { reachOf } from '../../track/plan/reach.ts';
import type { Seat } from './seat.ts';
import { indexFrom, type Tie } from './ties.ts';

/** A node stays while its neighbour moves by no more than this share of the chord between them. */
const SLACK = 0.3;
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

const nodeIn = ({ lane: { route }, end }: Tie, steps: number): TrackNode =>
  route.nodes[indexFrom(end, route.nodes, steps)];

/** Where the node next to a carried end goes from `point`: far enough that the lane neither kinks nor lies on its host. */
function makeRoom({ tie, was, is, position, away }: Carriage, point: Vec3, slack = Infinity): Triple {
  const next = nodeIn(tie, 1);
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

function pullOnNext(carriage: Carriage, slack: number, shift: Vec3): Vec3 {
  const point = vec3d.add(nodeIn(carriage.tie, 1).position, shift);
  return vec3d.sub(makeRoom(carriage, point, slack), point);
}

/** How far a node goes when the one before it, which lies `chord` behind, goes by `pull`. */
function passOn(pull: Vec3, chord: Vec3, slack: number): Vec3 {
  const length = vec3d.len(chord);
  const keepsAhead = (own: Vec3) =>
    vec3d.dot(vec3d.sub(pull, own), chord) <= length * Math.max(0, length - SHORTEST_CHORD) + ROUNDING;
  return firstThat(keepsAhead, within(slack * length, zeroVector(), pull), pull);
}

/** As much as both pull the same way. */
function sharedBy(a: Vec3, b: Vec3): Vec3 {
  const way = vec3d.normalize(vec3d.add(a, b));
  return vec3d.mulScalar(way, Math.max(0, Math.min(vec3d.dot(a, way), vec3d.dot(b, way))));
}

/** Ends that part by more than the slack allows share the difference out evenly. */
function slackBetween([first, last = first]: readonly Carriage[]): number {
  const chord = vec3d.sub(last.tie.node.position, first.tie.node.position);
  const parting = vec3d.dist(chord, vec3d.sub(last.position, first.position));
  return parting > SLACK * vec3d.len(chord) ? parting / vec3d.len(chord) : SLACK;
}

/** Whether the node so many steps in from an end is neither welded, nor one that the edit moved or added. */
function isFree(
  nodes: readonly TrackNode[],
  carriages: readonly Carriage[],
  { tie }: Carriage,
  steps: number,
): boolean {
  const { position } = nodes[indexFrom(tie.end, nodes, steps)] ?? {};
  return steps <= nodes.length - carriages.length && position === nodeIn(tie, steps)?.position;
}

/** Where the nodes that the ends pull go, by index. */
export function pulled(nodes: readonly TrackNode[], carriages: readonly Carriage[]): Map<number, Vec3> {
  const slack = slackBetween(carriages);
  const pulling = carriages.filter((carriage) => isFree(nodes, carriages, carriage, 1));
  const [a, b] = pulling.map((carriage) => pullOnNext(carriage, slack, zeroVector()));
  // A host that pushes both ends of a lane would otherwise run over its middle.
  const shift = b ? sharedBy(a, b) : zeroVector();
  const pulls = new Map<number, Vec3>();
  for (const carriage of pulling) {
    const { tie } = carriage;
    let pull = pullOnNext(carriage, slack, shift);
    for (let steps = 1; isFree(nodes, carriages, carriage, steps); steps++) {
      if (steps > 1)
        pull = passOn(pull, vec3d.sub(nodeIn(tie, steps).position, nodeIn(tie, steps - 1).position), slack);
      if (vec3d.len(pull) + vec3d.len(shift) === 0) break;
      const index = indexFrom(tie.end, nodes, steps);
      // Of two pulls the stronger counts for more, and two alike are as one.
      const other = pulls.get(index) ?? pull;
      pulls.set(index, vec3d.lerp(other, pull, vec3d.len(pull) / (vec3d.len(other) + vec3d.len(pull) || 1)));
    }
  }
  const positions = new Map<number, Vec3>();
  for (const [index, pull] of pulls)
    positions.set(index, vec3d.add(vec3d.add(nodes[index].position, shift), pull));
  return withRoom(nodes, pulling, positions);
}

/** Adds to `positions` what it takes to give each end room. */
export function withRoom(
  nodes: readonly TrackNode[],
  carriages: readonly Carriage[],
  positions = new Map<number, Vec3>(),
): Map<number, Vec3> {
  for (const carriage of nodes.length > carriages.length ? carriages : []) {
    const index = indexFrom(carriage.tie.end, nodes, 1);
    const position = makeRoom(carriage, positions.get(index) ?? nodes[index].position);
    if (positions.has(index) || !vec3d.equals(position, nodes[index].position))
      positions.set(index, position);
  }
  return positions;
}
