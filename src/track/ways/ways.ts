// The ways through the track that the lap does not take: how a craft gets on to them, and back.
import type { RouteId } from '../../layout/layout.ts';
import { type Lap, type Leg, legsOn } from '../lap.ts';
import type { Place, Span } from '../span.ts';
import type { Track } from '../track.ts';
import { type Turn, turnsOf } from './turns.ts';

export type Stretch = Pick<Leg, 'span' | 'from' | 'to'>;

/** Track between a place and the lap, in the order in which it is driven. */
export interface Passage {
  readonly stretches: readonly Stretch[];
  readonly turns: readonly Turn[];
  /** Where it meets the lap. */
  readonly lap: Place;
}

/** A way that leaves the lap and takes a route. */
export interface Branch {
  readonly route: RouteId;
  /** The turn on to the route, unless a section link leads there. */
  readonly entry: Turn | null;
  readonly approach: Passage;
  /** From where the approach ends. Null if nothing leads back to the lap. */
  readonly onward: Passage | null;
}

/** The track that a branch takes between leaving the lap and returning to it. */
export function stretchesOf({ approach, onward }: Branch): Stretch[] {
  return [...approach.stretches, ...(onward?.stretches ?? [])];
}

export function turnsAlong({ approach, onward }: Branch): Turn[] {
  return [...approach.turns, ...(onward?.turns ?? [])];
}

/** A turn of more degrees than this heads into the traffic. A square T is not one. */
const FACING = 115;
export const facesTraffic = ({ angle }: Pick<Turn, 'angle'>): boolean => angle > FACING;

/** In sections: just past a ring at which the lap turns off. */
const NUDGE = 1e-6;

/** A step of a search: the place that it enters, and how it left the step before. */
interface Step {
  readonly place: Place;
  readonly before: Step | null;
  readonly leftAt: number;
  readonly turn: Turn | null;
}

function add<Item>(lists: Map<Span, Item[]>, span: Span, item: Item): void {
  const list = lists.get(span);
  if (list) list.push(item);
  else lists.set(span, [item]);
}

function passageTo(last: Step, lap: Place, forwards: boolean): Passage {
  const stretches: Stretch[] = [];
  const turns: Turn[] = [];
  let end = lap.section;
  for (let step: Step | null = last; step; end = step.leftAt, step = step.before) {
    const { span, section } = step.place;
    if (step.turn) turns.push(step.turn);
    if (section !== end || (span.isGap && step !== last))
      stretches.push({ span, from: Math.min(section, end), to: Math.max(section, end) });
  }
  return forwards
    ? { stretches: stretches.reverse(), turns: turns.reverse(), lap }
    : { stretches, turns, lap };
}

export class Ways {
  readonly turns: readonly Turn[];
  private readonly lap: Lap;
  private readonly leaving = new Map<Span, Turn[]>();
  private readonly arriving = new Map<Span, Turn[]>();
  /** Several routes may link to one, and a span knows only one that comes before it. */
  private readonly linked = new Map<Span, Span[]>();

  constructor(private readonly track: Track) {
    this.turns = turnsOf(track);
    this.lap = track.lap;
    // Between lanes that run against each other there is only a shared floor.
    for (const turn of this.turns.filter((each) => each.junction || !facesTraffic(each))) {
      add(this.leaving, turn.from.span, turn);
      add(this.arriving, turn.to.span, turn);
    }
    for (const { id } of track.layout.routes) {
      const last = track.spansOf(id).at(-1);
      if (last?.next) add(this.linked, last.next, last);
    }
  }

  isOnLap({ span, section }: Place): boolean {
    return legsOn(this.lap, span).some(({ from, to }) => span.isGap || (from <= section && section <= to));
  }

  /** The span that a craft comes to after this one, along a route, over a link or through a merge. */
  spanAfter(span: Span): Span | undefined {
    return span.next ?? this.leaving.get(span)?.find(({ junction }) => junction?.end === 'exit')?.to.span;
  }

  /** On to the lap from a place, with as few forks and lane changes as will do. */
  onwardFrom(place: Place): Passage | null {
    return this.search(place, true);
  }

  /** From the lap to a place, likewise. */
  approachTo(place: Place): Passage | null {
    return this.search(place, false);
  }

  /** Null if the lap itself takes all of the route that leads anywhere, or no craft can get on to it. */
  branchBy(route: RouteId): Branch | null {
    const spans = this.track.spansOf(route);
    const laneChanges = spans
      .flatMap((span) => this.arriving.get(span) ?? [])
      .filter((turn) => !turn.junction);
    const start = spans.slice(0, 1).map((span) => ({ span, section: 0 }));
    for (const place of [...start, ...laneChanges.map(({ to }) => to)]) {
      const approach = this.isOnLap(place) ? null : this.approachTo(place);
      const last = approach?.turns.at(-1);
      const entry = last?.to.span.route === route ? last : null;
      if (approach && (entry || !this.isHostOfLap(spans)))
        return { route, entry, approach, onward: this.onwardFrom(place) };
    }
    return this.straightOn(spans);
  }

  private forksOfLap(spans: readonly Span[]): Turn[] {
    const turns = spans.flatMap((span) => this.leaving.get(span) ?? []);
    return turns.filter(({ junction, to }) => junction?.end === 'entrance' && this.isOnLap(to));
  }

  private isHostOfLap(spans: readonly Span[]): boolean {
    return this.forksOfLap(spans).length > 0;
  }

  /** Where the lap itself takes a fork, as it does from a start in a pit lane, the host is the other way round. */
  private straightOn(spans: readonly Span[]): Branch | null {
    for (const fork of this.forksOfLap(spans)) {
      const { span, section } = fork.from;
      const to =
        section < span.sections
          ? { span, section: section + NUDGE }
          : span.next && { span: span.next, section: NUDGE };
      const onward = to && !this.isOnLap(to) && this.onwardFrom(to);
      // A way on by a later fork is that fork's own branch.
      if (!to || !onward || onward.turns.some(({ junction }) => junction?.end !== 'exit')) continue;
      const entry = { ...fork, to, angle: 0 };
      return {
        route: span.route,
        entry,
        approach: { stretches: [], turns: [entry], lap: fork.from },
        onward,
      };
    }
    return null;
  }

  private meetingOn({ span, section }: Place, forwards: boolean): Place | null {
    const legs = legsOn(this.lap, span);
    if (span.isGap) return legs.length > 0 ? { span, section: forwards ? 0 : 1 } : null;
    const meetings = forwards
      ? legs.filter(({ to }) => to >= section).map(({ from }) => Math.max(from, section))
      : legs.filter(({ from }) => from <= section).map(({ to }) => Math.min(to, section));
    return meetings.length > 0 ? { span, section: Math[forwards ? 'min' : 'max'](...meetings) } : null;
  }

  /** The steps that follow one, and whether each is a choice or where the track leads anyway. */
  private stepsAfter(before: Step, forwards: boolean): [Step, boolean][] {
    const { span, section } = before.place;
    const leftAt = forwards ? span.sections : 0;
    const neighbours = forwards ? [span.next] : (this.linked.get(span) ?? [span.previous]);
    const along = neighbours.flatMap((next): [Step, boolean][] => {
      const place = next && { span: next, section: forwards ? 0 : next.sections };
      return place ? [[{ place, before, leftAt, turn: null }, false]] : [];
    });
    const turns = ((forwards ? this.leaving : this.arriving).get(span) ?? []).flatMap(
      (turn): [Step, boolean][] => {
        const [here, place] = forwards ? [turn.from, turn.to] : [turn.to, turn.from];
        if (forwards ? here.section < section : here.section > section) return [];
        const choice = turn.junction?.end !== (forwards ? 'exit' : 'entrance');
        return [[{ place, before, leftAt: here.section, turn }, choice]];
      },
    );
    return [...along, ...turns];
  }

  private search(start: Place, forwards: boolean): Passage | null {
    const sign = forwards ? 1 : -1;
    /** How far back each span has been entered. */
    const entered = new Map<Span, number>();
    const choices: Step[] = [{ place: start, before: null, leftAt: 0, turn: null }];
    for (const choice of choices) {
      const steps = [choice];
      const passed: Step[] = [];
      for (const step of steps) {
        const { span, section } = step.place;
        const lap = this.meetingOn(step.place, forwards);
        if (lap) return passageTo(step, lap, forwards);
        if ((entered.get(span) ?? Infinity) <= sign * section) continue;
        entered.set(span, sign * section);
        for (const [next, chosen] of this.stepsAfter(step, forwards)) (chosen ? passed : steps).push(next);
      }
      // The furthest first, so that a way takes in as much of its route as it can.
      for (const step of passed.reverse()) choices.push(step);
    }
    return null;
  }
}

const known = new WeakMap<Lap, Ways>();

/** Kept until the track changes. */
export function waysOf(track: Track): Ways {
  const ways = known.get(track.lap) ?? new Ways(track);
  known.set(track.lap, ways);
  return ways;
}
