// Measures of the floor at a ring, for colouring the track and for plots.

import { asin } from '../../math/repeatable.ts';
import { clamp, DEGREE } from '../../math/scalar.ts';
import { coordinateOf, Y } from '../../track/rings/read-rings.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringsOf } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';

/** Degrees of turn a unit, in the floor's own plane; positive to the right. */
export function curvatureAt(span: Span, ring: number): number {
  if (span.isGap || span.length === 0) return 0;
  const rings = ringsOf(span);
  const [first, last] = [Math.max(0, ring - 1), Math.min(span.sections, ring + 1)];
  let turn = 0;
  for (let axis = 0; axis < 3; axis++) {
    const change =
      coordinateOf(rings, last, RING.FORWARD, axis) - coordinateOf(rings, first, RING.FORWARD, axis);
    turn += change * coordinateOf(rings, ring, RING.ACROSS, axis);
  }
  return (turn * span.sections) / ((last - first) * span.length * DEGREE);
}

function climbOf(span: Span, ring: number, direction: number): number {
  return asin(clamp(coordinateOf(ringsOf(span), ring, direction, Y), -1, 1)) / DEGREE;
}

/** Degrees, positive uphill. */
export function slopeAt(span: Span, ring: number): number {
  return climbOf(span, ring, RING.FORWARD);
}

/** Degrees from level or from upside down, positive raising the right edge. */
export function bankAt(span: Span, ring: number): number {
  return climbOf(span, ring, RING.ACROSS);
}
