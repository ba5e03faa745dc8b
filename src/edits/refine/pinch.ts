// A hairpin decides how a track plays, so Smooth may open one but never tighten it.
import { vec3d } from 'wgpu-matrix';
import { CrossSection } from '../../track/rings/cross-section.ts';
import type { Span } from '../../track/span.ts';

/** Units of radius below which a bend is a tight one, and of track within which it is the same bend. */
const [TIGHT, SAME_BEND] = [15, 10];
const PIECES = 8;
const ROUNDING = 1.005;

const rings = [new CrossSection(), new CrossSection()];

function sharpestOf(span: Span): number {
  if (span.isGap || span.length === 0) return 0;
  let most = 0;
  rings[0].cut(span, 0);
  for (let piece = 1; piece <= PIECES; piece++) {
    rings[piece % 2].cut(span, piece / PIECES);
    most = Math.max(most, vec3d.dist(rings[0].forward, rings[1].forward));
  }
  return (most * PIECES) / span.length;
}

/** Whether the span has a tight bend that is tighter than any that lay on `old` or near it. */
export function pinches(span: Span, old: Span): boolean {
  const curvature = sharpestOf(span) / ROUNDING;
  if (curvature < 1 / TIGHT || curvature <= sharpestOf(old)) return false;
  for (const way of ['previous', 'next'] as const) {
    for (let near = old[way], run = 0; near && near !== old && run < SAME_BEND; near = near[way]) {
      if (curvature <= sharpestOf(near)) return false;
      run += Math.max(near.length, SAME_BEND / 100);
    }
  }
  return true;
}
