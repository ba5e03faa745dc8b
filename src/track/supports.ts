import type { Triple } from '../math/vector.ts';
import { cornersOf } from './blockout/extent.ts';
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

/** The height of the ground: just under the track and the blockout, in whole units so that small edits leave it be. */
export function groundOf(track: Track): number {
  const bounds = track.index.bounds();
  const { blockout } = track.layout;
  return Math.floor(Math.min(bounds ? bounds[1] : -3, blockout ? cornersOf(blockout)[0][1] : Infinity));
}

/** Whether a post from `top` down to `foot` would stand on, or pass through, other track. */
function isObstructed(track: Track, own: Span, [x, y, z]: Triple, foot: number): boolean {
  let obstructed = false;
  track.index.query([x, foot, z, x, y, z], (span) => {
    if (span.isGap || obstructed) return;
    const reach = reachBetween(span.from, span.to) + sectionLengthOf(span) / 2;
    // The track that it holds up slopes away below it, too.
    const below = span === own || span === own.next || span === own.previous ? y - 2 * reach : y;
    const rings = ringsOf(span);
    for (let ring = 0; ring <= span.sections && !obstructed; ring++) {
      const east = coordinateOf(rings, ring, RING.CENTRE, X) - x;
      const north = coordinateOf(rings, ring, RING.CENTRE, Z) - z;
      const height = coordinateOf(rings, ring, RING.CENTRE, Y);
      obstructed = height < below && height >= foot && east * east + north * north < reach * reach;
    }
  });
  return obstructed;
}

/** The height of the blockout's surface that a place is over, or buried under. */
export type Footing = (point: Triple) => number | undefined;

/** Posts from under the centre line to the blockout, or else the ground, wherever one can stand clear. */
export function supportsOf(track: Track, footing?: Footing): Support[] {
  const ground = groundOf(track);
  const supports: Support[] = [];
  for (const route of track.tangled ? [] : track.layout.routes) {
    let sinceLast = SPACING;
    for (const span of track.spansOf(route.id)) {
      for (let ring = 0; ring < span.sections; ring++, sinceLast += sectionLengthOf(span)) {
        if (sinceLast < SPACING) continue;
        if (coordinateOf(ringsOf(span), ring, RING.UP, Y) < LEAST_UP.supported) continue;
        const top = ringValue({ span, section: ring }, RING.CENTRE);
        const foot = footing?.(top) ?? ground;
        if (foot > top[1] || isObstructed(track, span, top, foot)) continue;
        supports.push({ span, top, foot: [top[0], foot, top[2]] });
        sinceLast = 0;
      }
    }
  }
  return supports;
}
