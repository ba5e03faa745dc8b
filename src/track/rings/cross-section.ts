import type { Span } from '../span.ts';
import { writeBaseRings } from './base-rings.ts';
import { RING, RING_SIZE } from './ring-layout.ts';

/** A span's unwelded ring at any fraction of its length. Each `cut` overwrites the last. */
export class CrossSection {
  private readonly ring = new Float64Array(RING_SIZE);
  readonly leftTop = this.view(RING.LEFT_TOP);
  readonly left = this.view(RING.LEFT);
  readonly centre = this.view(RING.CENTRE);
  readonly right = this.view(RING.RIGHT);
  readonly rightTop = this.view(RING.RIGHT_TOP);
  readonly forward = this.view(RING.FORWARD);
  readonly across = this.view(RING.ACROSS);
  readonly up = this.view(RING.UP);

  cut(span: Span, fraction: number): this {
    writeBaseRings(span, fraction, 1, this.ring);
    return this;
  }

  private view(value: number): Float64Array {
    return this.ring.subarray(value, value + 3);
  }
}
