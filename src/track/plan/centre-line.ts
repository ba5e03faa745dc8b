// The Bézier of a plan. The tessellation shader does the same arithmetic, step for step.
import { clamp } from '../../math/scalar.ts';
import { FROM_BOTH_ENDS, GAUSS_EARLY, GAUSS_LATE, PLAN } from './plan.ts';

/** Below this speed the curve has stopped, at a cusp or a handle of no length, and has no direction. */
const STOPPED = 1e-9;

/** One coordinate of the curve. The velocity is a blend of its three legs: `early`, `middle` and `late`. */
class Axis {
  start = NaN;
  chord = NaN;
  early = NaN;
  middle = NaN;
  late = NaN;

  /** `at` is the plan's start plus the axis. */
  read(plan: Float64Array, at: number): void {
    this.start = plan[at + PLAN.START];
    this.chord = plan[at + PLAN.END] - this.start;
    this.early = plan[at + PLAN.START_HANDLE];
    this.late = plan[at + PLAN.END_HANDLE];
    this.middle = this.chord - this.early - this.late;
  }

  position(t: number): number {
    const u = 1 - t;
    return this.start + t * (3 * u * (u * this.early - t * this.late) + t * (3 - 2 * t) * this.chord);
  }

  velocity(t: number): number {
    const u = 1 - t;
    return 3 * (u * u * this.early + 2 * u * t * this.middle + t * t * this.late);
  }
}

/** A plan's curve, read once for many points along it. */
export class CentreLine {
  private readonly x = new Axis();
  private readonly y = new Axis();
  private readonly z = new Axis();
  /** The length up to each quarter of t, from 0. */
  private readonly lengths = new Float64Array(5);
  private readonly startForward = new Float64Array(3);
  private refinements = 0;

  read(plan: Float64Array, at: number): this {
    this.x.read(plan, at);
    this.y.read(plan, at + 1);
    this.z.read(plan, at + 2);
    for (let i = 0; i < 4; i++) this.lengths[i + 1] = plan[at + PLAN.LENGTHS + i];
    for (let i = 0; i < 3; i++) this.startForward[i] = plan[at + PLAN.START_FORWARD + i];
    this.refinements = plan[at + PLAN.REFINEMENTS];
    return this;
  }

  /** The t at which the curve has run `fraction` of its length. */
  parameterAt(fraction: number): number {
    const { lengths, refinements } = this;
    const distance = fraction * lengths[4];
    let quarter = 0;
    while (quarter < 3 && distance > lengths[quarter + 1]) quarter++;
    const whole = lengths[quarter + 1] - lengths[quarter];
    const wanted = distance - lengths[quarter];
    const first = quarter / 4;
    let t = first + wanted / Math.max(whole, STOPPED) / 4;
    for (let steps = refinements; steps > 0; steps--) {
      let run = this.lengthBetween(first, t);
      if (refinements === FROM_BOTH_ENDS)
        run += 4 * (t - first) * (whole - this.lengthBetween(t, first + 0.25) - run);
      t = clamp(t - (run - wanted) / Math.max(this.speed(t), STOPPED), first, first + 0.25);
    }
    return t;
  }

  writePosition(t: number, out: Float64Array, to: number): void {
    out[to] = this.x.position(t);
    out[to + 1] = this.y.position(t);
    out[to + 2] = this.z.position(t);
  }

  /** The unit tangent; where the curve has stopped, that of its first node. */
  writeForward(t: number, out: Float64Array, to: number): void {
    const x = this.x.velocity(t);
    const y = this.y.velocity(t);
    const z = this.z.velocity(t);
    const speed = Math.sqrt(x * x + y * y + z * z);
    if (speed > STOPPED) {
      out[to] = x / speed;
      out[to + 1] = y / speed;
      out[to + 2] = z / speed;
    } else out.set(this.startForward, to);
  }

  /** Spelt out, so that the engine finds room to inline all three of a Newton step's. */
  private speed(t: number): number {
    const { x, y, z } = this;
    const early = (1 - t) * (1 - t);
    const middle = 2 * (1 - t) * t;
    const late = t * t;
    const dx = 3 * (early * x.early + middle * x.middle + late * x.late);
    const dy = 3 * (early * y.early + middle * y.middle + late * y.late);
    const dz = 3 * (early * z.early + middle * z.middle + late * z.late);
    return Math.sqrt(dx * dx + dy * dy + dz * dz);
  }

  private lengthBetween(from: number, to: number): number {
    const width = to - from;
    return (width / 2) * (this.speed(from + width * GAUSS_EARLY) + this.speed(from + width * GAUSS_LATE));
  }
}

const line = new CentreLine();

// For one point of a plan.

export function parameterAt(plan: Float64Array, at: number, fraction: number): number {
  return line.read(plan, at).parameterAt(fraction);
}

export function writePosition(
  plan: Float64Array,
  at: number,
  t: number,
  out: Float64Array,
  to: number,
): void {
  line.read(plan, at).writePosition(t, out, to);
}

export function writeForward(plan: Float64Array, at: number, t: number, out: Float64Array, to: number): void {
  line.read(plan, at).writeForward(t, out, to);
}
