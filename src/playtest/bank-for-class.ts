import { bankedTilt } from '../edits/bank.ts';
import type { Layout } from '../layout/layout.ts';
import type { NodePlace } from '../layout/lookup.ts';
import type { SpeedClass } from '../layout/modes.ts';
import { handlingOf } from '../sim/craft/handling.ts';
import { zoneAt } from '../sim/craft/zone-finder.ts';
import { chainsOf, type RouteChain } from '../track/plan/route-chain.ts';
import { lapDistanceOf, lapOf } from './laps/find-lap.ts';
import { LAUNCH_SECONDS, sampleAt } from './laps/trace.ts';
import type { SurveyedLaps } from './reports.ts';

/** The class's speed at a node on a flying lap, or NaN if it never gets there. */
function speedAt(result: SurveyedLaps, speedClass: SpeedClass, { route, nodeIndex }: NodePlace): number {
  const trace = lapOf(result, speedClass, route.id)?.trace;
  if (!trace) return Number.NaN;
  const distance = lapDistanceOf(result, route.id, nodeIndex);
  const speed = sampleAt(trace, 'speed', distance);
  const launching = result.survey.closed && sampleAt(trace, 'time', distance) < LAUNCH_SECONDS;
  return launching ? Math.max(speed, sampleAt(trace, 'speed', trace.lapLength) || 0) : speed;
}

/** The tilt at each node that suits the speed with which the class passes it. `result` needs its traces. */
export function tiltsForClass(
  layout: Layout,
  result: SurveyedLaps,
  speedClass: SpeedClass,
  places: readonly NodePlace[],
): number[] {
  const { groundGravity, topSpeed } = handlingOf({ ...layout.play, speedClass });
  const chains = chainsOf(layout);
  return places.map((place) => {
    const zone = zoneAt(layout.zones, place.node.position);
    const gravity = zone?.zeroG ? 0 : groundGravity * (zone?.gravity ?? 1);
    const speed = speedAt(result, speedClass, place) || topSpeed;
    return bankedTilt(chains.get(place.route.id) as RouteChain, place.nodeIndex, speed, gravity);
  });
}
