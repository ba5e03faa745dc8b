import { vec3d } from 'wgpu-matrix';
import { smoothStep } from '../../math/scalar.ts';
import { type Triple, triple, type Vec3 } from '../../math/vector.ts';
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

/** What a junction, the side connections or a crossing do to the spans that they touch. */
export class Weld {
  /** Also lists, with nothing to do, the spans that were only read: an edit to any of them outdates it. */
  readonly spans = new Map<Span, SpanWeld>();

  on(span: Span): SpanWeld {
    let weld = this.spans.get(span);
    if (!weld) {
      weld = { shifts: [], pins: [], openings: [], hiddenFloors: [], seam: [] };
      this.spans.set(span, weld);
    }
    return weld;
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

  reads(places: Iterable<Place>): void {
    for (const { span } of places) this.on(span);
  }

  joinAlong(sections: readonly Place[]): void {
    for (const { span, section } of sections) this.on(span).seam.push(section);
  }

  isOnSeam({ span, section }: Place): boolean {
    return this.on(span).seam.includes(section);
  }

  shift(ring: Place, point: number, by: Vec3): void {
    for (const { span, section } of namesOfRing(ring))
      this.on(span).shifts.push({ ring: section, point, by: triple(by) });
  }

  /** Shifts `rings[1]` onwards by less and less of `by`, down to nothing at `rings[length]`. */
  fade(rings: readonly Place[], point: number, by: Vec3, length: number): void {
    for (let ring = 1; ring < length; ring++) {
      this.shift(rings[ring], point, vec3d.mulScalar(by, 1 - smoothStep(ring / length)));
    }
  }

  /** Returns the shift that this makes. */
  pin(ring: Place, point: number, to: RingPoint): Vec3 {
    this.on(to.place.span);
    for (const { span, section } of namesOfRing(ring)) this.on(span).pins.push({ ring: section, point, to });
    return this.shiftAt(ring, point);
  }

  /** How far this weld moves a point, as far as unwelded geometry tells. */
  shiftAt(ring: Place, point: number): Vec3 {
    const { shifts, pins } = this.on(ring.span);
    const matches = (entry: { ring: number; point: number }) =>
      entry.ring === ring.section && entry.point === point;
    const pin = pins.find(matches);
    if (pin) return vec3d.sub(baseRingValue(pin.to.place, pin.to.point), baseRingValue(ring, point));
    return shifts.filter(matches).reduce((sum, { by }) => vec3d.add(sum, by), vec3d.create());
  }

  /** Lays the inner rings' points on the line between the outer two, so that one long edge can meet them. */
  straighten(rings: readonly Place[], point: number): void {
    const points = rings.map((ring) => baseRingValue(ring, point));
    const last = rings.length - 1;
    for (let ring = 1; ring < last; ring++) {
      this.shift(
        rings[ring],
        point,
        vec3d.sub(vec3d.lerp(points[0], points[last], ring / last), points[ring]),
      );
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
