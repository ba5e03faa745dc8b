// Lap progress is kept apart from where the craft is. After a cut it stands still until the craft is back
// where it left the course, so neither cutting nor reversing can earn a lap.
import { modulo } from '../../math/scalar.ts';
import type { Place, Span } from '../../track/span.ts';
import { ARRIVAL } from '../collision/locator.ts';
import { type Course, distanceAt, type Milestone } from '../course.ts';
import { STANCE } from '../craft/craft.ts';
import type { Flight } from '../craft/flight.ts';
import { EVENT } from '../events.ts';
import type { Lane } from '../lanes.ts';
import { Finish } from './finish.ts';
import type { Tally } from './tally.ts';

/** How far the lap distance may jump when the craft comes to new floor, beyond what it flew to get there. */
const SLACK = 8;
/** A flight that cuts a bend a little is no cheat. */
const FLIGHT_ALLOWANCE = 1.25;
/** However long the flight, that saves it no more than this. */
const MOST_CUT = 12;
/** Driving on the wrong floor earns no more allowance than this: enough to cross another route and return. */
const MOST_STRAYING = 40;
/** The end of an open lap may share up to this much of it with its start. */
const MOST_SHARED = 1 / 3;
/** A craft that respawns have carried over more of a circuit than this has not gone round. */
const MOST_CARRIED = 1 / 2;
/** A start this near the line is a start on it. */
const ON_THE_LINE = 0.01;
const ROUNDING = 1e-9;

/** Snapshots take every field. */
export class Standing {
  /** Over all laps. It falls when the craft reverses. */
  distance = 0;
  /** The length of the lap that `distance` is measured on. */
  lapLength = 0;
  /** The line is credited once for each whole lap of `distance`. */
  lines = 0;
  /** When this lap began, or −1 if it did not begin on the line. */
  lapStart = 0;
  onCourse = true;
  allowance = 0;
}

const finishOf = ({ lap }: Course) => (lap.closed || lap.legs.length === 0 ? null : new Finish(lap));

/** How far round the craft has honestly come, and in what times. */
export class Progress {
  standing = new Standing();
  lapTimes: readonly number[] = [];
  private span: Span | null = null;
  private milestones: readonly Milestone[] | undefined;
  private lane: Lane | undefined;
  private finish: Finish | null;
  /** Whether the last step went along the course, and not on to it from elsewhere. */
  private followed = true;

  constructor(public course: Course) {
    this.finish = finishOf(course);
  }

  get ended(): boolean {
    return !this.course.lap.closed && this.standing.lines > 0;
  }

  begin(place: Place): void {
    const { closed, length } = this.course.lap;
    const along = this.course.distanceOf(place) ?? 0;
    const distance = closed ? along - length * Math.floor((along + ON_THE_LINE) / length) : along;
    const lapStart = Math.abs(distance) > ON_THE_LINE ? -1 : 0;
    this.standing = Object.assign(new Standing(), { distance, lapLength: length, lapStart });
    this.lapTimes = [];
  }

  changeCourse(course: Course): void {
    this.course = course;
    this.finish = finishOf(course);
    this.span = null;
  }

  /** Whether the lap is no longer of the length that the standing is measured on. */
  get stale(): boolean {
    return this.standing.lapLength !== this.course.lap.length;
  }

  /** Keeps the share of the lap that has been come, as exactly as the craft's place allows. */
  rescale(place: Place | undefined): void {
    const { standing, course } = this;
    // A snapshot from a file may claim any length.
    standing.distance *= standing.lapLength > ON_THE_LINE ? course.lap.length / standing.lapLength : 0;
    standing.lapLength = course.lap.length;
    const distance = place && course.distanceOf(place);
    if (distance !== undefined && standing.onCourse)
      this.resumeAt(standing.distance + course.nearestWay(distance - standing.distance));
  }

  /** Puts the craft on the course at a distance, as a respawn does. */
  resumeAt(distance: number): void {
    this.standing.distance = distance;
    this.standing.onCourse = true;
    this.standing.allowance = 0;
  }

  /** Credits the last step, if it was on the course. */
  credit(flight: Flight, wasOver: boolean): void {
    const { craft, floor, locator, dt } = flight;
    const { standing } = this;
    if (floor.span !== this.span) {
      this.span = floor.span;
      this.milestones = this.course.milestonesOf(floor.span);
      this.lane = this.course.laneOf(floor.span);
    }
    const over = craft.stance === STANCE.OVER;
    const onTrack = wasOver || over || floor.span.isGap;
    this.followed = standing.onCourse && locator.arrival === ARRIVAL.FOLLOWED;
    const distance = this.milestones ? distanceAt(this.milestones, floor.section + floor.fraction) : 0;
    if (onTrack && this.milestones && this.arrive(distance)) return;
    if (over && this.finishesOnOtherFloor(flight, distance)) return;
    const travelled = craft.velocity.length() * dt;
    standing.onCourse = false;
    if (!onTrack) standing.allowance += FLIGHT_ALLOWANCE * travelled;
    else if (standing.allowance < MOST_STRAYING) standing.allowance += travelled;
  }

  /** The distance at which the line is next credited. */
  get line(): number {
    return (this.standing.lines + 1) * this.standing.lapLength;
  }

  get atLine(): boolean {
    return this.standing.distance >= this.line - ROUNDING && !this.ended;
  }

  /** Times the lap, to within the step that began at `time` and distance `before`, and returns the events. */
  crossLine(before: number, time: number, { craft, dt }: Flight, tally: Tally): number {
    const { standing } = this;
    const { distance, lines, lapLength, lapStart } = standing;
    // The distance stops at the end of an open layout, though the step goes on.
    const step = this.course.lap.closed ? distance - before : craft.velocity.length() * dt;
    const share = (this.line - before) / (step + ROUNDING);
    const whole = !this.course.lap.closed || this.wasWhole(tally);
    standing.lapStart = time + dt * Math.max(0, Math.min(1, share));
    standing.lines = Math.max(lines + 1, Math.floor(distance / lapLength));
    if (lapStart < 0 || !whole) return EVENT.LINE;
    this.lapTimes = [...this.lapTimes, standing.lapStart - lapStart];
    return EVENT.LINE | EVENT.LAP;
  }

  /**
   * Whether the craft went round in the lap that ends now. A flight or a respawn over the line is credited where it
   * ends, which leaves the next lap that much less to do.
   */
  private wasWhole(tally: Tally): boolean {
    const { carried, headStart } = tally;
    const { distance, lapLength } = this.standing;
    const past = this.followed ? 0 : distance - this.line;
    tally.countLine(this.line, past);
    return carried - tally.carried <= MOST_CARRIED * lapLength && headStart - past <= SLACK;
  }

  /** At the end of an open lap that reaches its start, the floor under the craft may be `lapDistance` into the lap. */
  private finishesOnOtherFloor({ craft, locator }: Flight, lapDistance: number): boolean {
    if (!this.finish) return false;
    const { distance, lapLength, onCourse, allowance } = this.standing;
    const left = lapLength - distance;
    const shared = lapDistance < MOST_SHARED * lapLength ? lapDistance : 0;
    const ranOff = onCourse && locator.arrival === ARRIVAL.DROPPED && left <= SLACK;
    if (!ranOff && !(left <= SLACK + Math.max(allowance, shared) && this.finish.isPassedBy(craft)))
      return false;
    this.resumeAt(lapLength);
    return true;
  }

  private arrive(lapDistance: number): boolean {
    const { standing, course, followed } = this;
    const gain = course.nearestWay(lapDistance - standing.distance);
    // An open lap that runs back into itself has a seam: forwards over it is the end, and backwards a cut.
    const atSeam =
      !course.lap.closed &&
      Math.abs(gain) > course.loop / 2 &&
      Math.max(lapDistance, standing.distance) > standing.lapLength - course.loop / 2;
    if (followed && atSeam && gain < 0) this.resumeAt(standing.lapLength);
    else if ((followed && !atSeam) || this.allows(gain)) this.resumeAt(standing.distance + gain);
    else return this.lane !== undefined && this.returnTo(this.lane, lapDistance);
    return true;
  }

  /** Whether a craft that comes to new floor may gain or lose so much. */
  private allows(gain: number): boolean {
    const { allowance } = this.standing;
    return Math.abs(gain) <= SLACK + allowance && gain <= SLACK + allowance / FLIGHT_ALLOWANCE + MOST_CUT;
  }

  /** On a shortcut a unit of floor is several of the lap, so a craft that strays is allowed for in the lane's own. */
  private returnTo({ start, gain, length }: Lane, lapDistance: number): boolean {
    const { distance, lapLength } = this.standing;
    const least = Math.min(start, start + gain);
    const left = this.course.lap.closed ? modulo(distance - least, lapLength) : distance - least;
    const gained = lapDistance - least - left;
    if (left < 0 || left > Math.abs(gain) || !this.allows((gained * length) / Math.abs(gain))) return false;
    this.resumeAt(distance + gained);
    return true;
  }
}
