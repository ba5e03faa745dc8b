import { Vec3 } from 'cannon-es';
import type { RouteId } from '../layout/layout.ts';
import type { Junction } from '../track/joins/junction.ts';
import type { Lap } from '../track/lap.ts';
import { RING } from '../track/rings/ring-layout.ts';
import { ringValue } from '../track/rings/rings.ts';
import type { Place, Span } from '../track/span.ts';
import type { Track } from '../track/track.ts';
import { Floor } from './collision/floor.ts';

/** From section `from` of a span on, the lap distance is `distance`, and `rate` more for each section. */
export interface Milestone {
  readonly from: number;
  readonly distance: number;
  readonly rate: number;
}

/** Branches of branches are measured in later rounds. */
const DEEPEST_BRANCH = 8;

const stepsOf = (span: Span) => Math.max(1, span.sections);

/** The lap distance at a section of the span that the milestones belong to. */
export function distanceAt(milestones: readonly Milestone[], section: number): number {
  let i = milestones.length - 1;
  while (i > 0 && milestones[i].from > section) i--;
  return milestones[i].distance + (section - milestones[i].from) * milestones[i].rate;
}

/** How far round the lap each piece of floor is, on whatever route, and how routes lead into each other. */
export class Course {
  readonly revision: number;
  readonly lap: Lap;
  /** The lowest point of the track. */
  readonly bottom: number;
  /** By the branch's end span. */
  readonly entrances = new Map<Span, Junction>();
  readonly exits = new Map<Span, Junction>();
  private readonly junctions: readonly Junction[];
  private readonly milestones = new Map<Span, Milestone[]>();

  constructor(track: Track) {
    this.revision = track.revision;
    this.lap = track.lap;
    this.bottom = track.index.bounds()?.[1] ?? 0;
    this.junctions = track.junctions;
    for (const junction of track.junctions) {
      (junction.end === 'entrance' ? this.entrances : this.exits).set(junction.branch.span, junction);
    }
    for (const { span, from, distance } of this.lap.legs) {
      const milestones = [
        ...(this.milestones.get(span) ?? []),
        { from, distance, rate: span.length / stepsOf(span) },
      ];
      this.milestones.set(
        span,
        milestones.sort((a, b) => a.from - b.from),
      );
    }
    let others = track.spans().filter((span) => !this.milestones.has(span));
    for (let round = 0; round < DEEPEST_BRANCH && others.length > 0; round++) {
      for (const span of others) this.measureBranch(span, false);
      for (const span of others) this.measureAlongside(span);
      others = others.filter((span) => !this.milestones.has(span));
    }
    for (const span of others) this.measureBranch(span, true);
  }

  /** Undefined for floor that is no way round the lap. */
  milestonesOf(span: Span): readonly Milestone[] | undefined {
    return this.milestones.get(span);
  }

  distanceOf({ span, section }: Place): number | undefined {
    const milestones = this.milestones.get(span);
    return milestones && distanceAt(milestones, section);
  }

  /** The shorter way round, forwards or backwards, that a difference of lap distances can mean. */
  nearestWay(difference: number): number {
    const { closed, length } = this.lap;
    return closed && length > 0 ? difference - length * Math.round(difference / length) : difference;
  }

  /** Whether one route forks from another or merges into it. */
  isBranchOf(route: RouteId, host: RouteId): boolean {
    return this.junctions.some((junction) => junction.route === route && junction.host.span.route === host);
  }

  /** Where the track leads after a span, through a merge too. */
  placeAfter(span: Span): Place | undefined {
    return span.next ? { span: span.next, section: 0 } : this.exits.get(span)?.host;
  }

  placeBefore(span: Span): Place | undefined {
    const { previous } = span;
    return previous ? { span: previous, section: stepsOf(previous) } : this.entrances.get(span)?.host;
  }

  /** Spreads the lap distance between a branch's fork and its merge along it. A dead end gains none. */
  private measureBranch(first: Span, deadEnd: boolean): void {
    const before = this.milestones.has(first) ? undefined : this.placeBefore(first);
    const start = before && this.distanceOf(before);
    if (start === undefined) return;
    const spans = new Set<Span>();
    let after: Place | undefined = { span: first, section: 0 };
    while (after?.section === 0 && !this.milestones.has(after.span) && !spans.has(after.span)) {
      spans.add(after.span);
      after = this.placeAfter(after.span);
    }
    const end = (after && this.distanceOf(after)) ?? (deadEnd ? start : undefined);
    if (end === undefined) return;
    // A merge that is earlier in the lap lies either across the line, as a pit lane's does, or behind the fork.
    const gain = end >= start ? end - start : this.nearestWay(end - start);
    const length = [...spans].reduce((sum, span) => sum + span.length, 1e-9);
    let distance = start;
    for (const span of spans) {
      const share = (gain * span.length) / length;
      this.milestones.set(span, [{ from: 0, distance, rate: share / stepsOf(span) }]);
      distance += share;
    }
  }

  /** A side-connected span is as far round as the floor beside it. */
  private measureAlongside(span: Span): void {
    const opening = span.openings.find(
      ({ kind, beyond }) => kind === 'side-connection' && this.milestones.has(beyond.span),
    );
    if (!opening || this.milestones.has(span)) return;
    const floor = new Floor(opening.beyond.span);
    const [start, end] = [opening.from, opening.to].map((section) => {
      floor.moveTo(opening.beyond.span, opening.beyond.section);
      floor.follow(new Vec3(...ringValue({ span, section }, RING.CENTRE)));
      return this.distanceOf(floor.place);
    });
    if (start === undefined || end === undefined || opening.to <= opening.from) return;
    const rate = this.nearestWay(end - start) / (opening.to - opening.from);
    this.milestones.set(span, [{ from: opening.from, distance: start, rate }]);
  }
}

const courses = new WeakMap<Track, Course>();

export function courseOf(track: Track): Course {
  let course = courses.get(track);
  if (course?.revision !== track.revision) {
    course = new Course(track);
    courses.set(track, course);
  }
  return course;
}
