// Lap progress is kept apart from where the craft is. After a cut it stands still until the craft is back
// where it left the course, so neither cutting nor reversing can earn a lap.
import type { Place, Span } from '../../track/span.ts';
import { ARRIVAL } from '../collision/locator.ts';
import { type Course, distanceAt, type Milestone } from '../course.ts';
import { STANCE } from '../craft/craft.ts';
import type { Flight } from '../craft/flight.ts';
import { EVENT } from '../events.ts';

/** How far the lap distance may jump when the craft comes to new floor, beyond what it flew to get there. */
const SLACK = 8;
/** A flight that cuts a bend a little is no cheat. */
const FLIGHT_ALLOWANCE = 1.25;
/** Driving on the wrong floor earns no more allowance than this: enough to cross another route and return. */
const MOST_STRAYING = 40;
/** No step along the track changes the lap distance by this much, not even through a wide junction. */
const SEAM = 50;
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

/** How far round the craft has honestly come, and in what times. */
export class Progress {
  standing = new Standing();
  lapTimes: readonly number[] = [];
  private span: Span | null = null;
  private milestones: readonly Milestone[] | undefined;

  constructor(public course: Course) {}

  get ended(): boolean {
    return !this.course.lap.closed && this.standing.lines > 0;
  }

  begin(place: Place): void {
    const { closed, length } = this.course.lap;
    const along = this.course.distanceOf(place) ?? 0;
    const distance = closed && along > length - ON_THE_LINE ? along - length : along;
    const lapStart = Math.abs(distance) > ON_THE_LINE ? -1 : 0;
    this.standing = Object.assign(new Standing(), { distance, lapLength: length, lapStart });
    this.lapTimes = [];
  }

  changeCourse(course: Course): void {
    this.course = course;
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
  credit({ craft, floor, locator, dt }: Flight, wasOver: boolean): void {
    const { standing } = this;
    if (floor.span !== this.span) {
      this.span = floor.span;
      this.milestones = this.course.milestonesOf(floor.span);
    }
    const onTrack = wasOver || craft.stance === STANCE.OVER || floor.span.isGap;
    if (onTrack && this.milestones) {
      const distance = distanceAt(this.milestones, floor.section + floor.fraction);
      if (this.arrive(distance, standing.onCourse && locator.arrival === ARRIVAL.FOLLOWED)) return;
    }
    const travelled = craft.velocity.length() * dt;
    standing.onCourse = false;
    if (!onTrack) standing.allowance += FLIGHT_ALLOWANCE * travelled;
    else if (standing.allowance < MOST_STRAYING) standing.allowance += travelled;
  }

  get atLine(): boolean {
    const { distance, lines, lapLength } = this.standing;
    return distance >= (lines + 1) * lapLength - ROUNDING && !this.ended;
  }

  /** Times the lap, to within the step that began at `time` and distance `before`, and returns the events. */
  crossLine(before: number, time: number, { craft, dt }: Flight): number {
    const { standing } = this;
    const { distance, lines, lapLength, lapStart } = standing;
    // The distance stops at the end of an open layout, though the step goes on.
    const step = this.course.lap.closed ? distance - before : craft.velocity.length() * dt;
    const share = ((lines + 1) * lapLength - before) / (step + ROUNDING);
    standing.lapStart = time + dt * Math.max(0, Math.min(1, share));
    standing.lines = Math.max(lines + 1, Math.floor(distance / lapLength));
    if (lapStart < 0) return EVENT.LINE;
    this.lapTimes = [...this.lapTimes, standing.lapStart - lapStart];
    return EVENT.LINE | EVENT.LAP;
  }

  private arrive(lapDistance: number, followed: boolean): boolean {
    const { standing } = this;
    const gain = this.course.nearestWay(lapDistance - standing.distance);
    // An open lap that runs back into itself has a seam: forwards over it is the end, and backwards a cut.
    const atSeam = !this.course.lap.closed && Math.abs(gain) > SEAM;
    if (followed && atSeam && gain < 0) this.resumeAt(standing.lapLength);
    else if ((followed && !atSeam) || Math.abs(gain) <= SLACK + standing.allowance)
      this.resumeAt(standing.distance + gain);
    else return false;
    return true;
  }
}
