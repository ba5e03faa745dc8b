import { vec3d } from 'wgpu-matrix';
import type { TrackNode } from '../../layout/layout.ts';
import { atan2, TURN } from '../../math/repeatable.ts';
import { clamp, DEGREE, nearestTurn } from '../../math/scalar.ts';
import { type Triple, triple, type Vec3 } from '../../math/vector.ts';
import type { Span } from '../span.ts';
import { writeForward } from './centre-line.ts';
import { type Chain, FRAME, type NodeFrame, tiltChange } from './node-frames.ts';
import { PLAN } from './plan.ts';
import { SAME_ANGLE } from './vertical.ts';

/** Radians within which a quarter or a half turn is exact, but for rounding. */
const TIE = SAME_ANGLE * DEGREE;
/** An axis whose cosine to every tangent is below this is square to the span. */
const SQUARE = 1e-4;
/** Axes whose cosines to the tangents are within this are as good as each other. */
const AS_GOOD = 1e-6;
/** Nodes each way that are asked which way a half twist goes, and how far aside one must lie to say. */
const WITNESSES = 64;
const ASIDE = 1e-3;

/**
 * Writes the roll cubic: from `start` through `twist` radians, leaving and arriving at the nodes' rates.
 * Slopes of up to three times the mean keep a cubic running one way.
 */
export function writeRoll(
  plan: Float64Array,
  at: number,
  start: number,
  twist: number,
  startRate: number,
  endRate: number,
): void {
  plan[at + PLAN.ROLL] = start - TURN * Math.round(start / TURN);
  if (twist === 0) {
    plan[at + PLAN.ROLL + 1] = plan[at + PLAN.ROLL + 2] = plan[at + PLAN.ROLL + 3] = 0;
    return;
  }
  const length = plan[at + PLAN.LENGTHS + 3];
  const leaving = clamp((startRate * length) / twist, 0, 3);
  const arriving = clamp((endRate * length) / twist, 0, 3);
  plan[at + PLAN.ROLL + 1] = twist * leaving;
  plan[at + PLAN.ROLL + 2] = twist * (3 - 2 * leaving - arriving);
  plan[at + PLAN.ROLL + 3] = twist * (leaving + arriving - 2);
}

const levelRightOf = (frame: Float64Array): Triple => [frame[FRAME.LEVEL_X], 0, frame[FRAME.LEVEL_Z]];

/** The direction that stays farthest from the span's tangents: for a loop, the loop's own axis. */
function chooseAxis(plan: Float64Array, at: number, a: Float64Array, b: Float64Array): Vec3 {
  const tangents = [0.2, 0.4, 0.5, 0.6, 0.8].map((t) => {
    const forward = vec3d.create();
    writeForward(plan, at, t, forward, 0);
    return forward as Vec3;
  });
  const [start, middle, end] = [triple(a), tangents[2], triple(b)];
  tangents.push(start, end);
  const bends = [vec3d.cross(start, end), vec3d.cross(start, middle), vec3d.cross(middle, end)];
  const candidates = [
    levelRightOf(a),
    ...bends.filter((bend) => vec3d.length(bend) > 1e-3).map((bend) => vec3d.normalize(bend)),
    levelRightOf(b),
  ];
  const nearness = candidates.map((axis) => Math.max(...tangents.map((t) => Math.abs(vec3d.dot(axis, t)))));
  // Along a plane curve any axis square to it gives the same frames, so the far end's is not needed.
  const square = nearness.indexOf(Math.min(...nearness.slice(0, -1)));
  if (nearness[square] < SQUARE) return candidates[square];
  const least = Math.min(...nearness);
  const best = candidates.filter((_, i) => nearness[i] < least + AS_GOOD);
  if (best.length === 1) return best[0];
  // A symmetrical span has a best axis at each end, and to pick either would favour a direction of travel.
  const sum = vec3d.create();
  for (const axis of best) vec3d.addScaled(sum, axis, vec3d.dot(axis, sum) < -SQUARE ? -1 : 1, sum);
  return vec3d.normalize(sum);
}

function rollFrom(axis: Vec3, forward: Vec3, right: Vec3): number {
  const unrolled = vec3d.cross(axis, forward);
  return atan2(vec3d.dot(right, vec3d.cross(forward, unrolled)), vec3d.dot(right, unrolled));
}

type Level = Pick<NodeFrame, 'forward' | 'levelRight'>;

function levelTurnAbout(axis: Vec3, from: Level, to: Level): number {
  const turn = rollFrom(axis, to.forward, to.levelRight) - rollFrom(axis, from.forward, from.levelRight);
  return nearestTurn(turn, 0, TURN);
}

/** Whether the span has floor that comes near the vertical, and so does not measure its roll from the level. */
export const isSteep = ({ plan, at, isGap }: Span): boolean => !isGap && plan[at + PLAN.AXIS + 1] !== 1;

/** Radians that a span would twist if its nodes, which have these frames, had the same tilt. */
export function levelTurnOf(span: Span, from: Level, to: Level): number {
  return isSteep(span) ? levelTurnAbout(triple(span.plan, span.at + PLAN.AXIS), from, to) : 0;
}

/**
 * Radians of twist within a route, to the nearest turn. Where the level frame turns over, half a turn of the
 * change of tilt only keeps the track as it was, and is not a twist.
 */
export function expectedTwist(levelTurn: number, change: number): number {
  return change - (Math.abs(levelTurn) > TURN / 4 + TIE ? Math.sign(change) * Math.PI : 0);
}

/** Radians that a span rolls from end to end. */
export function twistOf({ plan, at }: Span): number {
  return plan[at + PLAN.ROLL + 1] + plan[at + PLAN.ROLL + 2] + plan[at + PLAN.ROLL + 3];
}

/**
 * Which way a half twist goes where the track turns over within one plane. The nearest node that a mirror would
 * change decides, the lower side first. With none, the stretch is its own mirror image and either way will do.
 */
function handedness(chain: Chain, index: number, levelRight: Vec3): number {
  const [from, to] = [chain.nodeAt(index), chain.nodeAt(index + 1)] as TrackNode[];
  const climb = to.position[1] < from.position[1] ? -1 : 1;
  for (let asked = 0; asked < 2 * WITNESSES; asked++) {
    const ahead = (asked % 2 === 0) === climb < 0;
    const node = chain.nodeAt(ahead ? index + 1 + (asked >> 1) : index - (asked >> 1));
    if (!node) continue;
    const aside = vec3d.dot(vec3d.sub(node.position, from.position), levelRight);
    const lean = Math.abs(aside) > ASIDE ? aside : node.tangentYaw || node.tilt * climb;
    if (lean !== 0) return Math.sign(lean);
  }
  return 1;
}

/**
 * Plans the roll of the chain's span `index`, which comes near the vertical, between node frames `a` and `b`. It
 * twists by their mismatch, in the whole turn nearest the expected. Says whether it had to ask farther nodes.
 */
export function planSteepRoll(
  plan: Float64Array,
  at: number,
  a: Float64Array,
  b: Float64Array,
  chain: Chain,
  index: number,
): boolean {
  const axis = chooseAxis(plan, at, a, b);
  plan.set(axis, at + PLAN.AXIS);
  const [start, end] = [a, b].map((frame) => rollFrom(axis, triple(frame), triple(frame, FRAME.RIGHT)));
  const [from, to] = [a, b].map((frame) => ({ forward: triple(frame), levelRight: levelRightOf(frame) }));
  const change = tiltChange(chain, index) * DEGREE;
  const expected = chain.wraps(index) ? 0 : expectedTwist(levelTurnAbout(axis, from, to), change);
  let twist = nearestTurn(end - start, expected, TURN);
  const tied = Math.abs(twist - expected) > Math.PI - TIE;
  if (tied) {
    const way = Math.sign(change) || handedness(chain, index, from.levelRight);
    twist = nearestTurn(end - start, expected + way, TURN);
  }
  writeRoll(plan, at, start, twist, a[FRAME.ROLL_RATE], b[FRAME.ROLL_RATE]);
  return tied && change === 0;
}
