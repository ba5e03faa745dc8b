import { BOX_SIZE } from '../../math/box-tree.ts';
import { MODIFIER, MODIFIER_SIZE, PLAN } from '../plan/plan.ts';
import type { Span } from '../span.ts';
import type { Rings, Xyz } from './read-rings.ts';
import { RING, RING_SIZE } from './ring-layout.ts';
import { baseRingsOf } from './rings.ts';

/** The box round a span before any weld, grown by `margin`. */
export function boundsOf({ plan, at }: Span, margin = 0): Float64Array {
  const box = new Float64Array(BOX_SIZE);
  for (let axis = 0; axis < 3; axis++) {
    box[axis] = plan[at + PLAN.BOUNDS + axis] - margin;
    box[axis + 3] = plan[at + PLAN.BOUNDS + axis + 3] + margin;
  }
  return box;
}

/** The box round a span as it is drawn: a weld may pull points out of the planned one. */
export function weldedBoundsOf(span: Span): Float64Array {
  const box = boundsOf(span);
  const { modifiers } = span;
  if (!modifiers) return box;
  // The shifts are added as `ringsOf` adds them, since a track that is only drawn never needs the welded rings.
  const rings = baseRingsOf(span);
  const { LEFT_TOP, LEFT, CENTRE, RIGHT, RIGHT_TOP } = RING;
  const { SHIFT_LEFT_TOP, SHIFT_LEFT, SHIFT_CENTRE, SHIFT_RIGHT, SHIFT_RIGHT_TOP } = MODIFIER;
  for (let axis = 0; axis < 3; axis++) {
    let low = box[axis];
    let high = box[axis + 3];
    for (let ring = axis, row = axis; ring < rings.length; ring += RING_SIZE, row += MODIFIER_SIZE) {
      const left = rings[ring + LEFT] + modifiers[row + SHIFT_LEFT];
      const centre = rings[ring + CENTRE] + modifiers[row + SHIFT_CENTRE];
      const right = rings[ring + RIGHT] + modifiers[row + SHIFT_RIGHT];
      const leftTop = rings[ring + LEFT_TOP] + modifiers[row + SHIFT_LEFT] + modifiers[row + SHIFT_LEFT_TOP];
      const rightTop =
        rings[ring + RIGHT_TOP] + modifiers[row + SHIFT_RIGHT] + modifiers[row + SHIFT_RIGHT_TOP];
      low = Math.min(low, leftTop, left, centre, right, rightTop);
      high = Math.max(high, leftTop, left, centre, right, rightTop);
    }
    box[axis] = low;
    box[axis + 3] = high;
  }
  return box;
}

/** Whether the point is within `reach` of the box round a section's floor and walls. */
export function isNearSection(rings: Rings, section: number, point: Xyz, reach: number): boolean {
  const at = section * RING_SIZE;
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let value = RING.LEFT_TOP + axis; value <= RING.RIGHT_TOP + axis; value += 3) {
      low = Math.min(low, rings[at + value], rings[at + RING_SIZE + value]);
      high = Math.max(high, rings[at + value], rings[at + RING_SIZE + value]);
    }
    const coordinate = axis === 0 ? point.x : axis === 1 ? point.y : point.z;
    if (coordinate < low - reach || coordinate > high + reach) return false;
  }
  return true;
}
