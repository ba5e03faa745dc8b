// A worker's part in a crowd. Each job is one driver's, so none keeps an urgent playtest waiting.
import type { RouteId } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import { canFly } from '../../sim/race/flyable.ts';
import type { Track } from '../../track/track.ts';
import type { Corner, CornerGround } from '../corners/corner.ts';
import { cornersOf } from '../corners/corners.ts';
import { bearingsOf } from './bearings.ts';
import { type DetourFlight, type DetourSite, detourSitesOf, flyDetour } from './detour-flight.ts';
import { type DriverFlight, type DriverLaps, flyDriver, lapDriver } from './flight.ts';
import type { DriverOrder } from './order.ts';

/** What a report tells of the track itself. */
export interface Venue {
  readonly corners: readonly Corner[];
  /** For each of the corners. */
  readonly grounds: readonly CornerGround[];
  readonly detours: readonly DetourSite[];
  readonly autopilotLap: number | null;
}

export type CrowdJob =
  | { readonly kind: 'venue'; readonly speedClass: SpeedClass }
  | ({ readonly kind: 'driver-laps' } & DriverOrder)
  | ({ readonly kind: 'driver-flight'; readonly drawn: boolean } & DriverOrder)
  | ({ readonly kind: 'driver-detour'; readonly via: RouteId; readonly drawn: boolean } & DriverOrder);

/** Null where there is no track to fly. */
export interface CrowdResults {
  venue: Venue | null;
  'driver-laps': DriverLaps | null;
  'driver-flight': DriverFlight | null;
  'driver-detour': DetourFlight | null;
}

export function doCrowdJob(track: Track, job: CrowdJob): CrowdResults[CrowdJob['kind']] {
  if (!canFly(track)) return null;
  switch (job.kind) {
    case 'venue': {
      const { grounds, autopilotLap } = bearingsOf(track, job.speedClass);
      return { corners: cornersOf(track), grounds, detours: detourSitesOf(track), autopilotLap };
    }
    case 'driver-laps':
      return lapDriver(track, job);
    case 'driver-flight':
      return flyDriver(track, job, job.drawn);
    case 'driver-detour':
      return flyDetour(track, job, job.via, job.drawn);
  }
}
