import type { Triple } from '../math/vector.ts';
import { reachBetween } from './plan/plan-spans.ts';
import { coordinateOf, X, Y, Z } from './rings/read-rings.ts';
import { RING } from './rings/ring-layout.ts';
import { ringsOf, ringValue } from './rings/rings.ts';
import type { Span } from './span.ts';
import { LEAST_UP } from './steepness.ts';
import type { Track } from './track.ts';
import { sectionLengthOf } from './walk.ts';

const SPACING = 12;

export interface Support {
  readonly span: Span;
  readonly top: Triple;
  readonly foot: Triple;
}

/** The height of the ground: just under the lowest track, in whole units so that small edits leave it be. */
export function groundOf(track: Track): number {
  const bounds = track.index.bounds();
  return bounds ? Math.floor(bounds[1]) : -3;
}

/** Whether a post from `top` straight down would stand on, or pass through, other track. */
function isObstructed(track: Track, own: Span, [x, y, z]: Triple): boolean {
  let obstructed = false;
  track.index.query([x, -Infinity, z, x, y, z], (span) => {
    if (span.isGap || obstructed) return;
    const reach = reachBetween(span.from, span.to) + sectionLengthOf(span) / 2;
    // The track that it holds up slopes away below it, too.
    const below = span === own || span === own.next || span === own.previous ? y - 2 * reach : y;
    const rings = ringsOf(span);
    for (let ring = 0; ring <= span.sections && !obstructed; ring++) {
      const east = coordinateOf(rings, ring, RING.CENTRE, X) - x;
      const north = coordinateOf(rings, ring, RING.CENTRE, Z) - z;
      obstructed =
        coordinateOf(rings, ring, RING.CENTRE, Y) < below && east * east + north * north < reach * reach;
    }
  });
  return obstructed;
}

/** Posts from under the centre line to the ground, wherever one can stand clear. */
export function supportsOf(track: Track): Support[] {
  const ground = groundOf(track);
  const supports: Support[] = [];
  for (const route of track.tangled ? [] : track.layout.routes) {
    let sinceLast = SPACING;
    for (const span of track.spansOf(route.id)) {
      for (let ring = 0; ring < span.sections; ring++, sinceLast += sectionLengthOf(span)) {
        if (sinceLast < SPACING) continue;
        if (coordinateOf(ringsOf(span), ring, RING.UP, Y) < LEAST_UP.supported) continue;
        const top = ringValue({ span, section: ring }, RING.CENTRE);
        if (isObstructed(track, span, top)) continue;
        supports.push({ span, top, foot: [top[0], ground, top[2]] });
        sinceLast = 0;
      }
    }
  }
  return supports;
}
