import type { Triple } from '../math/vector.ts';
import { zeroVector } from '../math/vector.ts';
import { EVENT } from '../sim/events.ts';
import { type Ghost, passingTime, reachOf, splitTime } from '../sim/replay/ghost.ts';
import { GhostRecorder } from '../sim/replay/ghost-recorder.ts';
import type { Simulation } from '../sim/simulation.ts';
import { writeVector } from '../sim/vectors.ts';
import type { BestLaps, Rival } from './best-laps.ts';
import type { Driver } from './kept-ghosts.ts';

/** Why a lap can set no best. */
export type Blemish =
  'rewound' | 'retuned' | 'respawned' | 'shared with the autopilot' | 'replayed' | 'too long';

export interface LapResult {
  readonly time: number;
  /** Seconds slower than the ghost that was raced, if there was one. */
  readonly gap: number | null;
  readonly isBest: boolean;
}

/** Seconds. A craft left standing must not fill the memory with its ghost. */
const LONGEST_LAP = 1800;
/** A false start is not worth racing. */
const SHORTEST_ATTEMPT = 1;

/**
 * Times a run's laps against the ghost, and offers each clean lap as the new best. A run that starts mid-lap
 * is, as far as the line, an attempt, which the next run from the same origin races.
 */
export class LapTimer {
  rival: Rival | null = null;
  /** The time to beat, which need not be the rival's. */
  best: number | null = null;
  blemish: Blemish | null = null;
  /** A new object for each lap completed. */
  result: LapResult | null = null;
  private readonly recorder = new GhostRecorder();
  private readonly position = zeroVector();
  private driver: Driver = 'player';
  /** Where the run began, so that a best lap's ghost can set off from there too. */
  private readonly start = { share: 0, position: [0, 0, 0] as Triple, ghostTime: 0 };

  constructor(
    private readonly bests: BestLaps,
    /** Names the place from which runs start. */
    private readonly origin: string,
  ) {}

  /** Call it as a run begins. */
  begin(sim: Simulation, driver: Driver): void {
    this.start.share = sim.distance / sim.track.lap.length;
    writeVector(sim.craft.position, this.start.position);
    this.result = null;
    this.driver = driver;
    this.beginLap(sim);
  }

  /** Call it as a run is given up, with the track still as it was flown. */
  abandon(sim: Simulation): void {
    if (sim.lapTime === null) this.endAttempt(sim);
  }

  spoil(blemish: Blemish): void {
    this.blemish ??= blemish;
  }

  /** Call it when the settings, the zones or the ghosts have changed. */
  findRival(sim: Simulation): void {
    const { bests, start } = this;
    const { track, conditions } = sim;
    const attempt =
      sim.lapTime === null && !bests.choice(track, conditions.play)
        ? bests.lastAttempt(track, this.origin, conditions.play)
        : null;
    this.rival = attempt ?? bests.rival(track, conditions.play, this.driver);
    this.best = bests.bestTime(track, conditions.play, this.driver);
    start.ghostTime = this.rival && !attempt ? this.timeAt(this.rival.ghost, start.share, start.position) : 0;
  }

  /** Call it after every tick. */
  observe(sim: Simulation, driver: Driver): void {
    if (driver !== this.driver) this.changeDriver(sim, driver);
    // A respawn carries the craft past the jump or loop that it missed, which may be a short cut.
    if (sim.events & EVENT.RESPAWN && sim.lapTime !== null) this.spoil('respawned');
    if (sim.events & EVENT.LINE) {
      if (sim.events & EVENT.LAP) this.endLap(sim);
      else this.endAttempt(sim);
      this.beginLap(sim);
      if (sim.events & EVENT.RESPAWN) this.spoil('respawned');
    } else if ((sim.lapTime ?? sim.time) > LONGEST_LAP) this.spoil('too long');
    else if (!this.blemish) this.recorder.observe(sim);
  }

  /** How far into its flight the ghost is now. */
  ghostTime(sim: Simulation): number {
    return sim.lapTime ?? this.start.ghostTime + sim.time;
  }

  /** Seconds behind the ghost at this point of the lap; negative when ahead. Null where it never got to. */
  gap(sim: Simulation): number | null {
    const share = sim.distance / sim.track.lap.length;
    if (!this.rival || sim.ended || share > reachOf(this.rival.ghost)) return null;
    writeVector(sim.craft.position, this.position);
    return this.ghostTime(sim) - this.timeAt(this.rival.ghost, share, this.position);
  }

  private timeAt(ghost: Ghost, share: number, point: Triple): number {
    const split = splitTime(ghost, share);
    return this.rival?.outdated === 'earlier layout' ? passingTime(ghost, point, split) : split;
  }

  private changeDriver(sim: Simulation, driver: Driver): void {
    this.driver = driver;
    if (sim.tally.ticks > 1) this.spoil('shared with the autopilot');
    this.findRival(sim);
  }

  private beginLap(sim: Simulation): void {
    this.blemish = null;
    this.recorder.begin(sim);
    this.findRival(sim);
  }

  private endLap(sim: Simulation): void {
    const { rival, recorder } = this;
    const time = sim.lapTimes[sim.lapTimes.length - 1];
    const isBest =
      !this.blemish &&
      this.bests.offer(sim.track, this.driver, time, recorder.finish(sim, time), sim.conditions.play);
    this.result = { time, gap: rival && time - rival.ghost.lapTime, isBest };
  }

  private endAttempt(sim: Simulation): void {
    if (this.blemish || sim.time < SHORTEST_ATTEMPT) return;
    this.bests.keepAttempt(sim.track, sim.conditions.play, this.origin, this.recorder.rowsSoFar());
  }
}
