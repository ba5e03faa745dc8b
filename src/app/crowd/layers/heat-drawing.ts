// Heat is paint on the wall, for near by, and a fringe outside it, which reads from any distance.
import { vec3d } from 'wgpu-matrix';
import { withOpacity } from '../../../gpu/colour.ts';
import type { DrawList } from '../../../gpu/draw-list.ts';
import type { Triple } from '../../../math/vector.ts';
import { RING } from '../../../track/rings/ring-layout.ts';
import { edgeOf, ringValue, standingWall, topOf } from '../../../track/rings/rings.ts';
import { SIDES, type Side, type Span } from '../../../track/span.ts';
import { heatColour } from './palette.ts';
import { levelOf, type SpanHeat } from './wall-heat.ts';

/** Pixels, at the top of the scale. */
export const WIDEST_FRINGE = 13;
/** The level from which heat is opaque. */
const PLAIN_LEVEL = 0.25;

function drawWall(paint: DrawList, fringe: DrawList, span: Span, side: Side, samples: Float32Array): void {
  const steps = samples.length - 1;
  let before: { foot: Triple; top: Triple; colour: number; section: number } | null = null;
  for (let i = 0; i <= steps; i++) {
    if (!(samples[i] || samples[i - 1] || samples[i + 1])) {
      before = null;
      continue;
    }
    const section = (i * span.sections) / steps;
    const [foot, top, along, outward] = [edgeOf(side), topOf(side), RING.FORWARD, RING.ACROSS].map((value) =>
      ringValue({ span, section }, value),
    );
    if (side === 'left') vec3d.negate(outward, outward);
    const level = levelOf(samples[i]);
    const colour = withOpacity(heatColour(level), level / PLAIN_LEVEL);
    fringe.fringe(top, along, outward, colour, level * WIDEST_FRINGE, before !== null);
    if (before && standingWall(span, Math.floor(before.section), side))
      paint.quad(before.foot, before.top, top, foot, before.colour, colour);
    before = { foot, top, colour, section };
  }
}

export function drawHeat(paint: DrawList, fringe: DrawList, heats: ReadonlyMap<Span, SpanHeat>): void {
  for (const [span, heat] of heats) for (const side of SIDES) drawWall(paint, fringe, span, side, heat[side]);
}
