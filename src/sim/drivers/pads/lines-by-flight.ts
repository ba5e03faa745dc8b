import type { Simulation } from '../../simulation.ts';
import { KeptLines } from '../kept-lines.ts';

/** Lines that are bent to pads. Which pads pay depends on the craft and the zones, so each flight has its own. */
export class LinesByFlight<Line> {
  private readonly lines: KeptLines<string, Line>;
  /** A number for each list of zones, which may be too long to spell out in a key. */
  private readonly numbers = new WeakMap<readonly unknown[], number>();
  private numbered = 0;

  constructor(most: number, mostOfLongLap?: number) {
    this.lines = new KeptLines(most, mostOfLongLap);
  }

  get({ track, handling, conditions }: Simulation, key: string, make: () => Line): Line {
    const { play, zones, jumpZones } = conditions;
    const flight = [play.speedClass, this.numberOf(zones), this.numberOf(jumpZones), Object.values(handling)];
    return this.lines.get(track, `${key} ${flight}`, make);
  }

  private numberOf(zones: readonly unknown[] = []): number {
    if (zones.length > 0 && !this.numbers.has(zones)) this.numbers.set(zones, ++this.numbered);
    return this.numbers.get(zones) ?? 0;
  }
}
