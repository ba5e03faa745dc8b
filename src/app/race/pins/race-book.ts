// The races that have been held on the open layout, kept apart by the state that it was in and the class that was flown.
import type { Layout } from '../../../layout/layout.ts';
import type { SpeedClass } from '../../../layout/modes.ts';
import { blockoutKey } from '../../../layout/triangles.ts';
import { flyAlike } from '../../../playtest/workers/patch.ts';
import { type Hotspot, hotspotsOf, type Incident, type RaceLog } from '../../../sim/field/hotspots.ts';
import { hashValues, layoutHash, shipHash } from '../../../sim/replay/hash.ts';

/** The oldest give way. */
const MOST_RACES = 50;
const MOST_PAGES = 20;

/** Races that add up. */
export interface Page {
  readonly layout: Layout;
  readonly speedClass: SpeedClass;
  readonly logs: readonly RaceLog[];
  readonly hotspots: readonly Hotspot[];
}

/** By content, since a replay's layout shares nothing with the open one. */
function flightKey(layout: Layout): string {
  const { physics, speedMode, hyperspeed } = layout.play;
  const hashes = [layoutHash(layout), shipHash(layout.play), blockoutKey(layout.blockout)];
  return hashValues([...hashes, physics, speedMode, hyperspeed], undefined);
}

const trackKey = (layout: Layout) => layoutHash({ ...layout, zones: [], jumpZones: [] });

/** Part of a lap would count its first corners once more than the rest. It stays only if the race got no further. */
function wholeLapsOf(log: RaceLog): RaceLog {
  const laps = log.over ? log.laps : Math.floor(log.laps);
  return { ...log, laps, incidents: log.incidents.filter(({ lap }) => lap <= Math.ceil(laps)) };
}

const nameOf = ({ kind, tick, position }: Incident) => `${kind} ${tick} ${position}`;

/** A race that is retried, or whose replay is watched, is mostly the same incidents, and tells nothing new. */
function areOneRace(a: RaceLog, b: RaceLog): boolean {
  const names = new Set(a.incidents.map(nameOf));
  const shared = b.incidents.filter((incident) => names.has(nameOf(incident)));
  return 2 * shared.length > Math.min(a.incidents.length, b.incidents.length);
}

function withRace(logs: readonly RaceLog[], log: RaceLog): readonly RaceLog[] {
  const twin = logs.find((other) => areOneRace(other, log));
  if (twin && twin.laps > log.laps) return logs;
  return [...logs.filter((other) => other !== twin), log].slice(-MOST_RACES);
}

export class RaceBook {
  /** The latest first. */
  private pages: (Page & { readonly key: string })[] = [];

  get empty(): boolean {
    return this.pages.length === 0;
  }

  clear(): void {
    this.pages = [];
  }

  /** `raced` has the settings and zones that were flown. A race on another track than that of `open` is left out. */
  add(race: RaceLog, raced: Layout, open: Layout): void {
    const log = wholeLapsOf(race);
    if (log.laps === 0 || trackKey(raced) !== trackKey(open)) return;
    const key = flightKey(raced);
    const { speedClass } = raced.play;
    const old = this.pages.find((page) => page.key === key && page.speedClass === speedClass);
    const logs = withRace(old?.logs ?? [], log);
    const layout = key === flightKey(open) ? open : raced;
    const page = { key, layout, speedClass, logs, hotspots: hotspotsOf(logs) };
    this.pages = [page, ...this.pages.filter((other) => other !== old)].slice(0, MOST_PAGES);
  }

  /** The latest races on the layout as it is, or failing that the latest of all, which are outdated. */
  pageFor(layout: Layout): Page | undefined {
    return this.pages.find((page) => !isOutdated(page, layout)) ?? this.pages[0];
  }
}

export const isOutdated = (page: Page, layout: Layout): boolean => !flyAlike(page.layout, layout);
