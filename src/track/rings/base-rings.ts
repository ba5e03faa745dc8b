// The CPU twin of the tessellation shader: the same cross-sections, for physics, checks and exports.
// Each step is a short loop over the rings, in which the processor works on several at once.
import { ease } from '../../math/easing.ts';
import { cos, sin } from '../../math/repeatable.ts';
import type { Triple } from '../../math/vector.ts';
import { CentreLine } from '../plan/centre-line.ts';
import { PLAN } from '../plan/plan.ts';
import type { Span } from '../span.ts';
import { RING, RING_SIZE } from './ring-layout.ts';

/** Until a ring's walls are written, which is last, their tops hold its working values. */
const WORKING = { FRACTION: RING.RIGHT_TOP, T: RING.RIGHT_TOP + 1, BLEND: RING.RIGHT_TOP + 2 };

const line = new CentreLine();

function writeParameters(out: Float64Array): void {
  const { FRACTION, T } = WORKING;
  for (let at = 0; at < out.length; at += RING_SIZE) {
    const fraction = out[at + FRACTION];
    if (fraction > 0 && fraction < 1) out[at + T] = line.parameterAt(fraction);
  }
}

function writeCentres(out: Float64Array): void {
  for (let at = 0; at < out.length; at += RING_SIZE) {
    const t = out[at + WORKING.T];
    line.writePosition(t, out, at + RING.CENTRE);
    line.writeForward(t, out, at + RING.FORWARD);
  }
}

/** End rings take their node's frame as it is, so that neighbouring spans meet bit for bit. */
function writeEndFrame({ plan, at }: Span, last: boolean, out: Float64Array, to: number): void {
  const centre = at + (last ? PLAN.END : PLAN.START);
  const forward = at + (last ? PLAN.END_FORWARD : PLAN.START_FORWARD);
  const right = at + (last ? PLAN.END_RIGHT : PLAN.START_RIGHT);
  for (let i = 0; i < 3; i++) {
    const j = (i + 1) % 3;
    const k = (i + 2) % 3;
    out[to + RING.CENTRE + i] = plan[centre + i];
    out[to + RING.FORWARD + i] = plan[forward + i];
    out[to + RING.ACROSS + i] = plan[right + i];
    out[to + RING.UP + i] = plan[forward + j] * plan[right + k] - plan[forward + k] * plan[right + j];
  }
}

function writeFrames(span: Span, out: Float64Array): void {
  const { plan } = span;
  const { FORWARD, ACROSS, UP } = RING;
  const axis = span.at + PLAN.AXIS;
  const cubic = span.at + PLAN.ROLL;
  for (let at = 0; at < out.length; at += RING_SIZE) {
    const fraction = out[at + WORKING.FRACTION];
    if (fraction <= 0 || fraction >= 1) {
      writeEndFrame(span, fraction >= 1, out, at);
      continue;
    }
    const x = out[at + FORWARD];
    const y = out[at + FORWARD + 1];
    const z = out[at + FORWARD + 2];
    // Before the roll, right is axis × forward and up is forward × right.
    const rightX = plan[axis + 1] * z - plan[axis + 2] * y;
    const rightY = plan[axis + 2] * x - plan[axis] * z;
    const rightZ = plan[axis] * y - plan[axis + 1] * x;
    const upX = y * rightZ - z * rightY;
    const upY = z * rightX - x * rightZ;
    const upZ = x * rightY - y * rightX;
    const roll =
      plan[cubic] + fraction * (plan[cubic + 1] + fraction * (plan[cubic + 2] + fraction * plan[cubic + 3]));
    const scale = 1 / Math.sqrt(Math.max(rightX * rightX + rightY * rightY + rightZ * rightZ, 1e-18));
    const cosine = cos(roll) * scale;
    const sine = sin(roll) * scale;
    out[at + ACROSS] = rightX * cosine + upX * sine;
    out[at + ACROSS + 1] = rightY * cosine + upY * sine;
    out[at + ACROSS + 2] = rightZ * cosine + upZ * sine;
    out[at + UP] = upX * cosine - rightX * sine;
    out[at + UP + 1] = upY * cosine - rightY * sine;
    out[at + UP + 2] = upZ * cosine - rightZ * sine;
  }
}

/** Writes each ring's point `point` at the blend of two extents from its point `origin`. */
function writeExtents(a: Triple, b: Triple, origin: number, point: number, out: Float64Array): void {
  const { FORWARD, ACROSS, UP } = RING;
  const { BLEND } = WORKING;
  const ax = a[0],
    ay = a[1],
    az = a[2],
    bx = b[0],
    by = b[1],
    bz = b[2];
  for (let at = 0; at < out.length; at += RING_SIZE) {
    const blend = out[at + BLEND];
    const x = ax * (1 - blend) + bx * blend;
    const y = ay * (1 - blend) + by * blend;
    const z = az * (1 - blend) + bz * blend;
    for (let i = at; i < at + 3; i++)
      out[i + point] = out[i + origin] + out[i + ACROSS] * x + out[i + UP] * y + out[i + FORWARD] * z;
  }
}

/** Fills `out` with unwelded rings, the first at `start` of the span's length and the rest `1 / sections` apart. */
export function writeBaseRings(span: Span, start: number, sections: number, out: Float64Array): void {
  const { shape: a, interpolation } = span.from;
  const b = span.to.shape;
  for (let ring = 0, at = 0; at < out.length; ring++, at += RING_SIZE) {
    const fraction = start + ring / sections;
    out[at + WORKING.FRACTION] = fraction;
    out[at + WORKING.BLEND] = a === b ? 0 : ease(interpolation, fraction);
  }
  line.read(span.plan, span.at);
  writeParameters(out);
  writeCentres(out);
  writeFrames(span, out);
  writeExtents(a.leftFloor, b.leftFloor, RING.CENTRE, RING.LEFT, out);
  writeExtents(a.leftWall, b.leftWall, RING.LEFT, RING.LEFT_TOP, out);
  writeExtents(a.rightFloor, b.rightFloor, RING.CENTRE, RING.RIGHT, out);
  writeExtents(a.rightWall, b.rightWall, RING.RIGHT, RING.RIGHT_TOP, out);
}
