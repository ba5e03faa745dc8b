// The ghosts that a layout keeps, and how a change from any tab merges into them.
import type { PlaySettings } from '../layout/layout.ts';
import type { Ghost } from '../sim/replay/ghost.ts';

export type Driver = 'player' | 'autopilot';

export interface KeptGhost extends Ghost {
  /** Greater for one that was kept later. The first release's have none. */
  readonly order?: number;
  /** The name of the file that it was opened from. One's own laps have none. */
  readonly file?: string;
}

/** Tabs store and tell each other only what changed, so none can put back what another has forgotten. */
export interface GhostChange {
  readonly kept: readonly KeptGhost[];
  readonly dropped: readonly KeptGhost[];
}

/** Of one layout's own laps. It is twice the steps that can be undone, and some 60 MB of 40-second laps. */
export const MOST_BESTS = 1000;

const SEPARATOR = ' · ';

export function settingsLabel({ speedClass, physics, speedMode, hyperspeed }: PlaySettings): string {
  const parts = [speedClass, physics, speedMode !== 'Normal' && speedMode, hyperspeed && 'Hyperspeed'];
  return parts.filter(Boolean).join(SEPARATOR);
}

/** The autopilot's laps are kept apart, so that it never takes the player's ghost away. */
export const contestOf = (play: PlaySettings, entrant: string): string =>
  settingsLabel(play) + SEPARATOR + entrant;

/** The `settingsLabel` of what it was flown in. */
export const settingsOf = ({ contest }: Ghost): string =>
  contest.split(SEPARATOR).slice(0, -1).join(SEPARATOR);

export const driverOf = ({ contest }: Ghost): Driver =>
  contest.endsWith('autopilot') ? 'autopilot' : 'player';

export const isOpened = ({ file }: KeptGhost): boolean => file !== undefined;

export const newestFirst = (a: KeptGhost, b: KeptGhost): number => (b.order ?? 0) - (a.order ?? 0);

/** Own laps compete for a slot only in the same contest, ship and state of the track. An opened one has its own. */
export function slotOf(ghost: KeptGhost): string {
  return JSON.stringify([
    ghost.contest,
    ghost.ship,
    ghost.layout,
    ...(isOpened(ghost) ? [ghost.lapTime] : []),
  ]);
}

/** A slower lap never takes a slot, and a drop spares a lap that has taken the slot since. */
export function merged(ghosts: readonly KeptGhost[], { kept, dropped }: GhostChange): KeptGhost[] {
  const slots = new Map(ghosts.map((ghost) => [slotOf(ghost), ghost]));
  const timeIn = (ghost: KeptGhost) => slots.get(slotOf(ghost))?.lapTime ?? Infinity;
  for (const ghost of dropped) if (ghost.lapTime === timeIn(ghost)) slots.delete(slotOf(ghost));
  for (const ghost of kept) if (ghost.lapTime < timeIn(ghost)) slots.set(slotOf(ghost), ghost);
  return [...slots.values()];
}

/**
 * What must go for there to be room. The autopilot's laps can be flown again, so they go first, and then the oldest.
 * The track as it is now keeps its laps, and so does the first that was lapped, since a file is likely to hold it.
 */
export function surplusOf(ghosts: readonly KeptGhost[], layoutHash: string): KeptGhost[] {
  const own = ghosts.filter((ghost) => !isOpened(ghost)).sort((a, b) => newestFirst(b, a));
  const spare = own.filter(({ layout }) => layout !== layoutHash && layout !== own[0].layout);
  const by = (driver: Driver) => spare.filter((ghost) => driverOf(ghost) === driver);
  return [...by('autopilot'), ...by('player')].slice(0, Math.max(0, own.length - MOST_BESTS));
}
