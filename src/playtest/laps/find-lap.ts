import type { RouteId } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import type { LapReport, Laps, SurveyedLaps } from '../reports.ts';

/** One class's lap, by a detour if the route is one. */
export function lapOf(result: Laps | null, speedClass: SpeedClass, route?: RouteId): LapReport | undefined {
  const laps = result?.detours.find(({ id }) => id === route) ?? result;
  return laps?.classes.find((lap) => lap.speedClass === speedClass);
}

/** The lap distance a fraction of the way along the span that leaves a node; NaN where nothing was flown. */
export function lapDistanceOf({ survey }: SurveyedLaps, route: RouteId, node: number, along = 0): number {
  const ends = survey.spanDistances.get(route) ?? [];
  // An open route's last node has no span, so the one before it says where it is.
  if (2 * node === ends.length) return ends[2 * node - 1] ?? Number.NaN;
  return ends[2 * node] + (ends[2 * node + 1] - ends[2 * node]) * along;
}
