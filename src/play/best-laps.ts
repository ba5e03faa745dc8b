import type { Layout, PlaySettings } from '../layout/layout.ts';
import { type Ghost, ROW, ROW_SIZE } from '../sim/replay/ghost.ts';
import { layoutHash, shipHash } from '../sim/replay/hash.ts';
import type { Track } from '../track/track.ts';
import { followsTrack, wentRound } from './ghost-fit.ts';
import {
  contestOf,
  type Driver,
  driverOf,
  type GhostChange,
  isOpened,
  type KeptGhost,
  merged,
  newestFirst,
  settingsLabel,
  settingsOf,
  slotOf,
  surplusOf,
} from './kept-ghosts.ts';

/** A ghost to race, and why its time may not be a fair mark. */
export interface Rival {
  readonly ghost: KeptGhost;
  readonly source: Driver | 'file' | 'last attempt';
  readonly outdated: 'earlier layout' | 'no longer a lap' | 'other ship' | null;
}

const hashes = new WeakMap<Layout, string>();

function hashOf(layout: Layout): string {
  if (!hashes.has(layout)) hashes.set(layout, layoutHash(layout));
  return hashes.get(layout) as string;
}

function createGhost(
  { layout, lap }: Track,
  play: PlaySettings,
  entrant: string,
  lapTime: number,
  rows: Float32Array,
): Ghost {
  return {
    contest: contestOf(play, entrant),
    layout: hashOf(layout),
    ship: shipHash(play),
    shipName: play.ship.name,
    lapTime,
    lapLength: lap.length,
    rows,
  };
}

const sourceOf = (ghost: KeptGhost) => (isOpened(ghost) ? 'file' : driverOf(ghost));

function asRival(ghost: KeptGhost, source: Rival['source'], track: Track, play: PlaySettings): Rival | null {
  if (ghost.layout === hashOf(track.layout)) {
    if (source !== 'last attempt' && !wentRound(ghost, track))
      return { ghost, source, outdated: 'no longer a lap' };
    return { ghost, source, outdated: ghost.ship === shipHash(play) ? null : 'other ship' };
  }
  return followsTrack(ghost, track) ? { ghost, source, outdated: 'earlier layout' } : null;
}

/**
 * One layout's ghosts: the best lap of each contest, ship and state of the track, those that were opened from
 * files, and the last attempt at a corner.
 */
export class BestLaps {
  /** The player's last clean lap of this visit, best or not. */
  latest: Ghost | null = null;
  private attempt: Ghost | null = null;
  /** The slot of the ghost that the player wants to race, by `settingsLabel`. */
  private readonly chosen = new Map<string, string>();

  constructor(
    public ghosts: readonly KeptGhost[] = [],
    /** Called with each change that is made here. */
    private readonly store: (kept: readonly KeptGhost[], dropped: readonly KeptGhost[]) => void = () => {},
  ) {}

  /** All that can be raced in this class and mode, the fairest first. Each is fitted to the track as it is asked for. */
  *rivals(track: Track, play: PlaySettings, driver: Driver): Generator<Rival, undefined> {
    const [settings, ship, layout] = [settingsLabel(play), shipHash(play), hashOf(track.layout)];
    const sources = [driver, 'file', driver === 'player' ? 'autopilot' : 'player'];
    const rank = (ghost: KeptGhost) =>
      4 * sources.indexOf(sourceOf(ghost)) +
      2 * Number(ghost.ship !== ship) +
      Number(ghost.layout !== layout);
    const entered = this.ghosts.filter((ghost) => settingsOf(ghost) === settings);
    for (const ghost of entered.sort((a, b) => rank(a) - rank(b) || newestFirst(a, b))) {
      const rival = asRival(ghost, sourceOf(ghost), track, play);
      if (rival) yield rival;
    }
  }

  /** The ghost that is raced: the one that was chosen, or else the fairest. */
  rival(track: Track, play: PlaySettings, driver: Driver): Rival | null {
    return this.choice(track, play) ?? this.rivals(track, play, driver).next().value ?? null;
  }

  /** The ghost that was chosen for this class and mode, while it is kept and follows the track. */
  choice(track: Track, play: PlaySettings): Rival | null {
    const slot = this.chosen.get(settingsLabel(play));
    const ghost = slot && this.ghosts.find((each) => slotOf(each) === slot);
    return ghost ? asRival(ghost, sourceOf(ghost), track, play) : null;
  }

  /** To choose one's own best is to race whichever lap is that, through edits and changes of ship. */
  choose(ghost: KeptGhost, track: Track, play: PlaySettings, driver: Driver): void {
    const isOwnBest =
      sourceOf(ghost) === driver && this.rivals(track, play, driver).next().value?.ghost === ghost;
    if (isOwnBest) this.chosen.delete(settingsOf(ghost));
    else this.chosen.set(settingsOf(ghost), slotOf(ghost));
  }

  /** The time to beat, whichever ghost is raced. It is never a file's, nor another ship's. */
  bestTime(track: Track, play: PlaySettings, driver: Driver): number | null {
    const ship = shipHash(play);
    for (const { ghost } of this.rivals(track, play, driver)) {
      if (!isOpened(ghost) && ghost.ship === ship) return ghost.lapTime;
    }
    return null;
  }

  /** Keeps a lap that is the driver's best in this ship on the track as it is. Says whether it was. */
  offer(
    track: Track,
    driver: Driver,
    lapTime: number,
    rows: Float32Array,
    play = track.layout.play,
  ): boolean {
    const ghost = createGhost(track, play, driver, lapTime, rows);
    if (driver === 'player') this.latest = ghost;
    const held = this.holderOf(ghost);
    const falseLaps = held && !wentRound(held, track) ? [held] : [];
    if (held && falseLaps.length === 0 && held.lapTime <= lapTime) return false;
    const kept = [this.asLatest(ghost)];
    const surplus = surplusOf(merged(this.ghosts, { kept, dropped: [] }), ghost.layout);
    this.change({ kept, dropped: [...falseLaps, ...surplus] });
    return true;
  }

  /** Keeps a file's ghost apart from one's own, and races it. */
  open(ghost: Ghost, file: string): void {
    const opened = this.asLatest({ ...ghost, file });
    this.chosen.set(settingsOf(opened), slotOf(opened));
    this.change({ kept: [opened], dropped: [] });
  }

  forget(ghost: KeptGhost): void {
    this.change({ kept: [], dropped: [ghost] });
  }

  /** Undoes `forget`, unless a faster lap has been flown since. Says whether the ghost is kept. */
  recall(ghost: KeptGhost): boolean {
    this.change({ kept: [ghost], dropped: [] });
    return this.holderOf(ghost)?.lapTime === ghost.lapTime;
  }

  /** Takes in a change that another tab has stored. */
  merge(change: GhostChange): void {
    this.ghosts = merged(this.ghosts, change);
  }

  keepAttempt(track: Track, play: PlaySettings, origin: string, rows: Float32Array): void {
    this.attempt = createGhost(track, play, origin, rows[rows.length - ROW_SIZE + ROW.TIME], rows);
  }

  lastAttempt(track: Track, origin: string, play = track.layout.play): Rival | null {
    const { attempt } = this;
    return attempt?.contest === contestOf(play, origin)
      ? asRival(attempt, 'last attempt', track, play)
      : null;
  }

  private holderOf(ghost: KeptGhost): KeptGhost | undefined {
    const slot = slotOf(ghost);
    return this.ghosts.find((each) => slotOf(each) === slot);
  }

  private asLatest(ghost: KeptGhost): KeptGhost {
    return { ...ghost, order: 1 + Math.max(0, ...this.ghosts.map(({ order = 0 }) => order)) };
  }

  private change(change: GhostChange): void {
    this.merge(change);
    this.store(change.kept, change.dropped);
  }
}
