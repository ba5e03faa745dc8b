// Sees every lip that a craft passes, from where its floor has got to. EVENT.JUMP misses those that it does not
// drive straight on to, such as one at a teleporter's exit.
import { courseOf } from '../../sim/course.ts';
import { STANCE } from '../../sim/craft/craft.ts';
import { EVENT } from '../../sim/events.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { TICK } from '../../sim/tick.ts';
import { isJump, type Span } from '../../track/span.ts';
import type { Handicap } from './jump-report.ts';

/** A craft lacks a run-up this near a respawn, or this near the start and under this share of its top speed. */
const RUN_UP = 80;
const UP_TO_SPEED = 0.9;
/** The floor under a craft may move on by this much more than the craft, as on the inside of a bend. */
const SLACK = 1;
const NONE: readonly Span[] = [];

export class LipWatch {
  /** As the tick before left them. */
  private span: Span | null = null;
  private airborne = false;
  private over = true;
  private rest: { after: 'start' | 'respawn'; progress: number } | null = null;

  /** Whether the craft came to the lip over the track, and had not already fallen off it. */
  get cameOverTrack(): boolean {
    return this.over;
  }

  /** The jumps whose lips this tick passed, going forwards. */
  lipsPassed(sim: Simulation): readonly Span[] {
    const { span, fraction } = sim.flight.floor;
    if (span === this.span || sim.events & EVENT.RESPAWN) return NONE;
    const course = courseOf(sim.track);
    const passed = new Set<Span>();
    let reach = sim.speed * TICK + SLACK;
    let next = this.span && course.placeAfter(this.span)?.span;
    for (; next && next !== span && reach > 0 && !passed.has(next); next = course.placeAfter(next)?.span) {
      passed.add(next);
      // A gap may be a long way down, and no way on.
      if (!next.isGap) reach -= next.length;
    }
    if (next === span && reach > 0) return [...passed, span].filter(isJump);
    // It has come by a fork, or this is its first tick.
    return isJump(span) && fraction < 0.5 ? [span] : NONE;
  }

  handicap(sim: Simulation): Handicap | undefined {
    const { after = 'start', progress = sim.progress } = this.rest ?? {};
    const slow = after === 'respawn' || sim.speed < UP_TO_SPEED * sim.handling.topSpeed;
    if (slow && sim.progress - progress < RUN_UP) return after;
    if (sim.craft.clearTime < 1) return 'wall-hit';
    return this.airborne ? 'airborne' : undefined;
  }

  /** To be called at the end of every tick. */
  remember(sim: Simulation): void {
    this.span = sim.flight.floor.span;
    this.airborne = sim.airborne;
    this.over = sim.craft.stance === STANCE.OVER;
    if (sim.events & EVENT.RESPAWN) this.rest = { after: 'respawn', progress: sim.progress };
    this.rest ??= { after: 'start', progress: sim.progress };
  }
}
