// What a race came to, as the command line and the library give it.
import type { Field, Placing } from './field.ts';
import type { Hotspot } from './hotspots.ts';
import { Incidents } from './incidents.ts';

/** A race's results, or how it stands so far. */
export interface Standings {
  /** The winner first. */
  readonly results: readonly Placing[];
  /** Of the whole field's state; the same on every machine. */
  readonly hash: string;
  /** Of the race: 1 on an open layout. */
  readonly laps: number;
  readonly hotspots: readonly Hotspot[];
}

/** @internal */
export function standingsOf(field: Field, incidents: Incidents): Standings {
  return { results: field.placings(), hash: field.hash(), laps: field.laps, hotspots: incidents.hotspots() };
}

/**
 * Flies a race or its replay to the end, as fast as it can be computed.
 * @internal
 */
export function raceToEnd(
  race: { readonly field: Field; readonly done: boolean; step(): void },
  observe?: (field: Field) => void,
): Standings {
  const { field } = race;
  const incidents = new Incidents();
  while (!race.done) {
    race.step();
    incidents.observe(field);
    observe?.(field);
  }
  return standingsOf(field, incidents);
}
