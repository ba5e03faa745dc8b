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
  private playtest: Result | null = null;
  /** Whether anything has asked since that playtest came. */
  private shown = false;
  private latest: Sights | null = null;
  private asked: Omit<Sights, 'traceBy'> | null = null;
  private busy = false;

  constructor(
    private readonly pool: Pool,
    private readonly onArrival: () => void,
  ) {}

  /** Call it with each playtest. What nothing has kept up to date is not shown again. */
  follow(result: Result | null): void {
    if (result === this.playtest) return;
    if (!result || !this.shown) this.latest = this.asked = null;
    this.playtest = result;
    this.shown = false;
  }

  /** Until it arrives, the last stays on show. One is found at a time, so that a drag cannot pile them up. */
  of(speedClass: SpeedClass): Sights | null {
    const { playtest: result, asked } = this;
    this.shown = true;
    if (result && !this.busy && (result !== asked?.result || speedClass !== asked.speedClass))
      this.find(result, speedClass).catch(report);
    return this.latest;
  }

  private async find(result: Result, speedClass: SpeedClass): Promise<void> {
    const routes = [undefined, ...result.detours.map(({ id }) => id)];
    const along = (via?: RouteId) =>
      this.pool.run(result.layout, { kind: 'sight', speedClass, via }, { urgent: true });
    const asked = { result, speedClass };
    this.asked = asked;
    this.busy = true;
    let found: Sights | null = null;
    try {
      const traces = await Promise.all(routes.map(along));
      found = { ...asked, traceBy: (route) => traces[Math.max(0, routes.indexOf(route))] };
    } finally {
      if (asked === this.asked) this.latest = found;
      this.busy = false;
      this.onArrival();
    }
  }
}
