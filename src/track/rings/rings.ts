// A span's rings, evaluated on first use and kept.
import { vec3d } from 'wgpu-matrix';
import { zeros } from '../../math/slab.ts';
import type { Triple } from '../../math/vector.ts';
import { MODIFIER, MODIFIER_SIZE } from '../plan/plan.ts';
import type { Place, Side, Span } from '../span.ts';
import { writeBaseRings } from './base-rings.ts';
import { RING, RING_SIZE } from './ring-layout.ts';

let onEvaluated: ((span: Span) => void) | undefined;

/** Tells `keeper` of each span of this thread that gets its rings, so that it can let them go again. */
export function watchRings(keeper: typeof onEvaluated): void {
  onEvaluated = keeper;
}

function evaluateBaseRings(span: Span): Float64Array {
  onEvaluated?.(span);
  const sections = Math.max(1, span.sections);
  const rings = zeros((sections + 1) * RING_SIZE);
  writeBaseRings(span, 0, sections, rings);
  return rings;
}

function weldRings(base: Float64Array, modifiers: Float64Array): Float64Array {
  const rings = zeros(base.length);
  rings.set(base);
  for (let ring = 0, row = 0; row < modifiers.length; ring += RING_SIZE, row += MODIFIER_SIZE) {
    for (let i = 0; i < 3; i++) {
      rings[ring + RING.LEFT_TOP + i] += modifiers[row + MODIFIER.SHIFT_LEFT + i];
      rings[ring + RING.LEFT + i] += modifiers[row + MODIFIER.SHIFT_LEFT + i];
      rings[ring + RING.CENTRE + i] += modifiers[row + MODIFIER.SHIFT_CENTRE + i];
      rings[ring + RING.RIGHT + i] += modifiers[row + MODIFIER.SHIFT_RIGHT + i];
      rings[ring + RING.RIGHT_TOP + i] += modifiers[row + MODIFIER.SHIFT_RIGHT + i];
      rings[ring + RING.LEFT_TOP + i] += modifiers[row + MODIFIER.SHIFT_LEFT_TOP + i];
      rings[ring + RING.RIGHT_TOP + i] += modifiers[row + MODIFIER.SHIFT_RIGHT_TOP + i];
    }
  }
  return rings;
}

/** The span's `sections + 1` rings as they are drawn and driven, laid out by RING. A gap has two: its lip and its landing. */
export function ringsOf(span: Span): Float64Array {
  span.rings ??= span.modifiers ? weldRings(baseRingsOf(span), span.modifiers) : baseRingsOf(span);
  return span.rings;
}

/** The rings before any weld, from which modifiers are derived. */
export function baseRingsOf(span: Span): Float64Array {
  span.baseRings ??= evaluateBaseRings(span);
  return span.baseRings;
}

function interpolate(rings: Float64Array, section: number, value: number): Triple {
  const ring = Math.floor(section);
  const at = ring * RING_SIZE + value;
  const point: Triple = [rings[at], rings[at + 1], rings[at + 2]];
  if (ring === section) return point;
  for (let i = 0; i < 3; i++) point[i] += (rings[at + RING_SIZE + i] - point[i]) * (section - ring);
  return point;
}

/** One of the RING values at a place, straight between its two rings. */
export function ringValue({ span, section }: Place, value: number): Triple {
  return interpolate(ringsOf(span), section, value);
}

export function baseRingValue({ span, section }: Place, value: number): Triple {
  return interpolate(baseRingsOf(span), section, value);
}

/** Of the floor, from edge to edge. */
export function floorWidthAt(place: Place): number {
  return vec3d.distance(ringValue(place, RING.LEFT), ringValue(place, RING.RIGHT));
}

/** The RING value of the floor's edge on a side. */
export function edgeOf(side: Side): number {
  return side === 'left' ? RING.LEFT : RING.RIGHT;
}

/** The RING value of the wall's top on a side. */
export function topOf(side: Side): number {
  return side === 'left' ? RING.LEFT_TOP : RING.RIGHT_TOP;
}

/** The part of a section's wall that is drawn, as two fractions of the section, or null for none. */
export function standingWall(span: Span, section: number, side: Side): readonly [number, number] | null {
  if (!span.modifiers) return (side === 'left' ? span.from.leftWall : span.from.rightWall) ? [0, 1] : null;
  const at = section * MODIFIER_SIZE + (side === 'left' ? MODIFIER.LEFT_WALL : MODIFIER.RIGHT_WALL);
  return span.modifiers[at + 1] > span.modifiers[at] ? [span.modifiers[at], span.modifiers[at + 1]] : null;
}

/** False where an override has put another route's floor in this section's place. */
export function floorIsDrawn(span: Span, section: number): boolean {
  return !span.modifiers || span.modifiers[section * MODIFIER_SIZE + MODIFIER.FLOOR] > 0;
}
