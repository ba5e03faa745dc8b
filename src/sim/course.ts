import { Vec3 } from 'cannon-es';
import type { RouteId } from '../layout/layout.ts';
import { nearestTurn } from '../math/scalar.ts';
import type { Junction } from '../track/joins/junction.ts';
import { alignmentOf, type Lap, legsOn } from '../track/lap.ts';
import { RING } from '../track/rings/ring-layout.ts';
import { ringValue } from '../track/rings/rings.ts';
import type { Place, Span } from '../track/span.ts';
import type { Track } from '../track/track.ts';
import { sectionLengthOf } from '../track/walk.ts';
import { Floor } from './collision/floor.ts';
import { type Lane, type Station, shortestWay } from './lanes.ts';
import { isLongShortcut } from './long-shortcut.ts';

/** From section `from` of a span on, the lap distance is `distance`, and `rate` more for each section. */
export interface Milestone {
  readonly from: number;
  readonly distance: number;
  readonly rate: number;
}

/** The cosine of 78°. A junction that is squarer than this neither follows the traffic nor faces it. */
const SQUARE = 0.2;

/** A lap of more legs keeps no milestones. They are quickly made again, and would take much memory. */
const MOST_KEPT = 10_000;

const lengthOf = (spans: ReadonlySet<Span>) => [...spans].reduce((sum, span) => sum + span.length, 1e-9);
const stepsOf = (span: Span) => Math.max(1, span.sections);

/** The lap distance at a section of the span that the milestones belong to. */
export function distanceAt(milestones: readonly Milestone[], section: number): number {
  let i = milestones.length - 1;
  while (i > 0 && milestones[i].from > section) i--;
  return milestones[i].distance + (section - milestones[i].from) * milestones[i].rate;
}

/** 1 where a branch's end runs with its host's traffic, −1 where it faces it, else 0. With no junction it runs on. */
function flowAt(junction: Junction | undefined, host: Station): number {
  const alignment = (junction ? alignmentOf(junction) : 1) * (host.lane.gain < 0 ? -1 : 1);
  return Math.abs(alignment) < SQUARE ? 0 : Math.sign(alignment);
}

/** How far round the lap each piece of floor is, on whatever route, and how routes lead into each other. */
export class Course {
  readonly revision: number;
  readonly lap: Lap;
  /** Of a lap that runs back into itself, the length of the part that goes round. Of any other, its length. */
  readonly loop: number;
  /** The lowest point of the track. */
  readonly bottom: number;
  /** By the branch's end span. */
  readonly entrances = new Map<Span, Junction>();
  readonly exits = new Map<Span, Junction>();
  private readonly junctions: readonly Junction[];
  /** Of all the spans off the lap that have any, and of a short lap's. */
  private readonly milestones = new Map<Span, Milestone[]>();
  /** Where each span that is not on the lap starts. */
  private readonly stations = new Map<Span, Station>();
  private readonly lapLane: Lane;

  constructor(track: Track) {
    this.revision = track.revision;
    this.lap = track.lap;
    this.bottom = track.index.bounds()?.[1] ?? 0;
    this.junctions = track.junctions;
    for (const junction of track.junctions) {
      (junction.end === 'entrance' ? this.entrances : this.exits).set(junction.branch.span, junction);
    }
    const { length } = this.lap;
    this.lapLane = { rank: 0, length, start: 0, gain: length, ties: [] };
    this.loop = length - this.rejoinedAt();
    this.measureOthers(track.spans());
  }

  /** Undefined for floor that is no way round the lap. */
  milestonesOf(span: Span): readonly Milestone[] | undefined {
    return this.milestones.get(span) ?? this.findMilestones(span);
  }

  private findMilestones(span: Span): readonly Milestone[] | undefined {
    const rate = span.length / stepsOf(span);
    const milestones = legsOn(this.lap, span).map(({ from, distance }) => ({ from, distance, rate }));
    if (milestones.length === 0) return undefined;
    milestones.sort((a, b) => a.from - b.from);
    if (this.lap.legs.length <= MOST_KEPT) this.milestones.set(span, milestones);
    return milestones;
  }

  distanceOf({ span, section }: Place): number | undefined {
    const milestones = this.milestonesOf(span);
    return milestones && distanceAt(milestones, section);
  }

  /**
   * The branch or side-connected span that a span belongs to; undefined on the lap. Its gain is below 0 if, as it
   * is drawn, it leads back: a loop to before its fork, or a lane that faces the traffic. A dead end gains 0.
   */
  laneOf(span: Span): Lane | undefined {
    return this.stations.get(span)?.lane;
  }

  /** The shorter way round, forwards or backwards, that a difference of lap distances can mean. */
  nearestWay(difference: number): number {
    const { closed, length } = this.lap;
    const wraps = closed && length > 0 && Math.abs(difference) > length / 4;
    return wraps ? difference - length * Math.round(difference / length) : difference;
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

  private isMeasured(span: Span): boolean {
    return this.milestonesOf(span) !== undefined;
  }

  /** The distance at which the end of the lap leads back on to it, or 0. */
  private rejoinedAt(): number {
    const last = this.lap.legs.at(-1);
    if (!last) return 0;
    const { span, to } = last;
    const place = to < span.sections ? { span, section: to } : this.placeAfter(span);
    return (place && this.distanceOf(place)) ?? 0;
  }

  /** Branches of branches are measured in later rounds, and dead ends once nothing else can be. */
  private measureOthers(spans: readonly Span[]): void {
    let others = spans.filter((span) => !this.isMeasured(span));
    for (let deadEnds = false; others.length > 0; ) {
      for (const span of others) this.measureBranch(span, deadEnds);
      if (!deadEnds) for (const span of others) this.measureAlongside(span);
      for (const { host } of this.exits.values()) this.measureLeadIn(host.span);
      const left = others.filter((span) => !this.isMeasured(span));
      if (left.length === others.length) {
        if (deadEnds) return;
        deadEnds = true;
      }
      others = left;
    }
  }

  /** Spreads the lap distance between a branch's fork and its merge along it. A dead end gains none. */
  private measureBranch(first: Span, deadEnd: boolean): void {
    const fork = this.isMeasured(first) ? undefined : this.placeBefore(first);
    const start = fork && this.distanceOf(fork);
    if (!fork || start === undefined) return;
    const { spans, after } = this.unmeasuredFrom(first);
    const end = after && this.distanceOf(after);
    if (end === undefined && !deadEnd) return;
    const length = lengthOf(spans);
    const ties = [{ along: 0, host: this.stationOf(fork), laps: 0 }];
    let gain = 0;
    if (after && end !== undefined) {
      const merge = this.stationOf(after);
      const laps = this.lap.closed ? this.lapsBetween(ties[0].host, merge, [...spans], end - start) : 0;
      gain = end - start - laps * this.lap.length;
      ties.push({ along: length, host: merge, laps: -laps });
    }
    this.spread({ rank: this.stations.size + 1, length, start, gain, ties }, spans);
  }

  /** Floor that only a merge leads on to has no fork to be measured from, so it counts back from where it leads. */
  private measureLeadIn(first: Span): void {
    if (this.isMeasured(first)) return;
    const behind = new Set([first]);
    for (const span of behind) {
      const before = this.placeBefore(span);
      if (before && this.isMeasured(before.span)) return;
      if (before) behind.add(before.span);
    }
    const { spans, after } = this.unmeasuredFrom(first);
    const end = after && this.distanceOf(after);
    if (!after || end === undefined) return;
    const length = lengthOf(spans);
    const ties = [{ along: length, host: this.stationOf(after), laps: 0 }];
    this.spread({ rank: this.stations.size + 1, length, start: end - length, gain: length, ties }, spans);
  }

  /** The whole spans in a row that have no distances yet, and where they lead. */
  private unmeasuredFrom(first: Span): { spans: Set<Span>; after: Place | undefined } {
    const spans = new Set<Span>();
    let after: Place | undefined = { span: first, section: 0 };
    while (after?.section === 0 && !this.isMeasured(after.span) && !spans.has(after.span)) {
      spans.add(after.span);
      after = this.placeAfter(after.span);
    }
    return { spans, after };
  }

  private spread(lane: Lane, spans: ReadonlySet<Span>): void {
    const { start, gain, length } = lane;
    let [distance, along] = [start, 0];
    for (const span of spans) {
      const share = (gain * span.length) / length;
      this.milestones.set(span, [{ from: 0, distance, rate: share / stepsOf(span) }]);
      this.stations.set(span, { lane, along });
      distance += share;
      along += span.length;
    }
  }

  /**
   * The whole laps by which a branch gains less than the `difference` of its ends' distances. It stands in for the
   * shortest drive between them, so that circling by the two gains nothing. Only a shortcut that the traffic can
   * follow at both ends stands in for the long way round.
   */
  private lapsBetween(fork: Station, merge: Station, spans: readonly Span[], difference: number): number {
    const { lap } = this;
    if (lap.length === 0) return 0;
    const { laps, onLap } = shortestWay(fork, merge, lap.length);
    const [first, last] = [spans[0], spans[spans.length - 1]];
    const leaving = flowAt(first.previous ? undefined : this.entrances.get(first), fork);
    const joining = flowAt(last.next ? undefined : this.exits.get(last), merge);
    const way = Math.sign(leaving + joining || (leaving === 0 ? 1 : 0));
    if (!onLap || way * (difference - laps * lap.length) >= 0) return laps;
    const [from, to] = way > 0 ? onLap : [onLap[1], onLap[0]];
    return this.nearestWay(to - from) < 0 && isLongShortcut(lap, spans, way, from, to) ? laps - way : laps;
  }

  /** A side-connected span is as far round as the floor beside it. */
  private measureAlongside(span: Span): void {
    const opening = span.openings.find(
      ({ kind, beyond }) => kind === 'side-connection' && this.isMeasured(beyond.span),
    );
    if (!opening || this.isMeasured(span)) return;
    const floor = new Floor(opening.beyond.span);
    const beside = [opening.from, opening.to].map((section) => {
      floor.moveTo(opening.beyond.span, opening.beyond.section);
      floor.follow(new Vec3(...ringValue({ span, section }, RING.CENTRE)));
      return floor.place;
    });
    const [start, end] = beside.map((place) => this.distanceOf(place));
    if (start === undefined || end === undefined || opening.to <= opening.from) return;
    const rate = (this.loop > 0 ? nearestTurn(end - start, 0, this.loop) : 0) / (opening.to - opening.from);
    this.milestones.set(span, [{ from: opening.from, distance: start, rate }]);
    const lane = {
      rank: this.stations.size + 1,
      length: span.length,
      start: start - opening.from * rate,
      gain: rate * span.sections,
      ties: [{ along: opening.from * sectionLengthOf(span), host: this.stationOf(beside[0]), laps: 0 }],
    };
    this.stations.set(span, { lane, along: 0 });
  }

  /** Only for a place that has a distance. */
  private stationOf(place: Place): Station {
    const { span, section } = place;
    const start = this.stations.get(span);
    if (!start) return { lane: this.lapLane, along: this.distanceOf(place) as number };
    return { lane: start.lane, along: start.along + (span.length * section) / stepsOf(span) };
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
