import type { Layout, PlaySettings } from '../layout/layout.ts';
import { boxAround } from '../math/box-tree.ts';
import { courseOf } from '../sim/course.ts';
import { createDrawnPose } from '../sim/craft/drawn-pose.ts';
import { type Ghost, placeGhost, ROW, ROW_SIZE, splitTime } from '../sim/replay/ghost.ts';
import { layoutHash, shipHash } from '../sim/replay/hash.ts';
import type { Span } from '../track/span.ts';
import type { Track } from '../track/track.ts';

export type Driver = 'player' | 'autopilot';

/** A ghost to race, and why its time may not be a fair mark. */
export interface Rival {
  readonly ghost: Ghost;
  readonly source: Driver | 'last attempt';
  readonly outdated: 'earlier layout' | 'no longer a lap' | 'other ship' | null;
}

/** A ghost belongs to another track unless a third of these points along it are still near some floor. */
const PROBES = 24;
const NEAR = 4;

export function settingsLabel({ speedClass, physics, speedMode, hyperspeed }: PlaySettings): string {
  const parts = [speedClass, physics, speedMode !== 'Normal' && speedMode, hyperspeed && 'Hyperspeed'];
  return parts.filter(Boolean).join(' · ');
}

/** The autopilot's laps are kept apart, so that it never takes the player's ghost away. */
const contestOf = (play: PlaySettings, entrant: string) => `${settingsLabel(play)} · ${entrant}`;

const hashes = new WeakMap<Layout, string>();

function hashOf(layout: Layout): string {
  if (!hashes.has(layout)) hashes.set(layout, layoutHash(layout));
  return hashes.get(layout) as string;
}

/** The share of the probes, which are shares of the lap, at which the ghost was near a span that `fits`. */
function shareNear(
  ghost: Ghost,
  track: Track,
  timeAt: (probe: number) => number,
  fits: (span: Span, probe: number) => boolean,
): number {
  const drawn = createDrawnPose();
  let near = 0;
  for (let probe = 0; probe < PROBES; probe++) {
    placeGhost(ghost, timeAt(probe / PROBES), drawn);
    let found = false;
    track.index.query(boxAround(drawn.position, NEAR), (span) => {
      found ||= fits(span, probe / PROBES);
    });
    near += Number(found);
  }
  return near / PROBES;
}

export function followsTrack(ghost: Ghost, track: Track): boolean {
  return (
    shareNear(
      ghost,
      track,
      (probe) => ghost.lapTime * probe,
      () => true,
    ) >=
    1 / 3
  );
}

/**
 * Whether the floor that it flew is as far round as it was then taken to be. The first release counted a lap by a
 * lane that leads back across the line, and such a ghost could never be beaten.
 */
function wentRound(ghost: Ghost, track: Track): boolean {
  if (track.layout.routes.length < 2) return true;
  const course = courseOf(track);
  const isAsFarRound = (span: Span, probe: number) => {
    const [from, to] = [0, Math.max(1, span.sections)].map((section) => course.distanceOf({ span, section }));
    if (from === undefined || to === undefined) return false;
    return (
      Math.abs(course.nearestWay(probe * ghost.lapLength - (from + to) / 2)) <= Math.abs(to - from) / 2 + NEAR
    );
  };
  return shareNear(ghost, track, (probe) => splitTime(ghost, probe), isAsFarRound) >= 2 / 3;
}

function createGhost({ layout, lap }: Track, entrant: string, lapTime: number, rows: Float32Array): Ghost {
  const contest = contestOf(layout.play, entrant);
  return {
    contest,
    layout: hashOf(layout),
    ship: shipHash(layout.play),
    lapTime,
    lapLength: lap.length,
    rows,
  };
}

function asRival(ghost: Ghost, source: Rival['source'], track: Track, play: PlaySettings): Rival | null {
  if (ghost.layout === hashOf(track.layout)) {
    if (source !== 'last attempt' && !wentRound(ghost, track))
      return { ghost, source, outdated: 'no longer a lap' };
    return { ghost, source, outdated: ghost.ship === shipHash(play) ? null : 'other ship' };
  }
  return followsTrack(ghost, track) ? { ghost, source, outdated: 'earlier layout' } : null;
}

/** One layout's ghosts: the best lap for each class, mode and driver, and the last attempt at a corner. */
export class BestLaps {
  private attempt: Ghost | null = null;

  constructor(
    public ghosts: readonly Ghost[] = [],
    /** Called when the best laps have changed. */
    private readonly store: (ghosts: readonly Ghost[]) => void = () => {},
  ) {}

  /** The driver's own best, or else the other's. */
  rival(track: Track, play: PlaySettings, driver: Driver): Rival | null {
    const other = driver === 'player' ? 'autopilot' : 'player';
    return this.bestOf(track, play, driver) ?? this.bestOf(track, play, other);
  }

  /** Keeps a lap that beats the best, or whose best is outdated. Says whether it did. */
  offer(track: Track, driver: Driver, lapTime: number, rows: Float32Array): boolean {
    const best = this.bestOf(track, track.layout.play, driver);
    if (best && !best.outdated && best.ghost.lapTime <= lapTime) return false;
    this.put(createGhost(track, driver, lapTime, rows));
    return true;
  }

  put(ghost: Ghost): void {
    this.ghosts = [...this.ghosts.filter(({ contest }) => contest !== ghost.contest), ghost];
    this.store(this.ghosts);
  }

  remove(ghost: Ghost): void {
    this.ghosts = this.ghosts.filter((other) => other !== ghost);
    this.store(this.ghosts);
  }

  keepAttempt(track: Track, origin: string, rows: Float32Array): void {
    this.attempt = createGhost(track, origin, rows[rows.length - ROW_SIZE + ROW.TIME], rows);
  }

  lastAttempt(track: Track, origin: string): Rival | null {
    const { attempt } = this;
    const { play } = track.layout;
    return attempt?.contest === contestOf(play, origin)
      ? asRival(attempt, 'last attempt', track, play)
      : null;
  }

  private bestOf(track: Track, play: PlaySettings, driver: Driver): Rival | null {
    const ghost = this.ghosts.find(({ contest }) => contest === contestOf(play, driver));
    return ghost ? asRival(ghost, driver, track, play) : null;
  }
}
