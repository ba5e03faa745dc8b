import { BOX_SIZE } from '../../math/box-tree.ts';
import { PLAN, RING, RING_SIZE } from '../plan/plan.ts';
import type { Span } from '../span.ts';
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
