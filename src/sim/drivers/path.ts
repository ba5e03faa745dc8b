// The way that the autopilot takes: the lap, or the lap by way of another route.
import type { RouteId } from '../../layout/layout.ts';
import type { Lap, Leg } from '../../track/lap.ts';
import type { Place, Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { type Course, courseOf } from '../course.ts';

export type Stretch = Pick<Leg, 'span' | 'from' | 'to'>;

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

/** Follows the track from a span until it meets the lap, adding each stretch passed. */
function followToLap(
  course: Course,
  first: Span,
  forwards: boolean,
  stretches: Stretch[],
): Place | undefined {
  const onLap = new Set(course.lap.legs.map(({ span }) => span));
  const seen = new Set<Span>();
  for (let span = first; !seen.has(span); ) {
    seen.add(span);
    const place = forwards ? course.placeAfter(span) : course.placeBefore(span);
    if (!place || onLap.has(place.span)) return place;
    span = place.span;
    stretches.push({
      span,
      from: forwards ? place.section : 0,
      to: forwards ? span.sections : place.section,
    });
  }
  return undefined;
}

/** The lap, through route `via` if that leaves the lap and returns to it. A closed way may start anywhere. */
export function pathOf(track: Track, via?: RouteId): readonly Stretch[] {
  const course = courseOf(track);
  const { lap } = course;
  const span = via === undefined ? undefined : track.spansOf(via)[0];
  if (!span || lap.legs.some((leg) => leg.span === span)) return lap.legs;
  const before: Stretch[] = [];
  const after: Stretch[] = [];
  const fork = followToLap(course, span, false, before);
  const merge = followToLap(course, span, true, after);
  if (!fork || !merge) return lap.legs;
  const [leaves, returns] = [fork, merge].map((place) => course.distanceOf(place) as number);
  const branch = [...before.reverse(), { span, from: 0, to: span.sections }, ...after];
  if (returns >= leaves)
    return [...lapBetween(lap, 0, leaves), ...branch, ...lapBetween(lap, returns, Infinity)];
  const acrossTheLine = course.nearestWay(returns - leaves) > 0;
  return acrossTheLine ? [...branch, ...lapBetween(lap, returns, leaves)] : lap.legs;
}
