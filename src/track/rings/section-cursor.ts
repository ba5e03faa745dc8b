import { clamp } from '../../math/scalar.ts';
import type { Place, Span } from '../span.ts';
import type { Rings, Xyz } from './read-rings.ts';
import { RING, RING_SIZE } from './ring-layout.ts';
import { ringsOf } from './rings.ts';

/** Gives a ring of no width a plane. */
const FORWARD_BIAS = 1e-6;

/** The plane of one ring. It is kept, since a craft stays between two for several ticks. */
class RingPlane {
  private rings: Rings | null = null;
  private ring = 0;
  /** The ring's centre, and a normal that is as long as the ring is wide. */
  x = 0;
  y = 0;
  z = 0;
  normalX = 0;
  normalY = 0;
  normalZ = 0;

  moveTo(rings: Rings, ring: number): this {
    if (rings !== this.rings || ring !== this.ring) this.read(rings, ring);
    return this;
  }

  private read(rings: Rings, ring: number): void {
    const at = ring * RING_SIZE;
    const x = rings[at + RING.RIGHT] - rings[at + RING.LEFT];
    const y = rings[at + RING.RIGHT + 1] - rings[at + RING.LEFT + 1];
    const z = rings[at + RING.RIGHT + 2] - rings[at + RING.LEFT + 2];
    const up = at + RING.UP;
    const forward = at + RING.FORWARD;
    this.rings = rings;
    this.ring = ring;
    this.x = rings[at + RING.CENTRE];
    this.y = rings[at + RING.CENTRE + 1];
    this.z = rings[at + RING.CENTRE + 2];
    this.normalX = y * rings[up + 2] - z * rings[up + 1] + FORWARD_BIAS * rings[forward];
    this.normalY = z * rings[up] - x * rings[up + 2] + FORWARD_BIAS * rings[forward + 1];
    this.normalZ = x * rings[up + 1] - y * rings[up] + FORWARD_BIAS * rings[forward + 2];
  }
}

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
  /** For even rings and odd, so that a step to the next section keeps one. */
  private readonly planes = [new RingPlane(), new RingPlane()];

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
    const { rings, section, past, planes } = this;
    for (let end = 0; end < 2; end++) {
      const { x, y, z, normalX, normalY, normalZ } = planes[(section + end) & 1].moveTo(rings, section + end);
      past[end] = (point.x - x) * normalX + (point.y - y) * normalY + (point.z - z) * normalZ;
    }
  }
}
