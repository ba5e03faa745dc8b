// A corner's curvature rises and then falls, and so does the rate at which a bank rolls in. Those changes are the design, and Smooth would
// wear the corner away if it lessened them.
import { clamp } from '../../math/scalar.ts';

/** The first of `indices` by which half of their weight is reached. */
function halfWay(indices: readonly number[], weightOf: (index: number) => number, total: number): number {
  let left = total / 2;
  const reaches = (index: number) => {
    left -= weightOf(index);
    return left <= 0;
  };
  return indices.find(reaches) ?? indices[0];
}

/**
 * For each step from one of `values` to the next, the share of it that is the flank of a hump: positive where that rises.
 * A hump is a run of one sign, and `counts` says from its area and usual level how surely it is meant, from 0 to 1.
 */
export function flanksOf(
  values: readonly number[],
  lengths: readonly number[],
  counts: (area: number, level: number) => number,
): Float64Array {
  const flanks = new Float64Array(values.length);
  const areaAt = (index: number) => Math.abs(values[index]) * lengths[index];
  for (let first = 0, end = 1; first < values.length; first = end++) {
    const sign = Math.sign(values[first]);
    while (Math.sign(values[end]) === sign) end++;
    const hump = Array.from({ length: end - first }, (_, i) => first + i);
    const area = hump.reduce((sum, index) => sum + areaAt(index), 0);
    if (!(area > 0)) continue;
    const byHeight = hump.toSorted((a, b) => sign * (values[a] - values[b]));
    const level = Math.abs(values[halfWay(byHeight, areaAt, area)]);
    const [sure, top] = [counts(area, level), byHeight[hump.length - 1]];
    // What stands above the usual level is a kink in it.
    const within = (index: number) => clamp(sign * values[index], 0, level);
    for (let step = Math.max(0, first - 1); sure > 0 && step < Math.min(end, values.length - 1); step++) {
      const share = Math.abs((within(step + 1) - within(step)) / (values[step + 1] - values[step])) || 0;
      flanks[step] += (step < top ? sign : -sign) * sure * share;
    }
  }
  return flanks;
}
