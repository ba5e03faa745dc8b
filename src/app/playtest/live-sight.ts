import type { RouteId } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import type { SightTrace } from '../../playtest/laps/sight-trace.ts';
import type { Pool } from '../../playtest/workers/pool.ts';
import { report } from '../widgets/notices.ts';
import type { Result } from './flights.ts';

/** One class's sight along a playtest's lap and its detours. */
export interface Sights {
  readonly result: Result;
  readonly speedClass: SpeedClass;
  /** By a detour if the route is one. */
  traceBy(route?: RouteId): SightTrace;
}

/** Has the workers find the sight of a playtest's layout, but only while something shows it. */
export class LiveSight {
  private latest: Sights | null = null;
  private asked: Omit<Sights, 'traceBy'> | null = null;
  private busy = false;

  constructor(
    private readonly pool: Pool,
    private readonly onArrival: () => void,
  ) {}

  /** Until it arrives, the last stays on show. One is found at a time, so that a drag cannot pile them up. */
  of(result: Result | null, speedClass: SpeedClass): Sights | null {
    if (!result) this.latest = this.asked = null;
    else if (!this.busy && (result !== this.asked?.result || speedClass !== this.asked.speedClass))
      this.find(result, speedClass).catch(report);
    return this.latest;
  }

  private async find(result: Result, speedClass: SpeedClass): Promise<void> {
    const routes = [undefined, ...result.detours.map(({ id }) => id)];
    const along = (via?: RouteId) =>
      this.pool.run(result.layout, { kind: 'sight', speedClass, via }, { urgent: true });
    this.asked = { result, speedClass };
    this.busy = true;
    let found: Sights | null = null;
    try {
      const traces = await Promise.all(routes.map(along));
      found = { result, speedClass, traceBy: (route) => traces[Math.max(0, routes.indexOf(route))] };
    } finally {
      this.latest = this.asked && found;
      this.busy = false;
      this.onArrival();
    }
  }
}
