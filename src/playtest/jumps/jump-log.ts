import { EVENT } from '../../sim/events.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { whereIs } from '../../track/checks/problem.ts';
import type { Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { isJump } from '../detours.ts';
import type { Failure } from '../reports.ts';
import type { JumpFault, JumpFlight, JumpReport, JumpSite } from './jump-report.ts';
import { judgeJump, widthAt, workingSpeeds } from './landing.ts';

/** A report in detail is for the page, which must receive it quickly and can show no more jumps than this. */
const MOST_JUMPS_IN_DETAIL = 64;

interface Attempt {
  readonly gap: Span;
  readonly flight: Omit<JumpFlight, 'landed'>;
  /** What went wrong if the craft is lost now, to judge by where it really is. */
  fault: JumpFault;
  passed: boolean;
}

/** Watches a run's ticks, and keeps each jump's first flight, or its first failed one. */
export class JumpLog {
  private readonly gaps: Set<Span>;
  private readonly flights = new Map<Span, JumpFlight>();
  /** More than one if the craft has flown right over a landing. */
  private inFlight: Attempt[] = [];

  constructor(
    private readonly track: Track,
    private readonly detailed: boolean,
  ) {
    const gaps = track.spans().filter(isJump);
    this.gaps = new Set(detailed ? gaps.slice(0, MOST_JUMPS_IN_DETAIL) : gaps);
  }

  /** Returns the failure, on a tick on which the craft is lost at a jump. */
  observe(sim: Simulation): Failure | null {
    if (sim.events & EVENT.RESPAWN) return this.settle(false);
    if (sim.events & EVENT.JUMP) this.takeOff(sim);
    if (this.inFlight.length === 0) return null;
    const { floor } = sim.flight;
    for (const attempt of this.inFlight) {
      if (attempt.passed || floor.span === attempt.gap) continue;
      attempt.passed = true;
      if (floor.height >= 0) attempt.fault = floor.inside || floor.span.isGap ? 'long' : 'wide';
    }
    return sim.airborne ? null : this.settle(true);
  }

  /** Ends the log. A craft that is still in the air has come to the end of its run, and is not lost. */
  reports(): JumpReport[] {
    this.settle(true);
    return Array.from(this.gaps, (gap) => ({
      site: this.siteOf(gap),
      flight: this.flights.get(gap) ?? null,
    }));
  }

  private siteOf(span: Span): JumpSite {
    return {
      ...whereIs(this.track, { span, section: 0 }),
      id: span.from.id,
      landing: span.to.position,
      width: Math.max(widthAt(span, 0), widthAt(span, 1)),
    };
  }

  private takeOff(sim: Simulation): void {
    const { span } = sim.place;
    // A gap shorter than a tick's flight is already behind.
    const gap = span.isGap ? span : span.previous;
    if (!gap || !this.gaps.has(gap)) return;
    const flight = { ...judgeJump(sim, gap), takeOffSpeed: sim.speed };
    const speeds = this.detailed && { workingSpeeds: workingSpeeds(sim, gap) };
    this.inFlight.push({ gap, flight: { ...flight, ...speeds }, fault: 'short', passed: false });
  }

  private settle(landed: boolean): Failure | null {
    let failure: Failure | null = null;
    for (const { gap, flight, fault } of this.inFlight) {
      const faults = landed || flight.faults.length > 0 ? flight.faults : [fault];
      const known = this.flights.get(gap);
      if (!known || (known.landed && !landed)) this.flights.set(gap, { ...flight, faults, landed });
      if (!landed) failure ??= { cause: faults[0], ...whereIs(this.track, { span: gap, section: 0 }) };
    }
    this.inFlight = [];
    return failure;
  }
}
