// The Bézier of a plan. The tessellation shader does the same arithmetic, step for step.
import { clamp } from '../../math/scalar.ts';
import { FROM_BOTH_ENDS, GAUSS_EARLY, GAUSS_LATE, PLAN } from './plan.ts';

/** Below this speed the curve has stopped, at a cusp or a handle of no length, and has no direction. */
const STOPPED = 1e-9;

/** One axis of the velocity; `at` is the plan's start plus the axis. */
function velocity(plan: Float64Array, at: number, t: number): number {
  const start = plan[at + PLAN.START_HANDLE];
  const end = plan[at + PLAN.END_HANDLE];
  const middle = plan[at + PLAN.END] - plan[at + PLAN.START] - start - end;
  const u = 1 - t;
  return 3 * (u * u * start + 2 * u * t * middle + t * t * end);
}

function speed(plan: Float64Array, at: number, t: number): number {
  const x = velocity(plan, at, t);
  const y = velocity(plan, at + 1, t);
  const z = velocity(plan, at + 2, t);
  return Math.sqrt(x * x + y * y + z * z);
}

function lengthBetween(plan: Float64Array, at: number, from: number, to: number): number {
  const width = to - from;
  return (
    (width / 2) * (speed(plan, at, from + width * GAUSS_EARLY) + speed(plan, at, from + width * GAUSS_LATE))
  );
}

/** The t at which the curve has run `fraction` of its length. */
export function parameterAt(plan: Float64Array, at: number, fraction: number): number {
  const lengths = at + PLAN.LENGTHS;
  const distance = fraction * plan[lengths + 3];
  let quarter = 0;
  while (quarter < 3 && distance > plan[lengths + quarter]) quarter++;
  const before = quarter === 0 ? 0 : plan[lengths + quarter - 1];
  const wanted = distance - before;
  const first = quarter / 4;
  let t = first + wanted / Math.max(plan[lengths + quarter] - before, STOPPED) / 4;
  const refinements = plan[at + PLAN.REFINEMENTS];
  for (let steps = refinements; steps > 0; steps--) {
    let run = lengthBetween(plan, at, first, t);
    if (refinements === FROM_BOTH_ENDS) {
      const rest = lengthBetween(plan, at, t, first + 0.25);
      run += 4 * (t - first) * (plan[lengths + quarter] - before - rest - run);
    }
    t = clamp(t - (run - wanted) / Math.max(speed(plan, at, t), STOPPED), first, first + 0.25);
  }
  return t;
}

export function writePosition(
  plan: Float64Array,
  at: number,
  t: number,
  out: Float64Array,
  to: number,
): void {
  const u = 1 - t;
  for (let i = 0; i < 3; i++) {
    const start = plan[at + PLAN.START + i];
    const chord = plan[at + PLAN.END + i] - start;
    const handles = u * plan[at + PLAN.START_HANDLE + i] - t * plan[at + PLAN.END_HANDLE + i];
    out[to + i] = start + t * (3 * u * handles + t * (3 - 2 * t) * chord);
  }
}

/** The unit tangent; where the curve has stopped, that of its first node. */
export function writeForward(plan: Float64Array, at: number, t: number, out: Float64Array, to: number): void {
  const length = speed(plan, at, t);
  for (let i = 0; i < 3; i++) {
    out[to + i] = length > STOPPED ? velocity(plan, at + i, t) / length : plan[at + PLAN.START_FORWARD + i];
  }
}
