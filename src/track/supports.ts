import { type Triple, triple } from '../math/vector.ts';
import { RING, RING_SIZE } from './plan/plan.ts';
import { reachBetween } from './plan/plan-spans.ts';
import { ringsOf } from './rings/rings.ts';
import type { Span } from './span.ts';
import type { Track } from './track.ts';
import { sectionLengthOf } from './walk.ts';

const SPACING = 12;
/** Track that is steeper or more banked than this has its driving side where a post would go. */
const LEAST_UP = 0.4;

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
    for (let at = RING.CENTRE; at < rings.length && !obstructed; at += RING_SIZE) {
      const [east, north] = [rings[at] - x, rings[at + 2] - z];
      obstructed = rings[at + 1] < below && east * east + north * north < reach * reach;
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
        const rings = ringsOf(span);
        const top = triple(rings, ring * RING_SIZE + RING.CENTRE);
        if (rings[ring * RING_SIZE + RING.UP + 1] < LEAST_UP || isObstructed(track, span, top)) continue;
        supports.push({ span, top, foot: [top[0], ground, top[2]] });
        sinceLast = 0;
      }
    }
  }
  return supports;
}
