import type { RouteId } from '../layout/layout.ts';
import { courseOf } from '../sim/course.ts';
import { countErrors, errorsFirst, problemOf } from '../track/checks/problem.ts';
import type { Span } from '../track/span.ts';
import type { Track } from '../track/track.ts';
import { type Branch, stretchesOf, waysOf } from '../track/ways/ways.ts';
import { detoursOf } from './detours.ts';
import { faultsOf } from './faults.ts';
import type { Detour, Findings, Landmarks, Survey } from './reports.ts';

/** These keep a survey quick for the page to receive, whatever the layout. */
const MOST_PROBLEMS = 200;
const MOST_LANDMARKS = 2000;

/** Every problem that needs no flight, unless there are more than `most`. */
export function findingsOf(track: Track, most = Infinity): Findings {
  const problems = errorsFirst(faultsOf(track).map((fault) => problemOf(fault)));
  return {
    problems: problems.slice(0, most),
    problemCount: problems.length,
    errorCount: countErrors(problems),
  };
}

function landmarksOf({ lap }: Track): Landmarks {
  const legs = lap.legs.length > MOST_LANDMARKS ? [] : lap.legs.filter((leg) => leg.from === 0);
  return { nodes: legs.map(({ span }) => span.from.id), distances: legs.map((leg) => leg.distance) };
}

function spanDistancesOf(track: Track, detours: readonly Detour[]): Map<RouteId, Float32Array> {
  const course = courseOf(track);
  const flown = new Set([
    ...track.lap.legs.map((leg) => leg.span),
    ...detours.flatMap(({ id }) => stretchesOf(waysOf(track).branchBy(id) as Branch)).map(({ span }) => span),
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
  const detours = detoursOf(track);
  return {
    ...findingsOf(track, MOST_PROBLEMS),
    sections: track.spans().reduce((sum, span) => sum + span.sections, 0),
    lapLength: track.lap.length,
    closed: track.lap.closed,
    detours,
    landmarks: landmarksOf(track),
    spanDistances: spanDistancesOf(track, detours),
  };
}
