import type { Shape } from '../../layout/layout.ts';
import { hypot } from '../../math/repeatable.ts';
import { clamp, DEGREE } from '../../math/scalar.ts';
import type { Triple } from '../../math/vector.ts';
import { parameterAt } from '../../track/plan/centre-line.ts';
import { PLAN } from '../../track/plan/plan.ts';
import { CrossSection } from '../../track/rings/cross-section.ts';
import type { Span } from '../../track/span.ts';
import type { Sample, Tolerance } from './sample.ts';

/** Well short of half a turn, so that which way a span rolls is never in doubt, even in a CTL file. */
const MOST_TWIST = 150 * DEGREE;
const PROJECTION_STEPS = 3;

/** How a span strays from its samples. */
export interface SpanError {
  /** The largest miss, as a multiple of the tolerance. */
  error: number;
  /** The sample at which it occurs. */
  worst: number;
  /** Normal equations for the changes of its two tangent distances that bring it nearest the samples. */
  startStart: number;
  startEnd: number;
  endEnd: number;
  startPull: number;
  endPull: number;
}

const ring = new CrossSection();
const { centre, forward } = ring;
const SQUARE_TO_TRACK = [ring.across, ring.up];

const along = (x: number, y: number, z: number) => x * forward[0] + y * forward[1] + z * forward[2];

const missOf = (v: Triple, own: Float64Array) => hypot(v[0] - own[0], v[1] - own[1], v[2] - own[2]);

/** How far a point lies beside the line that runs forward through one of the ring's points. */
function sidewaysMiss(x: number, y: number, z: number, own: Float64Array): number {
  const [dx, dy, dz] = [x - own[0], y - own[1], z - own[2]];
  const ahead = along(dx, dy, dz);
  return Math.sqrt(Math.max(0, dx * dx + dy * dy + dz * dz - ahead * ahead));
}

function extentMiss(
  { position: p, forward: f, right: r }: Sample,
  extent: Triple,
  own: Float64Array,
): number {
  const [x, y, z] = extent;
  return sidewaysMiss(
    p[0] + r[0] * x + (f[1] * r[2] - f[2] * r[1]) * y + f[0] * z,
    p[1] + r[1] * x + (f[2] * r[0] - f[0] * r[2]) * y + f[1] * z,
    p[2] + r[2] * x + (f[0] * r[1] - f[1] * r[0]) * y + f[2] * z,
    own,
  );
}

function shapeMiss(sample: Sample, { leftFloor, leftWall, rightFloor, rightWall }: Shape): number {
  const top = (floor: Triple, wall: Triple): Triple => [
    floor[0] + wall[0],
    floor[1] + wall[1],
    floor[2] + wall[2],
  ];
  return Math.max(
    extentMiss(sample, leftFloor, ring.left),
    extentMiss(sample, rightFloor, ring.right),
    extentMiss(sample, top(leftFloor, leftWall), ring.leftTop),
    extentMiss(sample, top(rightFloor, rightWall), ring.rightTop),
  );
}

/** Leaves in `ring` the span's cross-section through the point, and returns its fraction of the length. */
function project(span: Span, [x, y, z]: Triple, guess: number, near: number): number {
  let fraction = guess;
  for (let step = 1; ; step++) {
    ring.cut(span, fraction);
    const ahead = along(x - centre[0], y - centre[1], z - centre[2]);
    if (Math.abs(ahead) < near || step === PROJECTION_STEPS) return fraction;
    fraction = clamp(fraction + ahead / span.length, 0, 1);
  }
}

/** Only motion across the track counts: a handle that slides the curve along itself changes nothing. */
function addPull({ plan, at, from, to }: Span, fraction: number, position: Triple, sums: SpanError): void {
  const t = parameterAt(plan, at, fraction);
  const startWeight = (3 * (1 - t) * (1 - t) * t) / from.tangentDistance;
  const endWeight = (-3 * (1 - t) * t * t) / to.tangentDistance;
  for (const axis of SQUARE_TO_TRACK) {
    let [start, end, miss] = [0, 0, 0];
    for (let i = 0; i < 3; i++) {
      start += axis[i] * plan[at + PLAN.START_HANDLE + i] * startWeight;
      end += axis[i] * plan[at + PLAN.END_HANDLE + i] * endWeight;
      miss += axis[i] * (position[i] - centre[i]);
    }
    sums.startStart += start * start;
    sums.startEnd += start * end;
    sums.endEnd += end * end;
    sums.startPull += start * miss;
    sums.endPull += end * miss;
  }
}

/** The samples that a route is fitted to. */
export interface Target {
  readonly samples: readonly Sample[];
  /** From the first sample to each, and last of all round to the first again. */
  readonly distances: Float64Array;
  readonly tolerance: Tolerance;
}

export function noError(worst: number): SpanError {
  return { error: 0, worst, startStart: 0, startEnd: 0, endEnd: 0, startPull: 0, endPull: 0 };
}

/** Compares the span with up to `probes` of the samples between `first` and `last`, on which its nodes lie. */
export function measureSpan(
  span: Span,
  target: Target,
  first: number,
  last: number,
  probes: number,
): SpanError {
  const { samples, distances, tolerance } = target;
  const sums = noError((first + last) >> 1);
  const roll = span.at + PLAN.ROLL;
  const twist = span.plan[roll + 1] + span.plan[roll + 2] + span.plan[roll + 3];
  if (Math.abs(twist) > MOST_TWIST || span.length < tolerance.distance / 100)
    return { ...sums, error: Infinity };
  const steps = Math.min(last - first, probes + 1);
  for (let step = 1; step < steps; step++) {
    const index = first + Math.round(((last - first) * step) / steps);
    const sample = samples[index];
    const guess = (distances[index] - distances[first]) / (distances[last] - distances[first]);
    const fraction = project(span, sample.position, guess, tolerance.distance / 8);
    const turned = Math.max(missOf(sample.forward, forward), missOf(sample.right, ring.across));
    const moved = Math.max(
      missOf(sample.position, centre),
      sample.shape ? shapeMiss(sample, sample.shape) : 0,
    );
    const error = Math.max(moved / tolerance.distance, turned / (tolerance.degrees * DEGREE));
    if (error > sums.error) {
      sums.error = error;
      sums.worst = index;
    }
    addPull(span, fraction, sample.position, sums);
  }
  return sums;
}
