// The corners of a lap that one class must act for before they are in view, as plain data.
import type { RouteId } from '../../layout/layout.ts';
import { blindSpotsOf, lateSightOf } from '../../sim/drivers/sight/blind-spots.ts';
import { Needs } from '../../sim/drivers/sight/needs.ts';
import { blockoutScreen, screenOf } from '../../sim/drivers/sight/screen.ts';
import { Sight, sightOf } from '../../sim/drivers/sight/sight.ts';
import type { Conditions } from '../../sim/simulation.ts';
import { whereIsNear } from '../../track/checks/places.ts';
import type { Track } from '../../track/track.ts';
import type { BlindCorner } from '../reports.ts';

export function blindCornersOf(track: Track, conditions: Conditions, via?: RouteId): BlindCorner[] {
  const sight = sightOf(track, via);
  // Nothing in a tangle is welded, so every wall would stand across the way.
  if (!sight || track.tangled) return [];
  const { line } = sight;
  const needs = new Needs(line, conditions);
  const bare = sight.blockout ? new Sight(track, line) : sight;
  return Array.from(blindSpotsOf(sight, needs), ([apex, spot]) => {
    const { point, hiddenFrom, speed, limit, notice, seen } = spot;
    // Ground under a crest hides what the crest does, and is not to blame.
    const own = bare === sight ? spot : lateSightOf(bare, spot);
    const { kind, place } =
      own && own.seen <= seen
        ? screenOf(bare, own.hiddenFrom, point)
        : blockoutScreen(sight, hiddenFrom, point);
    return {
      ...whereIsNear(track, line.placeOf(apex)),
      direction: line.curvatures[apex] < 0 ? 'left' : 'right',
      screen: { kind, ...whereIsNear(track, place) },
      seen,
      notice,
      speed,
      limit,
    };
  });
}
