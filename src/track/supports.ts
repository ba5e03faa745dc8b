import type { Triple } from '../math/vector.ts';
import { cornersOf } from './blockout/extent.ts';
import { reachBetween } from './plan/reach.ts';
import { coordinateOf, X, Y, Z } from './rings/read-rings.ts';
import { RING } from './rings/ring-layout.ts';
import { ringsOf, ringValue } from './rings/rings.ts';
import type { Span } from './span.ts';
import { LEAST_UP } from './steepness.ts';
import type { Track } from './track.ts';
import { sectionLengthOf } from './walk.ts';

const SPACING = 12;
/** The side of the cubes that part bays. It is odd, so that their faces lie on no line of a designer's grid. */
const BAY = 73;

export interface Post {
  readonly span: Span;
  readonly top: Triple;
  /** The height of the blockout that it stands on. Without one it reaches the ground, wherever that is. */
  readonly footing: number | undefined;
}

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

/** The other track that a post from `top` down to `foot` would stand on, or pass through. */
function obstacleTo(track: Track, own: Span, [x, y, z]: Triple, foot = -Infinity): Span | undefined {
  let obstacle: Span | undefined;
  track.index.query([x, foot, z, x, y, z], (span) => {
    if (span.isGap || obstacle) return;
    const reach = reachBetween(span.from, span.to) + sectionLengthOf(span) / 2;
    // The track that it holds up slopes away below it, too.
    const below = span === own || span === own.next || span === own.previous ? y - 2 * reach : y;
    const rings = ringsOf(span);
    for (let ring = 0; ring <= span.sections; ring++) {
      const east = coordinateOf(rings, ring, RING.CENTRE, X) - x;
      const north = coordinateOf(rings, ring, RING.CENTRE, Z) - z;
      const height = coordinateOf(rings, ring, RING.CENTRE, Y);
      if (height < below && height >= foot && east * east + north * north < reach * reach) obstacle = span;
    }
  });
  return obstacle;
}

/**
 * The height of the blockout's surface that a place is over, or buried under. It calls `readsTrack` if the answer
 * also depends on where the track leads.
 */
export type Footing = (point: Triple, readsTrack?: () => void) => number | undefined;

const endsBay = ({ from, to, isGap }: Span) =>
  isGap ||
  from.position.some((value, axis) => Math.round(value / BAY) !== Math.round(to.position[axis] / BAY));

/**
 * The spans along which posts are counted together with this one's. Counted from a route's start, every post beyond an
 * edit would move with it.
 */
export function bayOf(track: Track, { route, index }: Span): Span[] {
  const spans = track.spansOf(route);
  let [first, last] = [index, index];
  while (first > 0 && !endsBay(spans[first - 1])) first--;
  while (last < spans.length - 1 && !endsBay(spans[last])) last++;
  return spans.slice(first, last + 1);
}

/** Along a bay's centre line, from its start. One that cannot stand clear moves on, and `blocked` hears of track in its way. */
export function postsOf(
  track: Track,
  bay: readonly Span[],
  footingAt?: Footing,
  blocked?: (obstacle: Span) => void,
): Post[] {
  let left = bay.reduce((sum, span) => sum + (span.isGap ? 0 : span.length), 0);
  let sinceLast = SPACING;
  const posts: Post[] = [];
  for (const span of bay) {
    const step = sectionLengthOf(span);
    for (let ring = 0; ring < span.sections; ring++, sinceLast += step, left -= step) {
      // The next bay begins with a post.
      if (sinceLast < SPACING || left < SPACING / 2) continue;
      if (coordinateOf(ringsOf(span), ring, RING.UP, Y) < LEAST_UP.supported) continue;
      const top = ringValue({ span, section: ring }, RING.CENTRE);
      const footing = footingAt?.(top);
      if (footing !== undefined && footing > top[1]) continue;
      const obstacle = obstacleTo(track, span, top, footing);
      if (obstacle) blocked?.(obstacle);
      else {
        posts.push({ span, top, footing });
        sinceLast = 0;
      }
    }
  }
  return posts;
}

/** Posts from under the centre line to the blockout, or else the ground, wherever one can stand clear. */
export function supportsOf(track: Track, footingAt?: Footing): Support[] {
  const ground = groundOf(track);
  return (track.tangled ? [] : track.spans())
    .filter((span) => span.index === 0 || endsBay(span.previous as Span))
    .flatMap((first) => postsOf(track, bayOf(track, first), footingAt))
    .map(({ span, top, footing = ground }) => ({ span, top, foot: [top[0], footing, top[2]] }));
}
