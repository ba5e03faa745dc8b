import type { RouteId } from '../../layout/layout.ts';
import { modulo } from '../../math/scalar.ts';
import type { Place, Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { waysOf } from '../../track/ways/ways.ts';
import { type Course, courseOf } from '../course.ts';
import { bypassOf } from '../drivers/path.ts';

/** A route with recharging floor, which leaves the lap and returns to it further on. */
export interface Pit {
  readonly route: RouteId;
  /** On the lap. */
  readonly fork: Place;
  /** The lap distance of its fork, and how much further round it returns. */
  readonly leaves: number;
  readonly gain: number;
}

const hasRecharge = ({ from, isGap }: Span) => from.recharge && !isGap;

function findPits(track: Track, course: Course): Pit[] {
  return track.layout.routes.flatMap(({ id }) => {
    const recharges = track.spansOf(id).some((span) => hasRecharge(span) && course.laneOf(span));
    const branch = recharges ? waysOf(track).branchBy(id) : null;
    const bypass = branch && bypassOf(course, branch);
    if (!branch || !bypass) return [];
    const [leaves, returns] = bypass;
    return {
      route: id,
      fork: branch.approach.lap,
      leaves,
      gain: modulo(returns - leaves, course.lap.length),
    };
  });
}

const known = new WeakMap<Course, readonly Pit[]>();

export function pitsOf(track: Track): readonly Pit[] {
  const course = courseOf(track);
  const pits = known.get(course) ?? findPits(track, course);
  known.set(course, pits);
  return pits;
}

/** The numbers of the routes with recharging floor that neither the lap nor a pit takes a craft to. */
export function strayRechargeOf(track: Track): number[] {
  const taken = new Set([
    ...pitsOf(track).map(({ route }) => route),
    ...track.lap.legs.filter(({ span }) => hasRecharge(span)).map(({ span }) => span.route),
  ]);
  return track.layout.routes.flatMap(({ id }, index) =>
    !taken.has(id) && track.spansOf(id).some(hasRecharge) ? index : [],
  );
}

export const noPit = (route: number): string =>
  `Route ${route} recharges, but does not part from the lap and rejoin it further on`;
