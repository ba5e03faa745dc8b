import type { Shape, TrackNode } from '../../layout/layout.ts';
import { EASING_OVERSHOOT } from '../../math/easing.ts';
import { DEGREE } from '../../math/scalar.ts';
import { Span } from '../span.ts';
import { FRAME, FRAME_SIZE, tiltChange, writeNodeFrame } from './node-frames.ts';
import { FROM_BOTH_ENDS, GAUSS_EARLY, GAUSS_LATE, PLAN, PLAN_SIZE } from './plan.ts';
import type { RouteChain } from './route-chain.ts';
import { slidesWhenReversed } from './slide.ts';
import { planSteepRoll, writeRoll } from './span-roll.ts';

/** The squared sine of 64°. Steeper than this, the level frame swings too fast to measure roll from. */
const STEEP = 0.81;
/** Newton steps for a curve whose speed varies much, as it does with very short or long handles. */
const UNEVEN_REFINEMENTS = 5;
/** More than a straight's length loses when it is turned and its ends are rounded, and less than anyone would type. */
const LENGTH_ROUNDING = 5e-5;

function writeCurve(
  plan: Float64Array,
  at: number,
  from: TrackNode,
  to: TrackNode,
  a: Float64Array,
  b: Float64Array,
): number {
  const x = to.position[0] - from.position[0];
  const y = to.position[1] - from.position[1];
  const z = to.position[2] - from.position[2];
  const chord = Math.sqrt(x * x + y * y + z * z);
  const startHandle = (chord / 3) * from.tangentDistance;
  const endHandle = (chord / 3) * to.tangentDistance;
  for (let i = 0; i < 3; i++) {
    plan[at + PLAN.START + i] = from.position[i];
    plan[at + PLAN.END + i] = to.position[i];
    plan[at + PLAN.START_HANDLE + i] = a[i] * startHandle;
    plan[at + PLAN.END_HANDLE + i] = b[i] * endHandle;
    plan[at + PLAN.START_FORWARD + i] = a[i];
    plan[at + PLAN.START_RIGHT + i] = a[FRAME.RIGHT + i];
    plan[at + PLAN.END_FORWARD + i] = b[i];
    plan[at + PLAN.END_RIGHT + i] = b[FRAME.RIGHT + i];
  }
  return chord;
}

/** Writes the four lengths and the Newton steps, and says whether the curve comes near the vertical. */
function writeLengths(plan: Float64Array, at: number): boolean {
  // The velocity is 3·(c + t·(b + t·a)).
  const cx = plan[at + PLAN.START_HANDLE];
  const cy = plan[at + PLAN.START_HANDLE + 1];
  const cz = plan[at + PLAN.START_HANDLE + 2];
  const ex = plan[at + PLAN.END_HANDLE];
  const ey = plan[at + PLAN.END_HANDLE + 1];
  const ez = plan[at + PLAN.END_HANDLE + 2];
  const bx = 2 * (plan[at + PLAN.END] - plan[at + PLAN.START] - ex - 2 * cx);
  const by = 2 * (plan[at + PLAN.END + 1] - plan[at + PLAN.START + 1] - ey - 2 * cy);
  const bz = 2 * (plan[at + PLAN.END + 2] - plan[at + PLAN.START + 2] - ez - 2 * cz);
  const ax = ex - cx - bx;
  const ay = ey - cy - by;
  const az = ez - cz - bz;
  let length = 0;
  let slowest = Infinity;
  let fastest = 0;
  let steep = false;
  for (let sample = 0; sample < 8; sample++) {
    const t = ((sample >> 1) + (sample & 1 ? GAUSS_LATE : GAUSS_EARLY)) / 4;
    const x = cx + t * (bx + t * ax);
    const y = cy + t * (by + t * ay);
    const z = cz + t * (bz + t * az);
    const squared = x * x + y * y + z * z;
    if (y * y > STEEP * squared) steep = true;
    if (squared < slowest) slowest = squared;
    if (squared > fastest) fastest = squared;
    length += Math.sqrt(squared) * (3 / 8);
    plan[at + PLAN.LENGTHS + (sample >> 1)] = length;
  }
  plan[at + PLAN.REFINEMENTS] = fastest > 2 * slowest ? UNEVEN_REFINEMENTS : 1;
  return steep;
}

function reachOfSide(floor: readonly number[], wall: readonly number[]): number {
  const x = floor[0] + wall[0];
  const y = floor[1] + wall[1];
  const z = floor[2] + wall[2];
  return Math.max(x * x + y * y + z * z, floor[0] * floor[0] + floor[1] * floor[1] + floor[2] * floor[2]);
}

/** How far the shape's farthest point is from the centre line. */
export function reachOf(shape: Shape): number {
  return Math.sqrt(
    Math.max(reachOfSide(shape.leftFloor, shape.leftWall), reachOfSide(shape.rightFloor, shape.rightWall)),
  );
}

/** How far any point of the track between two nodes can be from the centre line. */
export function reachBetween(from: TrackNode, to: TrackNode): number {
  const start = reachOf(from.shape);
  if (from.shape === to.shape) return start;
  const end = reachOf(to.shape);
  const { interpolation } = from;
  const overshoots = interpolation.startsWith('back') || interpolation.startsWith('elastic');
  return Math.max(start, end) + (overshoots ? EASING_OVERSHOOT * (start + end) : 0);
}

/** A Bézier lies within the box round its four control points. */
function writeBounds(plan: Float64Array, at: number, reach: number): void {
  for (let i = 0; i < 3; i++) {
    const start = plan[at + PLAN.START + i];
    const end = plan[at + PLAN.END + i];
    const early = start + plan[at + PLAN.START_HANDLE + i];
    const late = end - plan[at + PLAN.END_HANDLE + i];
    plan[at + PLAN.BOUNDS + i] = Math.min(start, end, early, late) - reach;
    plan[at + PLAN.BOUNDS + 3 + i] = Math.max(start, end, early, late) + reach;
  }
}

/** A straight is often exactly half way between two counts, and then has the greater at every heading. */
function countSections(length: number, chord: number, sectionLength: number): number {
  const straight = length - chord < LENGTH_ROUNDING;
  return Math.max(1, Math.round((straight ? length + LENGTH_ROUNDING : length) / sectionLength));
}

/** The frames at a span's two ends, which swap roles from one span to the next. */
const frames = [new Float64Array(FRAME_SIZE), new Float64Array(FRAME_SIZE)];

/** Plans the chain's spans from `first` up to, but not including, `end`. */
export function planSpans(chain: RouteChain, first: number, end: number, sectionLength: number): Span[] {
  const spans: Span[] = [];
  if (end <= first) return spans;
  const plan = new Float64Array((end - first) * PLAN_SIZE);
  let [a, b] = frames;
  let from = chain.nodeAt(first) as TrackNode;
  writeNodeFrame(chain, first, from, a);
  for (let index = first, at = 0; index < end; index++, at += PLAN_SIZE) {
    const to = chain.nodeAt(index + 1) as TrackNode;
    // A link ends on another route's first node, whose frame is that route's to give.
    const lastNode = index + 1 === chain.route.nodes.length;
    writeNodeFrame(lastNode ? (chain.after as RouteChain) : chain, lastNode ? 0 : index + 1, to, b);
    const chord = writeCurve(plan, at, from, to, a, b);
    const reach = reachBetween(from, to);
    let sections = 0;
    let undecided = false;
    if (from.jump || from.teleporter) plan[at + PLAN.LENGTHS + 3] = from.teleporter ? 0 : chord;
    else {
      const steep = writeLengths(plan, at) || a[1] * a[1] > STEEP || b[1] * b[1] > STEEP;
      if (steep) {
        undecided = planSteepRoll(plan, at, a, b, chain, index);
        if (slidesWhenReversed(plan, at, reach)) plan[at + PLAN.REFINEMENTS] = FROM_BOTH_ENDS;
      } else {
        const change = tiltChange(chain, index) * DEGREE;
        plan[at + PLAN.AXIS + 1] = 1;
        writeRoll(plan, at, from.tilt * DEGREE, change, a[FRAME.ROLL_RATE], b[FRAME.ROLL_RATE]);
      }
      sections = countSections(plan[at + PLAN.LENGTHS + 3], chord, sectionLength);
    }
    writeBounds(plan, at, reach);
    const span = new Span(chain.route.id, from, to, plan, at, sections);
    span.index = index;
    span.undecided = undecided;
    spans.push(span);
    from = to;
    const spent = a;
    a = b;
    b = spent;
  }
  return spans;
}

export const planSpan = (chain: RouteChain, index: number, sectionLength: number): Span =>
  planSpans(chain, index, index + 1, sectionLength)[0];

export function samePlan(a: Span, b: Span): boolean {
  if (a.from !== b.from || a.to !== b.to || a.sections !== b.sections || a.undecided !== b.undecided)
    return false;
  for (let i = 0; i < PLAN_SIZE; i++) if (a.plan[a.at + i] !== b.plan[b.at + i]) return false;
  return true;
}
