import type { Place } from '../span.ts';

/**
 * Track laid on a grid often lies exactly on a threshold, or half way between two rings. Values within this count as
 * equal, so that the choice is the same at every heading. It is more than a turned layout's rounding.
 */
export const ROUNDING = 1e-5;

/** Of two that are as near, the later. */
export function nearestRing({ span, section }: Place): Place {
  return { span, section: Math.round(section + ROUNDING) };
}
