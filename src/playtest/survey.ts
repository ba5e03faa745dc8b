import type { RouteId } from '../layout/layout.ts';
import { courseOf } from '../sim/course.ts';
import { zoneAt } from '../sim/craft/zone-finder.ts';
import { canFly } from '../sim/race/flyable.ts';
import { geometricProblems } from '../track/checks/geometric-problems.ts';
import { errorsFirst, type Problem, whereIs } from '../track/checks/problem.ts';
import type { Span } from '../track/span.ts';
import type { Track } from '../track/track.ts';
import type { Detour, Landmarks, Survey } from './reports.ts';

/** These keep a survey quick for the page to receive, whatever the layout. */
const MOST_PROBLEMS = 200;
const MOST_LANDMARKS = 2000;

/** A circuit of nothing but jumps and teleporters closes, and yet has nowhere to start. */
function lackOfFloor(track: Track): Problem[] {
  if (!track.lap.closed || canFly(track)) return [];
  const where = whereIs(track, { span: track.lap.legs[0].span, section: 0 });
  return [{ kind: 'open-circuit', severity: 'error', message: 'The lap has no floor to drive on', ...where }];
}

/** All that geometry shows, given where the zones take gravity away. */
export function problemsWithoutFlying(track: Track): Problem[] {
  const problems = geometricProblems(track, (point) => {
    const zone = zoneAt(track.layout.zones, point);
    return zone !== null && (zone.zeroG || zone.gravity <= 0);
  });
  return [...lackOfFloor(track), ...problems];
}

/** The routes that fork from the lap and rejoin it, and have no part in it themselves. */
export function detoursOf(track: Track): Detour[] {
  const course = courseOf(track);
  const onLap = new Set(track.lap.legs.map(({ span }) => span.route));
  return track.layout.routes.flatMap(({ id }, route) => {
    const spans = track.spansOf(id);
    const [first, last] = [spans[0], spans[spans.length - 1]];
    if (onLap.has(id) || !course.entrances.has(first) || !course.milestonesOf(first)) return [];
    return course.placeAfter(last) ? [{ id, route, hasJumps: spans.some(isJump) }] : [];
  });
}

export const isJump = (span: Span): boolean => span.isGap && !span.from.teleporter;

function landmarksOf({ lap }: Track): Landmarks {
  const legs = lap.legs.length > MOST_LANDMARKS ? [] : lap.legs.filter((leg) => leg.from === 0);
  return { nodes: legs.map(({ span }) => span.from.id), distances: legs.map((leg) => leg.distance) };
}

function spanDistancesOf(track: Track, detours: readonly Detour[]): Map<RouteId, Float32Array> {
  const course = courseOf(track);
  const flown = new Set([
    ...track.lap.legs.map((leg) => leg.span),
    ...detours.flatMap(({ id }) => track.spansOf(id)),
  ]);
  const endsOf = (span: Span) =>
    [0, Math.max(1, span.sections)].map(
      (section) => (flown.has(span) ? course.distanceOf({ span, section }) : undefined) ?? Number.NaN,
    );
  return new Map(
    track.layout.routes.map(({ id }) => [id, Float32Array.from(track.spansOf(id).flatMap(endsOf))]),
  );
}

export function survey(track: Track): Survey {
  const problems = errorsFirst(problemsWithoutFlying(track));
  const detours = detoursOf(track);
  return {
    problems: problems.slice(0, MOST_PROBLEMS),
    problemCount: problems.length,
    errorCount: problems.filter(({ severity }) => severity === 'error').length,
    sections: track.spans().reduce((sum, span) => sum + span.sections, 0),
    lapLength: track.lap.length,
    closed: track.lap.closed,
    detours,
    landmarks: landmarksOf(track),
    spanDistances: spanDistancesOf(track, detours),
  };
}
