import { smoothStep } from '../../math/scalar.ts';
import { between, minus, plus, times } from '../../math/triples.ts';
import { type Triple, zeroVector } from '../../math/vector.ts';
import { baseRingValue } from '../rings/rings.ts';
import type { Opening, Place, Span } from '../span.ts';
import { namesOfRing } from '../walk.ts';

/** One of a ring's five points, by its RING value. */
export interface RingPoint {
  readonly place: Place;
  readonly point: number;
}

/** What one weld does to one span. */
export interface SpanWeld {
  readonly shifts: { readonly ring: number; readonly point: number; readonly by: Triple }[];
  /** Points that go wherever another span's point ends up, whatever else would shift them. */
  readonly pins: { readonly ring: number; readonly point: number; readonly to: RingPoint }[];
  readonly openings: Opening[];
  readonly hiddenFloors: number[];
  /** The sections along which a join answers for any overlap. Elsewhere the two routes may still cross. */
  readonly seam: number[];
}

export const emptyWeld = (): SpanWeld => ({ shifts: [], pins: [], openings: [], hiddenFloors: [], seam: [] });

/** What a junction, the side connections or a crossing do to the spans that they touch. */
export class Weld {
  /** Also lists, with null, the spans that were only read: an edit to any of them outdates it. */
  readonly spans = new Map<Span, SpanWeld | null>();

  on(span: Span): SpanWeld {
    let weld = this.spans.get(span);
    if (!weld) {
      weld = emptyWeld();
      this.spans.set(span, weld);
    }
    return weld;
  }

  read(span: Span): void {
    if (!this.spans.has(span)) this.spans.set(span, null);
  }

  /** Whether it does more to a span than read it. */
  changes(span: Span): boolean {
    const weld = this.spans.get(span);
    return (
      !!weld && weld.openings.length + weld.pins.length + weld.shifts.length + weld.hiddenFloors.length > 0
    );
  }

  changedSpans(): Span[] {
    return [...this.spans.keys()].filter((span) => this.changes(span));
  }

  reads(places: readonly Place[]): void {
    for (const { span } of places) this.read(span);
  }

  joinAlong(sections: readonly Place[]): void {
    for (const { span, section } of sections) this.on(span).seam.push(section);
  }

  shift(ring: Place, point: number, by: Triple): void {
    for (const { span, section } of namesOfRing(ring))
      this.on(span).shifts.push({ ring: section, point, by });
  }

  /** Shifts `rings[1]` onwards by less and less of `by`, down to nothing at `rings[length]`. */
  fade(rings: readonly Place[], point: number, by: Triple, length: number): void {
    for (let ring = 1; ring < length; ring++) {
      this.shift(rings[ring], point, times(by, 1 - smoothStep(ring / length)));
    }
  }

  /** Returns the shift that this makes. */
  pin(ring: Place, point: number, to: RingPoint): Triple {
    this.read(to.place.span);
    for (const { span, section } of namesOfRing(ring)) this.on(span).pins.push({ ring: section, point, to });
    return this.shiftAt(ring, point);
  }

  /** How far this weld moves a point, as far as unwelded geometry tells. */
  shiftAt(ring: Place, point: number): Triple {
    const { shifts, pins } = this.on(ring.span);
    const pin = pins.find((pin) => pin.ring === ring.section && pin.point === point);
    if (pin) return minus(baseRingValue(pin.to.place, pin.to.point), baseRingValue(ring, point));
    let sum = zeroVector();
    for (const shift of shifts)
      if (shift.ring === ring.section && shift.point === point) sum = plus(sum, shift.by);
    return sum;
  }

  /** Lays the inner rings' points on the line between the outer two, so that one long edge can meet them. */
  straighten(rings: readonly Place[], point: number): void {
    if (rings.length < 3) return;
    const points = rings.map((ring) => baseRingValue(ring, point));
    const last = rings.length - 1;
    for (let ring = 1; ring < last; ring++) {
      this.shift(rings[ring], point, minus(between(points[0], points[last], ring / last), points[ring]));
    }
  }

  /** Opens the wall of a section, or of the part of it between two fractions. */
  open(
    { span, section }: Place,
    { side, kind, beyond }: Omit<Opening, 'from' | 'to'>,
    from = 0,
    to = 1,
  ): void {
    this.on(span).openings.push({ side, kind, beyond, from: section + from, to: section + to });
  }
}
