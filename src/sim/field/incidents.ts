// Watches a race, and notes where craft touch, pass and go out. It changes nothing.
import type { Layout, RouteId } from '../../layout/layout.ts';
import { clamp } from '../../math/scalar.ts';
import { routeIndexOf } from '../../track/checks/places.ts';
import type { Lap } from '../../track/lap.ts';
import { areSame } from '../conditions.ts';
import { courseOf } from '../course.ts';
import { TICK_RATE } from '../tick.ts';
import type { Field } from './field.ts';
import { type Hotspot, hotspotsOf, type Incident, type RaceLog } from './hotspots.ts';
import { pitsOf } from './pits.ts';
import type { Racer } from './racer.ts';

/** Ticks apart after which the same two craft make a new contact. */
const APART = TICK_RATE;
/** A pass counts once it has been held for these ticks, and the lead is these units: clear of the other's hull. */
const [HELD, CLEAR_LEAD] = [TICK_RATE, 1.5];
/** Ticks for which a craft is still no opponent: once it is solid after a respawn, and once it is back on the lap. */
const [AFTER_RESPAWN, AFTER_RETURN] = [1.5 * TICK_RATE, TICK_RATE / 2];

function incidentOf(kind: Incident['kind'], tick: number, ...racers: Racer[]): Incident {
  const [{ sim, lap }] = racers;
  const { track, craft } = sim;
  const { span, section, fraction } = sim.flight.floor;
  const course = courseOf(track);
  return {
    kind,
    tick,
    craft: racers.map(({ index }) => index),
    lap,
    position: craft.position.toArray(),
    route: routeIndexOf(track, span),
    node: span.index,
    lane: course.laneOf(span)?.rank ?? 0,
    distance: course.distanceOf({ span, section: section + fraction }) ?? sim.distance,
  };
}

class Pair {
  touchedAt = -APART;
  /** The moment at which `behind` got ahead, while that has yet to stick. */
  move: Incident | null = null;

  constructor(
    public ahead: Racer,
    public behind: Racer,
  ) {}

  get touching(): boolean {
    const { ahead, behind } = this;
    return (
      (ahead.touching && ahead.touch.other === behind.index) ||
      (behind.touching && behind.touch.other === ahead.index)
    );
  }

  swap(): void {
    const { ahead } = this;
    this.ahead = this.behind;
    this.behind = ahead;
    this.move = null;
  }
}

/** What is known of a race from the ticks since its start or its last rewind. */
class Watch {
  private readonly pairs: Pair[];
  private readonly racing: boolean[];
  /** The tick until which passing each craft, or being passed by it, is no overtake. */
  private readonly sidelinedUntil: number[];
  /** Each craft's place in this tick's order. */
  private readonly places: number[];
  private readonly pits: ReadonlySet<RouteId>;

  constructor(
    readonly field: Field,
    private readonly incidents: Incident[],
  ) {
    const { order, racers, track } = field;
    this.pairs = order.flatMap((ahead, i) => order.slice(i + 1).map((behind) => new Pair(ahead, behind)));
    this.racing = racers.map(({ card }) => card.ticks === field.tick);
    this.sidelinedUntil = racers.map(() => 0);
    this.places = racers.map(() => 0);
    this.pits = new Set(pitsOf(track).map(({ route }) => route));
  }

  observe(): void {
    const { pairs, field } = this;
    for (let i = 0; i < field.racers.length; i++) if (this.racing[i]) this.follow(field.racers[i]);
    for (let i = 0; i < field.order.length; i++) this.places[field.order[i].index] = i;
    for (let i = 0; i < pairs.length; i++) {
      if (pairs[i].touching) this.noteContact(pairs[i]);
      this.compare(pairs[i]);
    }
  }

  private follow(racer: Racer): void {
    const { tick, track } = this.field;
    const { sim, card, index } = racer;
    const { span } = sim.flight.floor;
    const inPit = this.pits.has(span.route) && courseOf(track).laneOf(span) !== undefined;
    const respawned = card.respawns > 0 && tick < card.phasingUntil + AFTER_RESPAWN;
    if (inPit || !sim.onCourse) this.sidelinedUntil[index] = tick + AFTER_RETURN;
    else if (respawned) this.sidelinedUntil[index] = tick;
    if (racer.racing) return;
    this.racing[index] = false;
    if (card.status === 'finished') return;
    this.sidelinedUntil[index] = Infinity;
    this.incidents.push(incidentOf('out', tick, racer));
  }

  private noteContact(pair: Pair): void {
    const { tick } = this.field;
    if (tick - pair.touchedAt >= APART)
      this.incidents.push(incidentOf('contact', tick, pair.behind, pair.ahead));
    pair.touchedAt = tick;
  }

  private compare(pair: Pair): void {
    const { ahead, behind } = pair;
    const { tick } = this.field;
    if (this.places[ahead.index] < this.places[behind.index]) pair.move = null;
    else if (tick <= this.sidelinedUntil[ahead.index] || tick <= this.sidelinedUntil[behind.index])
      pair.swap();
    else {
      pair.move ??= incidentOf('pass', tick, behind, ahead);
      const held = tick - pair.move.tick >= HELD && behind.card.distance - ahead.card.distance >= CLEAR_LEAD;
      if (!held && behind.racing) return;
      this.incidents.push(pair.move);
      pair.swap();
    }
  }
}

/**
 * Of one race.
 * @internal
 */
export class Incidents {
  private incidents: Incident[] = [];
  private watch: Watch | null = null;
  /** As they were at the first tick, since the track may be edited once the race is left. */
  private first: { field: Field; layout: Layout; lap: Lap } | null = null;
  private retuned = false;

  /** The layout with the settings and zones that were raced. Null if they changed, or if a craft flew alone. */
  get raced(): Layout | null {
    const { first, retuned } = this;
    return first && !retuned && first.field.racers.length > 1 ? first.layout : null;
  }

  /** Call it after each of the field's ticks. */
  observe(field: Field): void {
    const { track, conditions } = field;
    this.first ??= { field, layout: { ...track.layout, ...conditions }, lap: track.lap };
    this.retuned ||= !areSame(conditions, this.first.layout);
    this.watch ??= new Watch(field, this.incidents);
    this.watch.observe();
  }

  /** Forgets what came after a tick, to which the field has been rewound. */
  cutTo(tick: number): void {
    this.incidents = this.incidents.filter((incident) => incident.tick <= tick);
    this.watch = null;
  }

  /** The race so far, as plain data. */
  log(): RaceLog {
    if (!this.first) return { incidents: [], laps: 0, over: false, lapLength: 0, closed: false };
    const { field, lap } = this.first;
    const furthest = Math.max(...field.racers.map(({ card }) => card.distance));
    const won = field.order[0].card.status === 'finished';
    const laps = won ? field.laps : clamp(furthest / lap.length, 0, field.laps);
    return {
      incidents: [...this.incidents],
      laps,
      over: field.over,
      lapLength: lap.length,
      closed: lap.closed,
    };
  }

  hotspots(): Hotspot[] {
    return hotspotsOf([this.log()]);
  }
}
