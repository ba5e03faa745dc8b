import type { RouteId } from '../../layout/layout.ts';
import { lastGapFrom } from '../../sim/drivers/jump-arc.ts';
import { EVENT } from '../../sim/events.ts';
import type { Snapshot } from '../../sim/replay/snapshot.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { whereIs } from '../../track/checks/places.ts';
import { floorWidthAt } from '../../track/rings/rings.ts';
import { isJump, type Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import type { Failure } from '../reports.ts';
import { meetingWithBlockout } from './blockout-meeting.ts';
import { type Figures, figuresOf, LEAST_MARGIN } from './figures.ts';
import { type Forecast, forecastOf } from './forecast.ts';
import {
  gradeOf,
  type Handicap,
  isSound,
  type JumpFlight,
  type JumpReport,
  type JumpSite,
  type PadlessFlight,
} from './jump-report.ts';
import { LipWatch } from './lip-watch.ts';
import { type PadRun, PadWatch } from './pad-watch.ts';
import { Passage } from './passage.ts';
import { Trials } from './trials.ts';
import { workingSpeeds } from './working-speeds.ts';

/**
 * A report in detail is for the page, which must receive it quickly. Every jump is judged in it, but only this many
 * that are sound, and as many that are not, have their arcs and speeds.
 */
const MOST_JUMPS_IN_DETAIL = 64;

interface TakeOff {
  readonly passage: Passage;
  readonly forecast: Forecast;
  readonly snapshot: Snapshot;
  readonly speed: number;
  readonly handicap: Handicap | undefined;
  readonly padRun: PadRun | null;
  /** False if the craft had fallen off the track before the lip, which is then not to blame. */
  readonly fair: boolean;
}

const rankOf = (flight: JumpFlight) => gradeOf(flight) + Number(flight.blamed ?? false);

/** Watches a run's ticks, and keeps each jump's worst flight; of equals, the first. */
export class JumpLog {
  private readonly watch = new LipWatch();
  private readonly pads = new PadWatch();
  private readonly flights = new Map<Span, JumpFlight>();
  /** More than one if the craft has flown right over a landing. */
  private inFlight: TakeOff[] = [];
  private sim: Simulation | null = null;
  /** Each kind of trial has its own craft, so that asking for detail changes no other result. */
  private readonly trials: { verdicts?: Trials; speeds?: Trials; pads?: Trials } = {};
  private readonly inDetail = { sound: 0, faulty: 0 };

  constructor(
    private readonly track: Track,
    private readonly detailed: boolean,
    private readonly via?: RouteId,
  ) {}

  /** Returns the failure, on a tick on which the craft is lost because of a jump. */
  observe(sim: Simulation): Failure | null {
    this.sim = sim;
    for (const { passage } of this.inFlight) passage.observe(sim);
    this.pads.observe(sim);
    const lips = this.watch.lipsPassed(sim);
    for (let i = 0; i < lips.length; i++) this.takeOff(sim, lips[i]);
    this.watch.remember(sim);
    return this.inFlight.length > 0 ? this.settle(sim) : null;
  }

  /**
   * Flies on a craft whose run has ended during a jump, and returns the failure if it is not saved. It may have
   * stalled on the wrong floor, or have crossed the line in the air.
   */
  finish(): Failure | null {
    const { sim } = this;
    if (!sim || this.inFlight.length === 0) return null;
    const snapshot = sim.snapshot();
    for (const { passage } of this.inFlight) this.trialsFor('verdicts', sim).finish(passage, snapshot);
    return this.settle(sim);
  }

  /** Ends the log. */
  reports(): JumpReport[] {
    this.finish();
    return this.track
      .spans()
      .filter(isJump)
      .map((gap) => ({ site: this.siteOf(gap), flight: this.flights.get(gap) ?? null }));
  }

  private siteOf(span: Span): JumpSite {
    const last = lastGapFrom(span);
    return {
      ...whereIs(this.track, { span, section: 0 }),
      id: span.from.id,
      landing: last.to.position,
      width: Math.max(floorWidthAt({ span, section: 0 }), floorWidthAt({ span: last, section: 1 })),
    };
  }

  private trialsFor(kind: keyof JumpLog['trials'], sim: Simulation): Trials {
    this.trials[kind] ??= new Trials(sim, kind === 'pads' ? this.via : undefined);
    return this.trials[kind];
  }

  private takeOff(sim: Simulation, gap: Span): void {
    if (this.inFlight.some(({ passage }) => passage.gaps.includes(gap))) return;
    const passage = new Passage(sim, gap);
    passage.observe(sim);
    this.inFlight.push({
      passage,
      forecast: forecastOf(sim, gap),
      snapshot: sim.snapshot(),
      speed: sim.speed,
      handicap: this.watch.handicap(sim),
      padRun: this.pads.run,
      fair: this.watch.cameOverTrack || this.inFlight.some(({ passage }) => passage.passed === 'over'),
    });
  }

  private settle(sim: Simulation): Failure | null {
    if (this.inFlight.every(({ passage }) => !passage.outcome)) return null;
    let failure: Failure | null = null;
    for (const takeOff of this.inFlight) {
      const { outcome, gap } = takeOff.passage;
      if (!outcome || (outcome === 'lost' && !takeOff.fair)) continue;
      const blamed: boolean = outcome === 'lost' && !failure;
      const { faults, obstacle } = this.record(sim, takeOff, blamed);
      if (!blamed) continue;
      const where = whereIs(this.track, { span: gap, section: 0 });
      failure = { cause: faults[0], ...where, ...(faults[0] === 'blocked' && { obstacle }) };
    }
    this.inFlight = this.inFlight.filter(({ passage }) => !passage.outcome);
    return failure;
  }

  private record(sim: Simulation, takeOff: TakeOff, blamed: boolean): JumpFlight {
    const { passage, forecast, speed, handicap } = takeOff;
    const figures = figuresOf(forecast, passage);
    const withoutPads = this.withoutPads(sim, takeOff);
    const throughBlockout = figures.landed && meetingWithBlockout(this.track.layout, passage.path);
    const flight = {
      ...figures,
      ...this.withoutPullingUp(sim, takeOff, figures),
      takeOffSpeed: speed,
      ...(handicap && { handicap }),
      ...(throughBlockout && { throughBlockout }),
      ...(blamed && { blamed }),
      ...(withoutPads && { withoutPads }),
    };
    const known = this.flights.get(passage.gap);
    if (known && rankOf(known) >= rankOf(flight)) return flight;
    const kept = { ...flight, ...this.detailOf(sim, takeOff, flight) };
    for (const gap of passage.gaps) {
      this.flights.set(gap, gap === passage.gap ? kept : { ...kept, carriedOver: true });
    }
    return flight;
  }

  private withoutPullingUp(sim: Simulation, { passage, forecast, snapshot }: TakeOff, real: Figures) {
    if (!passage.pulledUp) return { levelMargin: real.margin, pullUp: false };
    const reached = real.landed && !real.faults.includes('short');
    if (!reached) return { levelMargin: Math.min(forecast.levelMargin, real.margin), pullUp: false };
    const level = this.trialsFor('verdicts', sim).retake(passage.gap, snapshot, { level: true });
    const pullUp = !level.landed || level.faults.includes('short');
    return { levelMargin: Math.min(level.margin, pullUp ? -LEAST_MARGIN : real.margin), pullUp };
  }

  /** A craft that is lost before the lip, as at an earlier jump, is flown again from the next pad. */
  private withoutPads(sim: Simulation, { passage: { gap }, padRun }: TakeOff): PadlessFlight | undefined {
    if (!padRun) return undefined;
    for (const start of padRun.starts) {
      const log = new JumpLog(this.track, false);
      this.trialsFor('pads', sim).missPads(start, (trial) => {
        log.observe(trial);
        return log.flights.has(gap) || (trial.events & EVENT.RESPAWN) !== 0;
      });
      log.finish();
      const flight = log.flights.get(gap);
      if (!flight) continue;
      // The trial began at speed, so it is no guide to what spoiled a take-off.
      const { handicap, blamed, ...figures } = flight;
      return { ...figures, pads: padRun.pads };
    }
    return undefined;
  }

  private detailOf(sim: Simulation, takeOff: TakeOff, flight: JumpFlight): Partial<JumpFlight> {
    if (!this.detailed) return {};
    if (this.inDetail[isSound(flight) ? 'sound' : 'faulty']++ >= MOST_JUMPS_IN_DETAIL) {
      const { withoutPads } = flight;
      return { arc: [], ...(withoutPads && { withoutPads: { ...withoutPads, arc: [] } }) };
    }
    const { passage, snapshot, speed } = takeOff;
    const trials = this.trialsFor('speeds', sim);
    const retakes = {
      retake: (tried: number) => trials.retake(passage.gap, snapshot, { speed: tried }),
      lands: (tried: number) => trials.lands(passage.gap, snapshot, tried),
    };
    return { workingSpeeds: workingSpeeds(flight, speed, sim.handling.topSpeed, retakes) };
  }
}
