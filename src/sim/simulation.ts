import { jumpZonesOf } from '../layout/jump-zone.ts';
import { SPEED_CLASSES } from '../layout/modes.ts';
import type { Zone } from '../layout/zone.ts';
import type { Place, Span } from '../track/span.ts';
import type { Track } from '../track/track.ts';
import { ARRIVAL } from './collision/locator.ts';
import type { WallContact } from './collision/walls.ts';
import { areSame, type Conditions, conditionsOf } from './conditions.ts';
import { type Controls, settleControls } from './controls.ts';
import { courseOf } from './course.ts';
import { Attitude, type Craft, STANCE } from './craft/craft.ts';
import { Flight } from './craft/flight.ts';
import { holdOf } from './craft/forces.ts';
import { type Handling, handlingOf } from './craft/handling.ts';
import { JumpZoneForces } from './craft/jump-zones.ts';
import { placeCraft, type Start } from './craft/placement.ts';
import { Portal } from './craft/portal.ts';
import { type Pose, PoseBlender } from './craft/pose.ts';
import { loadOn } from './craft/situation.ts';
import { EVENT } from './events.ts';
import { canFly, checkFlyable } from './race/flyable.ts';
import { Progress } from './race/progress.ts';
import { isLost, placeAtDistance, respawnDistance } from './race/respawn.ts';
import { Tally } from './race/tally.ts';
import { fieldsOf, hashOfRun, restoreFields, type Snapshot } from './replay/snapshot.ts';
import { TICK } from './tick.ts';

export type { Conditions };

/** An edit may shift a floor or an edge this far through the craft; the next step pushes it out again. */
const EDIT_SLACK = 0.5;

/** One craft racing on a track, a fixed tick at a time. It follows the track's edits by itself. */
export class Simulation {
  readonly craft: Readonly<Craft>;
  readonly tally = new Tally();
  readonly portal = new Portal();
  /** What happened in the last tick, as bits of EVENT. */
  events = 0;
  /** Rises whenever the craft gets somewhere other than by flying there. */
  relocations = 0;
  conditions: Conditions;
  readonly flight: Flight;
  private readonly laps: Progress;
  private readonly previous = new Attitude();
  private readonly poses = new PoseBlender();

  constructor(
    readonly track: Track,
    conditions: Conditions = track.layout,
  ) {
    checkFlyable(track);
    this.laps = new Progress(courseOf(track));
    this.conditions = conditionsOf(conditions, track.layout);
    this.flight = new Flight(track, track.lap.legs[0].span, handlingOf(conditions.play));
    this.tune(this.flight.handling);
    this.craft = this.flight.craft;
    this.start();
  }

  get handling(): Handling {
    return this.flight.handling;
  }

  get time(): number {
    return this.tally.ticks * TICK;
  }

  get speed(): number {
    return this.craft.velocity.length();
  }

  /** Distance come from the line, over all laps. */
  get progress(): number {
    return this.laps.standing.distance;
  }

  /** Distance come along this lap. */
  get distance(): number {
    const { distance, lines, lapLength } = this.laps.standing;
    return this.laps.course.lap.closed ? distance - lines * lapLength : distance;
  }

  /** Seconds into this lap, or null if it did not begin on the line. */
  get lapTime(): number | null {
    const { lapStart } = this.laps.standing;
    return lapStart < 0 ? null : this.time - lapStart;
  }

  get lapTimes(): readonly number[] {
    return this.laps.lapTimes;
  }

  /** Whether the end of an open layout has been reached. */
  get ended(): boolean {
    return this.laps.ended;
  }

  /** False off the floor, and after a cut until the craft is back where it left the course. */
  get onCourse(): boolean {
    return this.laps.standing.onCourse;
  }

  get zone(): Zone | null {
    return this.flight.governing;
  }

  get airborne(): boolean {
    return this.craft.airborne;
  }

  get maglocked(): boolean {
    return holdOf(this.flight.craft) > 0.5;
  }

  get scraping(): boolean {
    return (this.events & EVENT.SCRAPE) !== 0;
  }

  get contact(): Readonly<WallContact> {
    return this.flight.walls.contact;
  }

  /** Above the floor, or in a jump above the line from lip to landing. */
  get height(): number {
    return this.flight.floor.height;
  }

  /** In multiples of the craft's weight at rest; 0 in the air. */
  get load(): number {
    return this.craft.airborne ? 0 : loadOn(this.flight);
  }

  get place(): Place {
    return this.flight.floor.place;
  }

  /** Starts afresh, by default at rest on the line. */
  start(start?: Start): void {
    this.followEdits();
    if (!canFly(this.track)) return;
    const place = start?.place ?? { span: this.track.lap.legs[0].span, section: 0 };
    this.tally.clear();
    this.laps.begin(place);
    this.events = 0;
    this.putAt({ ...start, place });
  }

  /** Changes class, mode, ship or zones in mid-flight. */
  retune(conditions: Conditions): void {
    const taken = conditionsOf(conditions, this.track.layout);
    if (areSame(taken, this.conditions)) return;
    this.conditions = taken;
    this.tune(handlingOf(taken.play));
  }

  step(controls: Readonly<Controls>): void {
    const { flight, tally } = this;
    this.followEdits();
    this.events = 0;
    this.previous.copyAttitude(flight.craft);
    settleControls(controls, flight.controls);
    const steps = flight.splitTick();
    for (let step = 0; step < steps; step++) {
      const events = this.advance(step);
      tally.countStep(events);
      this.events |= events;
    }
    // The tick that ends an open layout is just off its floor, which is no flight.
    const arrived = (this.events & EVENT.LINE) !== 0 && this.ended;
    if (!arrived) this.events |= flight.noteAir();
    tally.countTick(flight.craft.velocity, !arrived && this.airborne);
  }

  /**
   * Respawns a craft that is not lost, as part of the last tick.
   * @internal
   */
  putBack(): void {
    const events = this.respawn();
    this.tally.countStep(events);
    this.events |= events;
  }

  /** Writes the pose `fraction` of the way from the tick before the last to the last. */
  pose(fraction: number, out: Pose): Pose {
    this.poses.blend(this.previous, this.flight.craft, fraction, out);
    return out;
  }

  snapshot(): Snapshot {
    this.followEdits();
    const { span, section, height } = this.flight.floor;
    const route = this.track.layout.routes.findIndex(({ id }) => id === span.route);
    return {
      tick: this.tally.ticks,
      floor: [route, span.index, section],
      height,
      ...fieldsOf(this.state),
      lapTimes: this.lapTimes,
    };
  }

  /** The conditions stay as they are. On a track that has changed, the craft goes to where the floor went. */
  restore({ floor: [route, index, section], height, lapTimes, ...fields }: Snapshot): void {
    this.followEdits();
    restoreFields(this.state, fields);
    this.laps.lapTimes = lapTimes;
    this.events = 0;
    this.refit(this.track.spansOf(this.track.layout.routes[route]?.id)[index], section, height);
    this.noteRelocation();
  }

  hash(): string {
    this.followEdits();
    return this.hashAsFlown();
  }

  /**
   * Of the state that the last tick left, even if the track has been edited since.
   * @internal
   */
  hashAsFlown(): string {
    return hashOfRun({ ...fieldsOf(this.state), lapTimes: this.lapTimes });
  }

  /** Catches up with the track's edits. `step` does so itself. */
  followEdits(): void {
    if (this.laps.course.revision === this.track.revision) return;
    this.laps.changeCourse(courseOf(this.track));
    const { span, section, height } = this.flight.floor;
    const heir = span.alive ? span : this.track.spanFrom(span.from.id);
    this.refit(heir, heir && !span.isGap ? (section * heir.sections) / span.sections : 0, height);
  }

  private tune(handling: Handling): void {
    const { play, zones } = this.conditions;
    const speedClass = SPEED_CLASSES.indexOf(play.speedClass);
    this.flight.jumpZones = new JumpZoneForces(jumpZonesOf(this.conditions), speedClass);
    this.flight.tune(handling, zones);
  }

  private get state() {
    return { craft: this.craft, tally: this.tally, standing: this.laps.standing };
  }

  /** Leaves the craft where it is if the floor is still under it, and otherwise moves it to the floor. */
  private refit(span: Span | undefined, section: number, oldHeight: number): void {
    const { flight, laps } = this;
    const { craft, floor } = flight;
    if (!canFly(this.track)) return;
    if (span) {
      floor.moveTo(span, section);
      if (laps.stale) floor.follow(craft.position);
      else floor.measure(craft.position);
    }
    if (laps.stale) laps.rescale(span && floor.place);
    const within = Math.min(floor.left.clearance, floor.right.clearance) > -EDIT_SLACK;
    const held =
      within && (Math.abs(floor.height - oldHeight) < EDIT_SLACK || (craft.airborne && floor.height >= 0));
    if (span && (held || craft.stance !== STANCE.OVER)) return;
    const place = span ? floor.place : placeAtDistance(laps.course.lap, this.progress);
    this.putAt({ place, speed: this.speed });
  }

  private putAt(start: Start): void {
    placeCraft(this.flight, start);
    this.noteRelocation();
  }

  private noteRelocation(): void {
    this.previous.copyAttitude(this.flight.craft);
    this.flight.findZone();
    this.relocations++;
  }

  /** Flies one step of a tick, and returns its events. */
  private advance(step: number): number {
    const { flight, laps } = this;
    const { craft, floor, locator } = flight;
    const { roaming, stance } = craft;
    const { span } = floor;
    const before = this.progress;
    flight.pads.beforeStep();
    flight.move();
    flight.locate(laps.course);
    const teleporter = locator.teleporter();
    let events = teleporter ? this.teleport(teleporter) : 0;
    if (floor.span !== span && floor.span === span.next && floor.span.from.jump) events |= EVENT.JUMP;
    events |= flight.walls.noteTouch();
    events |= this.feelFloor(events);
    laps.credit(flight, stance === STANCE.OVER);
    const trespassing = locator.arrival === ARRIVAL.DROPPED && !this.onCourse && !roaming;
    if (trespassing || isLost(flight, laps.course.bottom)) events |= this.respawn();
    if (laps.atLine) events |= laps.crossLine(before, this.time + step * flight.dt, flight, this.tally);
    return events;
  }

  /** Counts the step's pads and energy, and returns their events. */
  private feelFloor(events: number): number {
    const { flight, tally } = this;
    const pads = flight.pads.afterStep();
    const recharging = flight.floor.span.from.recharge && !flight.aloft && !flight.floor.span.isGap;
    if (pads > 0) tally.countPads(pads);
    if (recharging) tally.countRecharge(flight);
    if (events & EVENT.SCRAPE) tally.countScrape(flight);
    return (pads > 0 ? EVENT.PAD : 0) | (recharging ? EVENT.RECHARGE : 0);
  }

  private teleport(teleporter: Span): number {
    if (!this.portal.send(this.flight, teleporter)) return 0;
    this.portal.carryAttitude(this.previous);
    this.relocations++;
    return EVENT.TELEPORT;
  }

  private respawn(): number {
    if (!canFly(this.track)) return 0;
    const { lap } = this.laps.course;
    const distance = respawnDistance(lap, this.ended ? 0 : this.progress, this.handling.hugsFloor);
    this.tally.countCarry(this.progress, distance);
    this.laps.resumeAt(distance);
    this.putAt({ place: placeAtDistance(lap, distance) });
    return EVENT.RESPAWN;
  }
}
