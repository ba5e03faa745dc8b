// Follows a craft from a jump's lip until it is safely down or lost, and notes what really happened.
import { Vec3 } from 'cannon-es';
import type { Triple } from '../../math/vector.ts';
import { FloorSearch } from '../../sim/collision/floor-search.ts';
import { ARRIVAL } from '../../sim/collision/locator.ts';
import { courseOf } from '../../sim/course.ts';
import { STANCE } from '../../sim/craft/craft.ts';
import { gapsFrom } from '../../sim/drivers/jump-arc.ts';
import { EVENT } from '../../sim/events.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { TICK, TICK_RATE } from '../../sim/tick.ts';
import { addScaled } from '../../sim/vectors.ts';
import { whereIs } from '../../track/checks/places.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import { isJump, type Span } from '../../track/span.ts';
import type { Obstacle } from './jump-report.ts';

/** A craft that has stayed on the floor for this long, or for as long as it flew, has not bounced off. */
const SETTLING = 0.3 * TICK_RATE;
const HOP = 0.1 * TICK_RATE;
/** Track within this distance along the way is the run-up or the landing, and no obstacle. */
const OWN_TRACK = 3;
/** A craft that is respawned this near over a floor was respawned for coming down on it. */
const CAUGHT_HEIGHT = 2;
/** The places along its last tick at which that floor is looked for. */
const STEPS = 4;
/** A craft this far under the landing is short, whatever it meets. */
const PAST_SAVING = 1;
/** The cosine of 15°: track that has turned by more has bent away. */
const STRAIGHT_ON = 0.966;

export class Passage {
  readonly gaps: readonly Span[];
  readonly last: Span;
  /** A point a tick, until the craft is down, meets an obstacle or is teleported. */
  readonly path: Triple[] = [];
  outcome: 'landed' | 'lost' | null = null;
  /** How the craft came level with the landing's lip, once it has. */
  passed: 'over' | 'under' | 'beside' | null = null;
  /** Why it then left the track's outline, if it did. */
  left: 'long' | 'wide' | null = null;
  obstacle: Obstacle | null = null;
  /** Whether the obstacle was met while the flight could still have ended well. */
  blocked = false;
  pulledUp = false;
  /** Whether the craft has been on the right floor, or has gone into a teleporter. */
  arrived = false;
  private span: Span;
  private airTicks = 0;
  private floorTicks = 0;
  private readonly position = new Vec3();
  private readonly velocity = new Vec3();
  private readonly beganOnCourse: boolean;

  /** From the tick on which the craft passes the lip, which `observe` must see too. */
  constructor(
    sim: Simulation,
    readonly gap: Span,
  ) {
    this.gaps = gapsFrom(gap);
    this.last = this.gaps[this.gaps.length - 1];
    this.span = gap;
    this.beganOnCourse = sim.onCourse;
  }

  /** Whether the craft was back on the floor before anything could be corrected in the air. */
  get hopped(): boolean {
    return this.airTicks < HOP;
  }

  observe(sim: Simulation): void {
    const { floor, craft, controls, locator } = sim.flight;
    if (sim.events & EVENT.RESPAWN) {
      this.noteWrongFloor(sim);
      this.outcome = 'lost';
      return;
    }
    if (sim.events & EVENT.TELEPORT && this.path.length > 0) {
      this.passed ??= 'over';
      this.arrived = true;
    }
    this.position.copy(craft.position);
    this.velocity.copy(craft.velocity);
    if (!this.arrived && !this.obstacle) this.path.push(craft.position.toArray());
    if (sim.events & EVENT.SCRAPE && this.airTicks > 0 && this.floorTicks === 0) this.noteContact(sim);
    if (controls.pitch > 0) this.pulledUp = true;
    const offCourse = craft.stance === STANCE.OVER && this.beganOnCourse && !sim.onCourse;
    const dropped = locator.arrival === ARRIVAL.DROPPED && !this.arrived && !this.isOwn(sim, floor.span);
    if (offCourse || dropped) this.meet(sim, floor.span, 'landed-on');
    else this.follow(sim);
    this.span = floor.span;
  }

  private follow(sim: Simulation): void {
    const { floor } = sim.flight;
    const inGap = this.gaps.includes(floor.span);
    const beyond = inGap ? floor.overrun > 0 : floor.span !== this.gap.previous;
    const within = floor.left.clearance >= 0 && floor.right.clearance >= 0;
    if (beyond && !this.passed && this.obstacle?.met !== 'landed-on') {
      if (floor.height < 0) this.passed = 'under';
      else this.passed = within ? 'over' : 'beside';
    }
    if (this.passed === 'over' && !floor.inside) this.left ??= within || this.hasBent(sim) ? 'long' : 'wide';
    if (sim.airborne) {
      this.airTicks++;
      this.floorTicks = 0;
    } else {
      this.arrived = true;
      this.floorTicks++;
    }
    const atNextJump = this.arrived && !inGap && isJump(floor.span) && !this.strayed(sim);
    if (atNextJump || this.floorTicks > Math.min(SETTLING, this.airTicks)) this.outcome = 'landed';
    else if (sim.ended) this.outcome = this.passed === 'over' || !inGap ? 'landed' : 'lost';
  }

  /** Whether the craft has come level with a later gap only by falling past it. */
  private strayed(sim: Simulation): boolean {
    const { floor } = sim.flight;
    return (
      this.left === 'wide' || floor.height < 0 || Math.min(floor.left.clearance, floor.right.clearance) < 0
    );
  }

  private hasBent({ flight }: Simulation): boolean {
    const atLip = new Vec3(...ringValue({ span: this.last, section: 1 }, RING.FORWARD));
    return flight.floor.forward.dot(atLip) < STRAIGHT_ON;
  }

  private noteContact(sim: Simulation): void {
    const { span } = sim.contact;
    if (span && !this.isOwn(sim, span)) this.meet(sim, span, 'hit');
  }

  /** In bounds, coming down on other track is a respawn at once, so no tick ends with the craft on it. */
  private noteWrongFloor(sim: Simulation): void {
    const search = new FloorSearch(sim.track, this.gap, this.position);
    search.find(CAUGHT_HEIGHT, this.span);
    // It may have come over that floor's edge only in this tick.
    for (let step = 0; step <= STEPS && !search.span; step++) {
      addScaled(this.position, this.velocity, TICK / STEPS);
      search.find(CAUGHT_HEIGHT, this.span);
    }
    if (search.span && !this.isOwn(sim, search.span)) this.meet(sim, search.span, 'landed-on');
  }

  /** Whether a span is the one that the craft was following, or close before or after that. */
  private isOwn(sim: Simulation, span: Span): boolean {
    const course = courseOf(sim.track);
    const leadsThere = (way: 'placeAfter' | 'placeBefore') => {
      const near = new Set([this.span]);
      let distance = 0;
      for (const each of near) {
        if (each !== this.span) distance += each.length;
        const next = course[way](each)?.span;
        if (next && distance < OWN_TRACK && !next.from.teleporter) near.add(next);
      }
      return near.has(span);
    };
    return leadsThere('placeAfter') || leadsThere('placeBefore');
  }

  private meet(sim: Simulation, span: Span, met: Obstacle['met']): void {
    if (this.obstacle) return;
    const hopeful = this.passed
      ? this.passed === 'over' && !this.left
      : this.position.y > this.last.to.position[1] - PAST_SAVING;
    // What a falling craft brushes on its way down explains nothing.
    if (!hopeful && met === 'hit') return;
    this.blocked = hopeful;
    this.obstacle = { ...whereIs(sim.track, { span, section: 0 }), position: this.position.toArray(), met };
  }
}
