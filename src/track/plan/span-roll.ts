import { vec3d } from 'wgpu-matrix';
import { atan2, TURN } from '../../math/repeatable.ts';
import { clamp, nearestTurn } from '../../math/scalar.ts';
import { triple, type Vec3 } from '../../math/vector.ts';
import { writeForward } from './centre-line.ts';
import { FRAME } from './node-frames.ts';
import { PLAN } from './plan.ts';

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
  if (twist === 0) return;
  const length = plan[at + PLAN.LENGTHS + 3];
  const leaving = clamp((startRate * length) / twist, 0, 3);
  const arriving = clamp((endRate * length) / twist, 0, 3);
  plan[at + PLAN.ROLL + 1] = twist * leaving;
  plan[at + PLAN.ROLL + 2] = twist * (3 - 2 * leaving - arriving);
  plan[at + PLAN.ROLL + 3] = twist * (leaving + arriving - 2);
}

const levelRightOf = (frame: Float64Array): Vec3 => [frame[FRAME.LEVEL_X], 0, frame[FRAME.LEVEL_Z]];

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
  ];
  const nearness = candidates.map((axis) => Math.max(...tangents.map((t) => Math.abs(vec3d.dot(axis, t)))));
  return candidates[nearness.indexOf(Math.min(...nearness))];
}

function rollFrom(axis: Vec3, forward: Vec3, right: Vec3): number {
  const unrolled = vec3d.cross(axis, forward);
  return atan2(vec3d.dot(right, vec3d.cross(forward, unrolled)), vec3d.dot(right, unrolled));
}

/**
 * Plans the roll of a span that comes near the vertical, between node frames `a` and `b`. It twists by their
 * mismatch, in the whole turn nearest the change of tilt. Where the level frame turns over, half a turn of
 * that change only keeps the track as it was, and is not a twist.
 */
export function planSteepRoll(
  plan: Float64Array,
  at: number,
  a: Float64Array,
  b: Float64Array,
  tiltChange: number,
  wraps: boolean,
): void {
  const axis = chooseAxis(plan, at, a, b);
  plan.set(axis, at + PLAN.AXIS);
  const [start, end] = [a, b].map((frame) => rollFrom(axis, triple(frame), triple(frame, FRAME.RIGHT)));
  const [levelStart, levelEnd] = [a, b].map((frame) => rollFrom(axis, triple(frame), levelRightOf(frame)));
  const turnsOver = Math.abs(nearestTurn(levelEnd - levelStart, 0, TURN)) > TURN / 4;
  const expected = wraps ? 0 : tiltChange - (turnsOver ? Math.sign(tiltChange) * Math.PI : 0);
  const twist = nearestTurn(end - start, expected, TURN);
  writeRoll(plan, at, start, twist, a[FRAME.ROLL_RATE], b[FRAME.ROLL_RATE]);
}
