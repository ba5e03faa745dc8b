import type { RouteId } from '../../layout/layout.ts';
import { modulo } from '../../math/scalar.ts';
import type { Track } from '../../track/track.ts';
import { waysOf } from '../../track/ways/ways.ts';
import { type Course, courseOf } from '../course.ts';
import { bypassOf } from '../drivers/path.ts';

/** A route with recharging floor, which leaves the lap and returns to it further on. */
export interface Pit {
  readonly route: RouteId;
  /** The lap distance of its fork, and how much further round it returns. */
  readonly leaves: number;
  readonly gain: number;
}

function findPits(track: Track, course: Course): Pit[] {
  return track.layout.routes.flatMap(({ id }) => {
    const recharges = track
      .spansOf(id)
      .some((span) => span.from.recharge && !span.isGap && course.laneOf(span));
    const branch = recharges ? waysOf(track).branchBy(id) : null;
    const bypass = branch && bypassOf(course, branch);
    if (!bypass) return [];
    const [leaves, returns] = bypass;
    return { route: id, leaves, gain: modulo(returns - leaves, course.lap.length) };
  });
}

const known = new WeakMap<Course, readonly Pit[]>();

export function pitsOf(track: Track): readonly Pit[] {
  const course = courseOf(track);
  const pits = known.get(course) ?? findPits(track, course);
  known.set(course, pits);
  return pits;
}
