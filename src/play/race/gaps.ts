// How far apart craft are, as a timekeeper has it: the time between their passing the same place.
import { lerp } from '../../math/scalar.ts';
import type { Field } from '../../sim/field/field.ts';
import type { Racer } from '../../sim/field/racer.ts';
import { TICK } from '../../sim/tick.ts';

/** Units from one timing mark to the next. */
const SPACING = 1;

/** When one craft first passed each mark, counted from its slot. */
class Passings {
  private readonly times = [0];
  private readonly origin: number;
  private distance: number;

  constructor(private readonly racer: Racer) {
    this.origin = this.distance = racer.card.distance;
  }

  observe(time: number): void {
    const { times, distance: before } = this;
    const { distance } = this.racer.card;
    for (let mark = this.origin + SPACING * times.length; mark <= distance; mark += SPACING)
      times.push(time - (TICK * (distance - mark)) / (distance - before));
    this.distance = distance;
  }

  cutTo(time: number): void {
    const { times } = this;
    times.length = times.findLastIndex((passed) => passed <= time) + 1;
    this.distance = this.racer.card.distance;
  }

  /** Null for a place behind its slot. Past the last mark it is judged from where the craft is now. */
  timeAt(distance: number): number | null {
    const { times, origin } = this;
    const marks = (distance - origin) / SPACING;
    const last = times.length - 1;
    if (marks < 0) return null;
    if (marks < last) return lerp(times[Math.floor(marks)], times[Math.floor(marks) + 1], marks % 1);
    const reached = (this.distance - origin) / SPACING;
    return lerp(times[last], this.racer.card.time, reached > marks ? (marks - last) / (reached - last) : 1);
  }
}

export class Gaps {
  private readonly passings: readonly Passings[];

  /** The field must be on its grid. */
  constructor(private readonly field: Field) {
    this.passings = field.racers.map((racer) => new Passings(racer));
  }

  /** Call it after every tick. */
  observe(): void {
    for (let i = 0; i < this.passings.length; i++) this.passings[i].observe(this.field.time);
  }

  /** Call it after a rewind. */
  cut(): void {
    for (const passings of this.passings) passings.cutTo(this.field.time);
  }

  /** Since the leader was where this craft is, or between their finishes. Null until it reaches the leader's slot. */
  secondsBehind({ card }: Racer): number | null {
    const [leader] = this.field.order;
    const passed =
      card.status === 'finished' ? leader.card.time : this.passings[leader.index].timeAt(card.distance);
    return passed === null ? null : Math.max(0, card.time - passed);
  }

  /** Whole laps, on a circuit. */
  lapsBehind({ card }: Racer): number {
    const { order, track } = this.field;
    return track.lap.closed
      ? Math.max(0, Math.floor((order[0].card.distance - card.distance) / track.lap.length))
      : 0;
  }
}
