import { BOX_SIZE } from '../../math/box-tree.ts';
import { PLAN } from '../plan/plan.ts';
import type { Span } from '../span.ts';
import type { Rings, Xyz } from './read-rings.ts';
import { RING, RING_SIZE } from './ring-layout.ts';
import { ringsOf } from './rings.ts';

/** The box round a span before any weld, grown by `margin`. */
export function boundsOf({ plan, at }: Span, margin = 0): Float64Array {
  const box = plan.slice(at + PLAN.BOUNDS, at + PLAN.BOUNDS + BOX_SIZE);
  for (let axis = 0; axis < 3; axis++) {
    box[axis] -= margin;
    box[axis + 3] += margin;
  }
  return box;
}

/** The box round a span as it is drawn: a weld may pull points out of the planned one. */
export function weldedBoundsOf(span: Span): Float64Array {
  const box = boundsOf(span);
  if (!span.modifiers) return box;
  const rings = ringsOf(span);
  for (let ring = 0; ring < rings.length; ring += RING_SIZE) {
    for (let value = RING.LEFT_TOP; value < RING.RIGHT_TOP + 3; value++) {
      box[value % 3] = Math.min(box[value % 3], rings[ring + value]);
      box[(value % 3) + 3] = Math.max(box[(value % 3) + 3], rings[ring + value]);
    }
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
