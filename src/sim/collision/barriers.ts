// Where no rule makes a crossing, each route's walls stand across the other's floor.
import { Vec3 } from 'cannon-es';
import { clamp } from '../../math/scalar.ts';
import { boundsOf } from '../../track/rings/bounds.ts';
import { edgeOf, ringValue, standingWall, topOf } from '../../track/rings/rings.ts';
import { SIDES, type Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { BELLY } from '../craft/handling.ts';
import { addScaled, distanceAlong, flatten } from '../vectors.ts';

/** A wall whose foot is this far above the craft's centre is part of a bridge. */
const HEADROOM = 0.5;

/** One section of another route's wall. */
export interface Barrier {
  readonly span: Span;
  readonly foot: Vec3;
  /** From `foot` to the other end, and to the top. */
  readonly run: Vec3;
  readonly rise: Vec3;
}

function wallsOf(span: Span): Barrier[] {
  const at = (section: number, value: number) => new Vec3(...ringValue({ span, section }, value));
  return SIDES.flatMap((side) =>
    Array.from({ length: span.sections }, (_, section): Barrier[] => {
      const part = standingWall(span, section, side);
      if (!part) return [];
      const [foot, end] = part.map((fraction) => at(section + fraction, edgeOf(side)));
      return [{ span, foot, run: end.vsub(foot), rise: at(section + part[0], topOf(side)).vsub(foot) }];
    }).flat(),
  );
}

/** Whether any span may have barriers. */
export const hasBarriers = (track: Track): boolean =>
  track.crossings.some(({ outcome }) => outcome === 'impossible');

/** The walls near a span of the routes that cross it, or overlap it, impossibly. */
export function barriersOn(track: Track, span: Span): Barrier[] {
  const rivals = track.crossings
    .filter(({ outcome, routes }) => outcome === 'impossible' && routes.includes(span.route))
    .flatMap(({ routes }) => routes.filter((route) => route !== span.route));
  const spans: Span[] = [];
  if (rivals.length > 0) track.index.query(boundsOf(span), (other) => spans.push(other));
  // The index's order depends on the edits that built it.
  return rivals.flatMap((route) =>
    spans
      .filter((other) => other.route === route)
      .sort((a, b) => a.index - b.index)
      .flatMap(wallsOf),
  );
}

/** Writes the level direction from a barrier to a point, and returns how far that is: `Infinity` over or under it. */
export function distanceFrom({ foot, run, rise }: Barrier, point: Vec3, up: Vec3, away: Vec3): number {
  point.vsub(foot, away);
  addScaled(away, run, -clamp(distanceAlong(point, foot, run) / (run.lengthSquared() + 1e-9), 0, 1));
  const height = away.dot(up);
  if (height < -HEADROOM || height > rise.dot(up) + BELLY) return Infinity;
  flatten(away, up);
  return away.normalize();
}
