// One modelled player's laps.
import type { Controls } from '../../sim/controls.ts';
import { Player } from '../../sim/drivers/players/player.ts';
import { EVENT } from '../../sim/events.ts';
import { untilDone } from '../../sim/race/race.ts';
import { Simulation } from '../../sim/simulation.ts';
import type { Track } from '../../track/track.ts';
import { conditionsFor } from '../laps/lap.ts';
import { bearingsOf, type CornerBearing } from './bearings.ts';
import { type CornerPass, passOf } from './corner-pass.ts';
import { Strain } from './difficulty.ts';
import { FootprintLog } from './footprint-log.ts';
import type { DriverOrder } from './order.ts';
import type { Footprint } from './reports.ts';
import { Splits } from './splits.ts';

export interface DriverLaps {
  /** The driver's part in the reading. */
  readonly trouble: number;
  /** Set out on: an open layout has only one. */
  readonly laps: number;
  /** Of the laps with no respawn. */
  readonly lapTimes: readonly number[];
  /** Whether the driver stopped short, stuck or lost time after time. */
  readonly gaveUp: boolean;
  /** Means over the laps that were begun. */
  readonly wallHits: number;
  readonly respawns: number;
  /** Seconds. */
  readonly time: number;
}

export interface DriverFlight extends DriverLaps {
  /** For each of `cornersOf(track)`. */
  readonly corners: readonly CornerPass[];
  /** What no corner is charged with. */
  readonly elsewhere: Pick<DriverLaps, 'wallHits' | 'respawns'>;
  /** Null unless it was asked for. */
  readonly footprint: Footprint | null;
}

/** A player's run from rest on the line. */
class Stint {
  readonly sim: Simulation;
  /** How many times it has come to the line. */
  private lines = 0;
  private readonly drive: () => Readonly<Controls> | null;

  constructor(
    track: Track,
    private readonly order: DriverOrder,
  ) {
    this.sim = new Simulation(track, conditionsFor(track, order.speedClass));
    this.drive = untilDone(this.sim, new Player(this.sim, order), Infinity);
  }

  get laps(): number {
    return this.sim.track.lap.closed ? this.order.laps : 1;
  }

  get lapsBegun(): number {
    return Math.min(this.laps, this.lines + 1);
  }

  flyLaps(observe?: (controls: Readonly<Controls>) => void): DriverLaps {
    const { sim, laps } = this;
    const { tally } = sim;
    const strain = new Strain();
    const lapTimes: number[] = [];
    let respawnsAtLine = 0;
    this.flyUntil(
      () => this.lines >= laps,
      (controls) => {
        strain.observe(sim, controls);
        observe?.(controls);
        if (!(sim.events & EVENT.LINE)) return;
        if (sim.events & EVENT.LAP && tally.respawns === respawnsAtLine)
          lapTimes.push(...sim.lapTimes.slice(-1));
        respawnsAtLine = tally.respawns;
        this.lines++;
      },
    );
    return {
      trouble: strain.troubleOf(sim, laps),
      laps,
      lapTimes,
      gaveUp: this.lines < laps,
      wallHits: tally.wallHits / this.lapsBegun,
      respawns: tally.respawns / this.lapsBegun,
      time: sim.time,
    };
  }

  /** Or until the driver gives up. */
  flyUntil(isDone: () => boolean, observe: (controls: Readonly<Controls>) => void): void {
    while (!isDone()) {
      const controls = this.drive();
      if (!controls) return;
      this.sim.step(controls);
      observe(controls);
    }
  }
}

/** Only what the reading and the skills' figures need. It gives the same as `flyDriver`, sooner. */
export function lapDriver(track: Track, order: DriverOrder): DriverLaps {
  return new Stint(track, order).flyLaps();
}

/** `drawn` asks for the footprint. */
export function flyDriver(track: Track, order: DriverOrder, drawn = true): DriverFlight {
  const { skill, number } = order;
  const stint = new Stint(track, order);
  const { sim } = stint;
  const { corners, pace } = bearingsOf(track, order.speedClass);
  const splits = new Splits(sim, stint.laps, pace);
  const log = new FootprintLog(sim, drawn);
  const laps = stint.flyLaps((controls) => {
    splits.countMishaps();
    splits.observe(controls);
    log.observe();
  });
  const isAwaited = ({ from, to, apex, turnIn }: CornerBearing) =>
    splits.awaits(Math.min(from, apex.seenFrom, turnIn.seenFrom), to);
  if (corners.some(isAwaited)) {
    stint.flyUntil(
      () => splits.complete,
      (controls) => splits.observe(controls),
    );
  }
  if (laps.gaveUp) splits.chargeStall();
  const { marks } = log;
  const flown = { lap: track.lap, splits, landings: marks.landings, laps: stint.lapsBegun };
  const passes = corners.map((corner) => passOf(flown, corner));
  const whole = (aLap: number) => Math.round(aLap * flown.laps);
  const rest = (count: 'wallHits' | 'respawns') =>
    passes.reduce((left, pass) => left - whole(pass[count]), whole(laps[count])) / flown.laps;
  return {
    ...laps,
    corners: passes,
    elsewhere: { wallHits: rest('wallHits'), respawns: rest('respawns') },
    footprint: drawn ? { skill, number, via: null, ...marks } : null,
  };
}
