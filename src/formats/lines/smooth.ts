// Smoothing along a line whose steps are even.
import { smoothStep } from '../../math/scalar.ts';
import type { Jitter } from './jitter.ts';
import { blended, inPlan, lengthOf, type Polyline } from './polyline.ts';

/** So many passes of a decaying mean, each way, come near a Gaussian. */
const PASSES = 3;
/** Multiples of the jitter's reach, for the corners and for the rest. */
const [NARROW, WIDE] = [0.6, 1.6];

/** A blur whose standard deviation is `spread` steps. The ends of an open line stay where they are. */
export function blurred(values: readonly number[], closed: boolean, spread: number): number[] {
  const last = values.length - 1;
  const margin = Math.min(last, Math.ceil(6 * spread));
  const padded = Float64Array.from({ length: values.length + 2 * margin }, (_, at) => {
    const i = at - margin;
    if (i < 0) return closed ? values[i + last + 1] : 2 * values[0] - values[-i];
    if (i > last) return closed ? values[i - last - 1] : 2 * values[last] - values[2 * last - i];
    return values[i];
  });
  const variance = Math.min(spread * spread, (last * last) / 36) / PASSES;
  const memory = variance / (variance + 1 + Math.sqrt(2 * variance + 1));
  for (let pass = 0; pass < 2 * PASSES; pass++) {
    for (let i = 1; i < padded.length; i++) padded[i] += memory * (padded[i - 1] - padded[i]);
    padded.reverse();
  }
  return [...padded.subarray(margin, margin + values.length)];
}

/** Smooths some columns over `reach`. What a blur takes off is blurred and put back, so that bends do not shrink. */
export function smoothed(line: Polyline, columns: readonly number[], reach: number): Polyline {
  const { closed } = line;
  const spread = (reach * line.points.length) / lengthOf(line);
  const points = line.points.map((point) => [...point]);
  for (const column of columns) {
    const values = points.map((point) => point[column]);
    const once = blurred(values, closed, spread);
    const twice = blurred(once, closed, spread);
    for (const [i, point] of points.entries()) point[column] = 2 * once[i] - twice[i];
  }
  return { points, closed };
}

/** Smooths the plan widely, except where that would move it by more than jitter could have: in real corners. */
export function withoutJitter(line: Polyline, { size, reach }: Jitter): Polyline {
  const [narrow, wide] = [NARROW, WIDE].map((times) => smoothed(line, [0, 2], times * reach).points);
  const misses = narrow.map((point, i) => inPlan(point, wide[i]) / size);
  const nearby = blurred(misses, line.closed, (reach * narrow.length) / lengthOf(line));
  const points = wide.map((point, i) => blended(point, narrow[i], smoothStep(nearby[i] - 0.5)));
  return { points, closed: line.closed };
}
