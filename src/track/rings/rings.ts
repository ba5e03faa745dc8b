// The CPU twin of the tessellation shader: the same cross-sections, for physics, checks and exports.
import { vec3d } from 'wgpu-matrix';
import { ease } from '../../math/easing.ts';
import { cos, sin } from '../../math/repeatable.ts';
import { type Triple, triple } from '../../math/vector.ts';
import { parameterAt, writeForward, writePosition } from '../plan/centre-line.ts';
import { MODIFIER, MODIFIER_SIZE, PLAN } from '../plan/plan.ts';
import type { Place, Side, Span } from '../span.ts';
import { RING, RING_SIZE } from './ring-layout.ts';

function copyVector(source: Float64Array, from: number, out: Float64Array, to: number): void {
  for (let i = 0; i < 3; i++) out[to + i] = source[from + i];
}

/** Writes a × b; all three lie in `out`. */
function writeCross(out: Float64Array, a: number, b: number, to: number): void {
  const x = out[a + 1] * out[b + 2] - out[a + 2] * out[b + 1];
  const y = out[a + 2] * out[b] - out[a] * out[b + 2];
  const z = out[a] * out[b + 1] - out[a + 1] * out[b];
  out[to] = x;
  out[to + 1] = y;
  out[to + 2] = z;
}

/** End rings take their node's frame as it is, so that neighbouring spans meet bit for bit. */
function writeEndFrame({ plan, at }: Span, last: boolean, out: Float64Array, to: number): void {
  copyVector(plan, at + (last ? PLAN.END : PLAN.START), out, to + RING.CENTRE);
  copyVector(plan, at + (last ? PLAN.END_FORWARD : PLAN.START_FORWARD), out, to + RING.FORWARD);
  copyVector(plan, at + (last ? PLAN.END_RIGHT : PLAN.START_RIGHT), out, to + RING.ACROSS);
  writeCross(out, to + RING.FORWARD, to + RING.ACROSS, to + RING.UP);
}

function writeInnerFrame({ plan, at }: Span, fraction: number, out: Float64Array, to: number): void {
  const [forward, across, up] = [to + RING.FORWARD, to + RING.ACROSS, to + RING.UP];
  const t = parameterAt(plan, at, fraction);
  writePosition(plan, at, t, out, to + RING.CENTRE);
  writeForward(plan, at, t, out, forward);
  copyVector(plan, at + PLAN.AXIS, out, up);
  writeCross(out, up, forward, across);
  writeCross(out, forward, across, up);
  const cubic = at + PLAN.ROLL;
  const roll =
    plan[cubic] + fraction * (plan[cubic + 1] + fraction * (plan[cubic + 2] + fraction * plan[cubic + 3]));
  const squared =
    out[across] * out[across] + out[across + 1] * out[across + 1] + out[across + 2] * out[across + 2];
  const scale = 1 / Math.sqrt(Math.max(squared, 1e-18));
  const cosine = cos(roll) * scale;
  const sine = sin(roll) * scale;
  for (let i = 0; i < 3; i++) {
    const unrolled = out[across + i];
    out[across + i] = unrolled * cosine + out[up + i] * sine;
    out[up + i] = out[up + i] * cosine - unrolled * sine;
  }
}

/** Writes the ring's point `point` at the blend of two extents from its point `origin`. */
function writeExtent(
  a: Triple,
  b: Triple,
  blend: number,
  out: Float64Array,
  ring: number,
  origin: number,
  point: number,
): void {
  const x = a[0] * (1 - blend) + b[0] * blend;
  const y = a[1] * (1 - blend) + b[1] * blend;
  const z = a[2] * (1 - blend) + b[2] * blend;
  for (let at = ring; at < ring + 3; at++) {
    out[at + point] =
      out[at + origin] + out[at + RING.ACROSS] * x + out[at + RING.UP] * y + out[at + RING.FORWARD] * z;
  }
}

/** Writes the unwelded ring at `fraction` of the span's length. A gap has only its ends, 0 and 1. */
export function writeBaseRing(span: Span, fraction: number, out: Float64Array, to = 0): void {
  if (fraction <= 0 || fraction >= 1) writeEndFrame(span, fraction >= 1, out, to);
  else writeInnerFrame(span, fraction, out, to);
  const a = span.from.shape;
  const b = span.to.shape;
  const blend = a === b ? 0 : ease(span.from.interpolation, fraction);
  writeExtent(a.leftFloor, b.leftFloor, blend, out, to, RING.CENTRE, RING.LEFT);
  writeExtent(a.leftWall, b.leftWall, blend, out, to, RING.LEFT, RING.LEFT_TOP);
  writeExtent(a.rightFloor, b.rightFloor, blend, out, to, RING.CENTRE, RING.RIGHT);
  writeExtent(a.rightWall, b.rightWall, blend, out, to, RING.RIGHT, RING.RIGHT_TOP);
}

function evaluateBaseRings(span: Span): Float64Array {
  const sections = Math.max(1, span.sections);
  const rings = new Float64Array((sections + 1) * RING_SIZE);
  for (let ring = 0; ring <= sections; ring++) writeBaseRing(span, ring / sections, rings, ring * RING_SIZE);
  return rings;
}

function applyShifts(rings: Float64Array, modifiers: Float64Array): void {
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
}

/**
 * The span's `sections + 1` rings as they are drawn and driven, laid out by RING. They are evaluated on first
 * use and kept. A gap has two: its lip and its landing.
 */
export function ringsOf(span: Span): Float64Array {
  if (!span.rings) {
    span.rings = evaluateBaseRings(span);
    if (span.modifiers) applyShifts(span.rings, span.modifiers);
  }
  return span.rings;
}

const baseRings = new WeakMap<Span, Float64Array>();

/** The rings before any weld, from which modifiers are derived. */
export function baseRingsOf(span: Span): Float64Array {
  if (!span.modifiers) return ringsOf(span);
  const rings = baseRings.get(span) ?? evaluateBaseRings(span);
  baseRings.set(span, rings);
  return rings;
}

function interpolate(rings: Float64Array, section: number, value: number): Triple {
  const ring = Math.floor(section);
  const point = triple(rings, ring * RING_SIZE + value);
  if (ring === section) return point;
  const next = (ring + 1) * RING_SIZE + value;
  for (let i = 0; i < 3; i++) point[i] += (rings[next + i] - point[i]) * (section - ring);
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
