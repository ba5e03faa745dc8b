import { Vec3 } from 'cannon-es';
import { RING } from '../../track/rings/ring-layout.ts';
import type { Opening, Place, Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import type { Course } from '../course.ts';
import { STANCE } from '../craft/craft.ts';
import { BELLY } from '../craft/handling.ts';
import type { Situation } from '../craft/situation.ts';
import { addScaled, distanceAlong, flatten } from '../vectors.ts';
import { EdgeGuard, OVERSHOOT } from './edge-guard.ts';
import { type Edge, Floor } from './floor.ts';
import { FloorSearch } from './floor-search.ts';
import { TrackExterior } from './track-exterior.ts';
import type { Walls } from './walls.ts';

/** How the craft came to the floor that it is on now. */
export const ARRIVAL = {
  /** Along the track, or through a junction. */
  FOLLOWED: 0,
  /** Sideways, at a crossing or a side connection. */
  CROSSED: 1,
  /** Out of free flight. */
  DROPPED: 2,
} as const;

/** Welded floors meet along chords of different curves, and may miss each other by this much. */
const SEAM = 0.15;
/** The step up or down that a craft takes from one floor to the next. */
const KERB = 1;
/** Rolling back against the start of an open track slower than this is no wall hit. */
const NUDGE = 2;

/** A craft in free flight that is this near a floor has found it. No step is longer, so none passes through unseen. */
const CATCH_HEIGHT = 1.5;
/** In bounds, a craft over its own floor or a jump may skim other track; this near, it has come down on it. */
const TOUCH_HEIGHT = 0.6;

/**
 * Keeps the floor under the craft from step to step: by continuity while there is one, so that a bridge is
 * never taken for the road under it, and by the index in free flight.
 */
export class Locator {
  arrival: number = ARRIVAL.FOLLOWED;
  private readonly scratch = new Vec3();
  private readonly probe: Floor;
  private readonly search: FloorSearch;
  private readonly exterior: TrackExterior;
  private readonly guard: EdgeGuard;

  constructor(
    track: Track,
    private readonly situation: Situation,
    private readonly walls: Walls,
  ) {
    this.probe = new Floor(situation.floor.span);
    this.search = new FloorSearch(track, situation.floor.span, situation.craft.position);
    this.guard = new EdgeGuard(situation, walls);
    this.exterior = new TrackExterior(track, situation, walls);
  }

  /** Follows the craft's last step, and undoes whatever of it went through a wall or floor. */
  update(course: Course): void {
    const { craft, floor } = this.situation;
    const { span, section } = floor;
    this.arrival = ARRIVAL.FOLLOWED;
    if (craft.stance !== STANCE.OVER || craft.airborne) this.exterior.repel();
    floor.follow(craft.position);
    if (floor.overrun !== 0) this.passEnd(course);
    if (craft.stance === STANCE.OVER) {
      if (floor.span.isGap || floor.overrun !== 0) craft.stance = STANCE.LOOSE;
      else this.keepOver(span, section);
    } else if (!floor.inside) craft.stance = STANCE.LOOSE;
    else if (craft.stance === STANCE.BENEATH) this.keepBeneath();
    else craft.stance = floor.height < 0 ? STANCE.BENEATH : STANCE.OVER;
    if (craft.stance !== STANCE.OVER || craft.airborne) this.lookBelow();
    if (craft.stance === STANCE.OVER) craft.roaming = floor.span.from.allowOob;
    else if (floor.span.isGap && floor.span.from.allowOob) craft.roaming = true;
  }

  /** The teleporter that the craft has just flown into, from either end. */
  teleporter(): Span | null {
    const { floor } = this.situation;
    if (floor.overrun === 0 || floor.height < 0) return null;
    if (floor.left.clearance < -OVERSHOOT || floor.right.clearance < -OVERSHOOT) return null;
    return floor.overrun > 0 ? floor.span.next : floor.span.previous;
  }

  private changeTo({ span, section }: Place): void {
    const { craft, floor } = this.situation;
    floor.moveTo(span, section);
    floor.follow(craft.position);
    craft.overhang = 0;
  }

  private passEnd(course: Course): void {
    const { craft, floor } = this.situation;
    const junction = (floor.overrun > 0 ? course.exits : course.entrances).get(floor.span);
    if (junction) this.changeTo(junction.host);
    else if (floor.overrun < 0 && !floor.span.previous && craft.stance === STANCE.OVER) {
      if (this.crossStart(course)) return;
      // Without a backstop, a craft that starts uphill would roll off before its engine woke.
      floor.read(RING.CENTRE, this.scratch);
      const behind = -distanceAlong(craft.position, this.scratch, floor.forward);
      if (behind > OVERSHOOT || (craft.roaming && craft.velocity.length() > NUDGE)) return;
      addScaled(craft.position, floor.forward, Math.max(0, behind) + 1e-6);
      if (craft.velocity.dot(floor.forward) < -NUDGE) this.walls.strike(floor.forward);
      else flatten(craft.velocity, floor.forward);
      floor.measure(craft.position);
    }
  }

  /** A route that begins on another's floor, as the stem of a T does, has no backstop there. */
  private crossStart({ lap }: Course): boolean {
    const { craft, floor } = this.situation;
    const { search } = this;
    if (floor.span === lap.legs[0]?.span && craft.velocity.dot(floor.forward) >= -NUDGE) return false;
    search.find(floor.height + KERB, floor.span);
    if (!search.span) return false;
    this.changeTo(search as Place);
    this.arrival = ARRIVAL.CROSSED;
    return true;
  }

  private keepOver(lastSpan: Span, lastSection: number): void {
    const { craft, floor } = this.situation;
    const edge = floor.left.clearance < floor.right.clearance ? floor.left : floor.right;
    if (edge.clearance < 0 && !this.crossOpening(edge) && !this.guard.hold(edge, lastSpan, lastSection)) {
      craft.stance = STANCE.LOOSE;
      return;
    }
    if (floor.height < -OVERSHOOT && craft.airborne) craft.stance = STANCE.BENEATH;
    else if (floor.height < BELLY / 2) this.pushOut(BELLY / 2);
  }

  /** A floor is solid from below too, so a craft that falls short of a landing is not lifted on to it. */
  private keepBeneath(): void {
    const { craft, floor } = this.situation;
    if (floor.height > OVERSHOOT) craft.stance = STANCE.LOOSE;
    else if (floor.height > -BELLY) this.pushOut(-BELLY);
  }

  /** Puts the craft at a height, and takes away its speed towards the floor. */
  private pushOut(height: number): void {
    const { craft, floor } = this.situation;
    addScaled(craft.position, floor.normal, height - floor.height);
    if (craft.velocity.dot(floor.normal) * height < 0) flatten(craft.velocity, floor.normal);
    floor.measure(craft.position);
  }

  /** Moves to the floor beyond an opening in the edge, if there is one under the craft. */
  private crossOpening(edge: Edge): boolean {
    const { floor } = this.situation;
    const { openings } = floor.span;
    const at = floor.section + floor.fraction;
    for (let i = 0; i < openings.length; i++) {
      const opening = openings[i];
      if (opening.side !== edge.side) continue;
      // Where the edge runs aslant of the rings, an opening is not level with its own sections.
      const sectionsOff = Math.max(opening.from - at, at - opening.to);
      if (sectionsOff > 1 || (sectionsOff > 0 && this.guard.isBacked(edge))) continue;
      if (this.findBeyond(opening)) {
        this.changeTo(this.probe.place);
        if (opening.kind !== 'junction') this.arrival = ARRIVAL.CROSSED;
        return true;
      }
    }
    return edge.clearance > -SEAM && floor.openingAt(edge) !== null;
  }

  private findBeyond({ beyond }: Opening): boolean {
    const { craft, floor } = this.situation;
    const { probe } = this;
    probe.moveTo(beyond.span, beyond.section);
    probe.follow(craft.position);
    if (probe.span.isGap || probe.overrun !== 0) return false;
    const level = Math.abs(probe.height - floor.height) < KERB + floor.height / 2;
    return level && probe.left.clearance >= 0 && probe.right.clearance >= 0;
  }

  private lookBelow(): void {
    const { craft, floor } = this.situation;
    const { search } = this;
    const over = craft.stance === STANCE.OVER;
    const limit = (over || floor.span.isGap) && !craft.roaming ? TOUCH_HEIGHT : CATCH_HEIGHT;
    if (over) search.find(Math.min(floor.height - KERB, limit), floor.span);
    else search.find(limit, null);
    if (!search.span) return;
    floor.moveTo(search.span, search.section);
    floor.measure(craft.position);
    craft.stance = STANCE.OVER;
    this.arrival = ARRIVAL.DROPPED;
  }
}
