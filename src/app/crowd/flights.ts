import type { Layout } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import type { CrowdReport, Footprint } from '../../playtest/crowd/reports.ts';
import { flyAlike } from '../../playtest/workers/patch.ts';

export interface Order {
  readonly layout: Layout;
  readonly speedClass: SpeedClass;
}

/** One class's crowd on one layout, as far as it has got. */
export interface Flight extends Order {
  readonly report: CrowdReport;
  /** Null once they have made room for another flight's. */
  readonly footprints: readonly Footprint[] | null;
}

/** Five classes of eight layouts. */
const MOST_FLIGHTS = 40;
/** Five classes of a one-minute lap. */
const MOST_FOOTPRINT_BYTES = 48e6;

export const isAlike = (a: Order, b: Order): boolean =>
  a.speedClass === b.speedClass && flyAlike(a.layout, b.layout);

/** Whether its laps are all in. Its shortcuts are tried after them. */
export const hasEveryLap = ({ report }: Flight): boolean => report.drivers === report.driversOrdered;

const progressOf = ({ report }: Flight) => report.drivers + report.detours.length;

const bytesOf = ({ footprints }: Flight) =>
  footprints?.reduce((sum, { lap }) => sum + (lap?.rows.byteLength ?? 0), 0) ?? 0;

/** The latest flights, so that undo and a change of class need not fly again. */
export class Flights {
  /** The most recently used comes first. */
  private kept: Flight[] = [];

  find(order: Order): Flight | undefined {
    return this.kept.find((flight) => isAlike(flight, order));
  }

  /** A flight that begins again does not take the place of one that got further. */
  keep(flight: Flight): void {
    const known = this.find(flight);
    if (known && progressOf(known) > progressOf(flight)) return;
    this.kept = [flight, ...this.kept.filter((other) => other !== known)].slice(0, MOST_FLIGHTS);
  }

  /** Drops the oldest footprints that there is no room for, but never those on show. */
  makeRoom(shown: Order): void {
    let bytes = 0;
    const newestFirst = this.kept.toSorted((a, b) => Number(isAlike(b, shown)) - Number(isAlike(a, shown)));
    this.kept = newestFirst.map((flight, age) => {
      bytes += bytesOf(flight);
      const isSurplus = age > 0 && flight.footprints && bytes > MOST_FOOTPRINT_BYTES;
      return isSurplus ? { ...flight, footprints: null } : flight;
    });
  }

  clear(): void {
    this.kept = [];
  }
}
