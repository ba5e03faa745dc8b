import { clamp } from '../../math/scalar.ts';
import type { Place, Span } from '../span.ts';
import type { Rings, Xyz } from './read-rings.ts';
import { RING, RING_SIZE } from './ring-layout.ts';
import { ringsOf } from './rings.ts';

/** Gives a ring of no width a plane. */
const FORWARD_BIAS = 1e-6;

/** A place within one section, from which its two rings are read without allocating. */
export class SectionCursor {
  span: Span;
  section = 0;
  /** How far through the section it is, from 0 to 1. */
  fraction = 0;
  /** How far the point last measured is past the planes of the two rings, each times its ring's width. */
  protected readonly past = new Float64Array(2);
  /** @internal */
  protected rings: Rings;

  constructor(span: Span) {
    this.span = span;
    this.rings = ringsOf(span);
  }

  get place(): Place {
    return { span: this.span, section: this.section + this.fraction };
  }

  /** The height of the lower of the section's two ends. */
  get lowest(): number {
    const at = this.section * RING_SIZE + RING.CENTRE + 1;
    return Math.min(this.rings[at], this.rings[at + RING_SIZE]);
  }

  moveTo(span: Span, section: number): void {
    this.span = span;
    this.rings = ringsOf(span);
    this.section = Math.max(0, Math.min(Math.floor(section), span.sections - 1));
    this.fraction = clamp(section - this.section, 0, 1);
  }

  /** Writes one of the RING values, straight between the two rings. */
  read(value: number, out: Xyz): void {
    const { rings, fraction } = this;
    const at = this.section * RING_SIZE + value;
    out.x = rings[at] + (rings[at + RING_SIZE] - rings[at]) * fraction;
    out.y = rings[at + 1] + (rings[at + RING_SIZE + 1] - rings[at + 1]) * fraction;
    out.z = rings[at + 2] + (rings[at + RING_SIZE + 2] - rings[at + 2]) * fraction;
  }

  /** Writes the change in one of the RING values over the section. */
  protected readChange(value: number, out: Xyz): void {
    const { rings } = this;
    const at = this.section * RING_SIZE + value;
    out.x = rings[at + RING_SIZE] - rings[at];
    out.y = rings[at + RING_SIZE + 1] - rings[at + 1];
    out.z = rings[at + RING_SIZE + 2] - rings[at + 2];
  }

  /**
   * Where one of the RING values lies in `rings`, for the ring at the section's start (0) or end (1).
   * @internal
   */
  protected indexOf(value: number, end: 0 | 1): number {
    return (this.section + end) * RING_SIZE + value;
  }

  /** Sets `past`. */
  protected measureRings(point: Xyz): void {
    const { rings, section, past } = this;
    for (let end = 0; end < 2; end++) {
      const at = (section + end) * RING_SIZE;
      const x = rings[at + RING.RIGHT] - rings[at + RING.LEFT];
      const y = rings[at + RING.RIGHT + 1] - rings[at + RING.LEFT + 1];
      const z = rings[at + RING.RIGHT + 2] - rings[at + RING.LEFT + 2];
      const up = at + RING.UP;
      const forward = at + RING.FORWARD;
      past[end] =
        (point.x - rings[at + RING.CENTRE]) *
          (y * rings[up + 2] - z * rings[up + 1] + FORWARD_BIAS * rings[forward]) +
        (point.y - rings[at + RING.CENTRE + 1]) *
          (z * rings[up] - x * rings[up + 2] + FORWARD_BIAS * rings[forward + 1]) +
        (point.z - rings[at + RING.CENTRE + 2]) *
          (x * rings[up + 1] - y * rings[up] + FORWARD_BIAS * rings[forward + 2]);
    }
  }
}
