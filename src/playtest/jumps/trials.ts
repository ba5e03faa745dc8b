// Flies a jump again with one thing changed, in the real physics and on the real track.
import type { RouteId } from '../../layout/layout.ts';
import { NO_BOOST } from '../../sim/craft/pads.ts';
import { Autopilot } from '../../sim/drivers/autopilot.ts';
import { setSpeed } from '../../sim/drivers/jump-arc.ts';
import type { Snapshot } from '../../sim/replay/snapshot.ts';
import { Simulation } from '../../sim/simulation.ts';
import { TICK_RATE } from '../../sim/tick.ts';
import type { Span } from '../../track/span.ts';
import { type Figures, figuresOf } from './figures.ts';
import { forecastOf } from './forecast.ts';
import { Passage } from './passage.ts';

/** A craft that is not down after this long is adrift, or stuck. */
const LONGEST_TRIAL = 30 * TICK_RATE;
/** One that is falling this far under both lips need not be followed to its respawn, unless a spring may lift it. */
const HOPELESS_DEPTH = 2;

export interface Change {
  readonly speed?: number;
  /** Whether the nose may not come up. */
  readonly level?: boolean;
}

/** A craft of its own, so that the run that is watched is not disturbed. */
export class Trials {
  private readonly sim: Simulation;
  private readonly autopilot: Autopilot;

  constructor({ track, conditions }: Simulation, via?: RouteId) {
    this.sim = new Simulation(track, conditions);
    this.autopilot = new Autopilot(this.sim, via);
  }

  /** Flies on from a moment of a passage until it is decided. */
  finish(passage: Passage, from: Snapshot): void {
    this.sim.restore(from);
    this.flyOut(passage, false);
  }

  retake(gap: Span, takeOff: Snapshot, { speed, level = false }: Change): Figures {
    const passage = this.begin(gap, takeOff, speed);
    const forecast = forecastOf(this.sim, gap);
    this.flyOut(passage, level);
    return figuresOf(level ? { ...forecast, margin: forecast.levelMargin } : forecast, passage);
  }

  /** Only whether a take-off gets to the landing untouched, which is far quicker to tell. */
  lands(gap: Span, takeOff: Snapshot, speed: number): boolean {
    const passage = this.begin(gap, takeOff, speed);
    const { flight } = this.sim;
    const { craft, floor } = flight;
    const isHopeless = () =>
      craft.velocity.y < 0 &&
      Math.max(craft.position.y - floor.lowest, floor.height) < -HOPELESS_DEPTH &&
      !flight.zone.spring;
    this.flyOut(passage, false, isHopeless);
    return passage.outcome === 'landed' && !passage.obstacle;
  }

  /** Flies on as if every pad had been missed and would be, until `observe` returns true. */
  missPads(from: Snapshot, observe: (sim: Simulation) => boolean): void {
    const { sim } = this;
    sim.restore(from);
    Object.assign(sim.flight.craft, NO_BOOST);
    sim.flight.pads.idle = true;
    for (let tick = 0; !observe(sim) && !sim.ended && tick < LONGEST_TRIAL; tick++)
      sim.step(this.autopilot.drive());
    sim.flight.pads.idle = false;
  }

  private begin(gap: Span, takeOff: Snapshot, speed?: number): Passage {
    const { sim } = this;
    sim.restore(takeOff);
    if (speed !== undefined) setSpeed(sim.flight.craft, sim.handling, speed);
    const passage = new Passage(sim, gap);
    passage.observe(sim);
    return passage;
  }

  private flyOut(passage: Passage, level: boolean, isHopeless?: () => boolean): void {
    for (let tick = 0; !passage.outcome && tick < LONGEST_TRIAL && !isHopeless?.(); tick++) {
      const controls = this.autopilot.drive();
      this.sim.step(level && controls.pitch > 0 ? { ...controls, pitch: 0 } : controls);
      passage.observe(this.sim);
    }
    passage.outcome ??= 'lost';
  }
}
