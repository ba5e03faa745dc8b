// A bend may be tightened a great deal within the tolerance, if only over a short way. That changes how a hairpin plays,
// and can fold its inner edge between the cross-sections that are compared.
import { vec3d } from 'wgpu-matrix';
import { writeForward, writePosition } from '../../track/plan/centre-line.ts';
import type { Span } from '../../track/span.ts';

/** Units of track within which two bends are the same one. */
const SAME_BEND = 10;
/** Even in the curve's parameter, and so closest at a short handle, where a pinch is. */
const PIECES = 24;
const ROUNDING = 1.005;

const [places, forwards] = [0, 1].map(() => [new Float64Array(3), new Float64Array(3)]);

function sharpestOf({ isGap, length, plan, at }: Span): number {
  let most = 0;
  for (let piece = 0; piece <= PIECES && !isGap && length > 0; piece++) {
    writePosition(plan, at, piece / PIECES, places[piece % 2], 0);
    writeForward(plan, at, piece / PIECES, forwards[piece % 2], 0);
    if (piece > 0)
      most = Math.max(most, vec3d.dist(forwards[0], forwards[1]) / vec3d.dist(places[0], places[1]));
  }
  return most;
}

/** Whether the span bends more tightly than `radius`, and than anything on or near the `old` spans that it replaces. */
export function pinches(span: Span, old: readonly Span[], radius: number): boolean {
  const curvature = sharpestOf(span) / ROUNDING;
  const isAsTight = (other: Span) => curvature <= sharpestOf(other);
  if (curvature < 1 / radius || old.some(isAsTight)) return false;
  for (const [end, way] of [
    [old[0], 'previous'],
    [old[old.length - 1], 'next'],
  ] as const) {
    for (let near = end[way], run = 0; near && run < SAME_BEND; near = near[way]) {
      if (isAsTight(near)) return false;
      run += Math.max(near.length, SAME_BEND / 100);
    }
  }
  return true;
}
