// The way that the autopilot takes: the lap, or the lap by way of another route.
import type { RouteId } from '../../layout/layout.ts';
import { nearestTurn } from '../../math/scalar.ts';
import type { Lap, Leg } from '../../track/lap.ts';
import type { Place } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import {
  type Branch,
  facesTraffic,
  type Passage,
  type Stretch,
  stretchesOf,
  turnsAlong,
  waysOf,
} from '../../track/ways/ways.ts';
import { type Course, courseOf } from '../course.ts';

/** The part of the lap between two distances. */
function lapBetween({ legs }: Lap, start: number, end: number): Stretch[] {
  const within = ({ distance, length }: Leg) =>
    length > 0 ? distance < end && distance + length > start : distance >= start && distance < end;
  return legs.filter(within).map(({ span, from, to, distance, length }) => {
    const sectionAt = (at: number) => from + ((to - from) * (at - distance)) / length;
    return {
      span,
      from: start > distance ? sectionAt(start) : from,
      to: end < distance + length ? sectionAt(end) : to,
    };
  });
}

/** How much further round the lap a branch returns than it leaves: less than 0 if it leads back. */
export function gainOf(course: Course, branch: Branch, { lap: end }: Passage): number {
  const { closed, length } = course.lap;
  const between = (from: Place, to: Place) => (course.distanceOf(to) ?? 0) - (course.distanceOf(from) ?? 0);
  const measured = stretchesOf(branch).reduce(
    (sum, { span, from, to }) =>
      sum + between({ span, section: from }, { span, section: span.isGap ? 1 : to }),
    0,
  );
  // The ends give it exactly but for whole laps, and the floor between them says how many.
  const difference = between(branch.approach.lap, end);
  return closed && length > 0 ? nearestTurn(difference, measured, length) : difference;
}

/** The lap distances at which a branch leaves and returns, or null unless it is a way on round the lap. */
export function bypassOf(course: Course, branch: Branch): readonly [number, number] | null {
  const { approach, onward } = branch;
  if (!onward || turnsAlong(branch).some(facesTraffic) || gainOf(course, branch, onward) <= 0) return null;
  return [course.distanceOf(approach.lap) as number, course.distanceOf(onward.lap) as number];
}

/** The lap, through route `via` if that leaves the lap and returns to it. A closed way may start anywhere. */
export function pathOf(track: Track, via?: RouteId): readonly Stretch[] {
  const { lap } = track;
  const branch = via === undefined ? null : waysOf(track).branchBy(via);
  const bypass = branch && bypassOf(courseOf(track), branch);
  if (!branch || !bypass) return lap.legs;
  const [leaves, returns] = bypass;
  return returns >= leaves
    ? [...lapBetween(lap, 0, leaves), ...stretchesOf(branch), ...lapBetween(lap, returns, Infinity)]
    : [...stretchesOf(branch), ...lapBetween(lap, returns, leaves)];
}
