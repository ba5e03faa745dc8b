import { clamp } from '../../math/scalar.ts';
import type { Span } from '../../track/span.ts';
import { type Colour, mixColours, rgba } from '../colour.ts';
import { PAGE_RINGS, PAGE_SECTIONS, type Pages } from '../mesh/pages.ts';
import { WORD_BYTES } from '../records.ts';
import type { TrackColouring } from '../scene.ts';

const UNPAINTED: Colour = 0;

/** A colour for each ring of each page. Spans are painted as they come into view. */
export class TrackPaint {
  /** One for each pool of rings. */
  buffers: GPUBuffer[] = [];
  colouring: TrackColouring | null = null;
  private ramp: Colour[] = [];
  private colours = new Int32Array(0);
  /** By a span's first page. */
  private painted = new Uint8Array(0);
  private firstChanged = Infinity;
  private lastChanged = -1;

  constructor(
    private readonly device: GPUDevice,
    private readonly pages: Pages,
  ) {}

  /** True if the buffers were replaced, as they are when the pools have grown. */
  use(colouring: TrackColouring | null): boolean {
    const { capacity, pagesPerPool, pools } = this.pages;
    if (colouring !== this.colouring) {
      this.colouring = colouring;
      this.ramp = colouring?.ramp.map((hex) => rgba(hex)) ?? [];
      this.painted.fill(0);
    }
    if (this.painted.length === capacity) return false;
    this.destroy();
    this.painted = new Uint8Array(capacity);
    this.colours = new Int32Array(capacity * PAGE_RINGS);
    const size = Math.min(capacity, pagesPerPool) * PAGE_RINGS * WORD_BYTES;
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
    this.buffers = pools.map(() => this.device.createBuffer({ size, usage }));
    return true;
  }

  /** For spans that have just been given pages. */
  forget(spans: readonly Span[]): void {
    if (this.colouring) for (const span of spans) if (!span.isGap) this.painted[span.meshHandle] = 0;
  }

  paint(span: Span, colouring: TrackColouring): void {
    if (this.painted[span.meshHandle]) return;
    this.painted[span.meshHandle] = 1;
    for (let first = 0, page = span.meshHandle; first < span.sections; first += PAGE_SECTIONS) {
      for (let i = 0; i < PAGE_RINGS && first + i <= span.sections; i++) {
        const fraction =
          (colouring.valueAt(span, first + i) - colouring.low) / (colouring.high - colouring.low || 1);
        this.colours[page * PAGE_RINGS + i] = Number.isNaN(fraction) ? UNPAINTED : this.colourAt(fraction);
      }
      this.firstChanged = Math.min(this.firstChanged, page);
      this.lastChanged = Math.max(this.lastChanged, page);
      page = this.pages.next[page];
    }
  }

  upload(): void {
    const { pagesPerPool } = this.pages;
    for (let page = this.firstChanged; page <= this.lastChanged; ) {
      const pool = this.pages.poolOf(page);
      const end = Math.min(this.lastChanged + 1, (pool + 1) * pagesPerPool);
      const offset = (page - pool * pagesPerPool) * PAGE_RINGS * WORD_BYTES;
      this.device.queue.writeBuffer(
        this.buffers[pool],
        offset,
        this.colours,
        page * PAGE_RINGS,
        (end - page) * PAGE_RINGS,
      );
      page = end;
    }
    this.firstChanged = Infinity;
    this.lastChanged = -1;
  }

  destroy(): void {
    for (const buffer of this.buffers) buffer.destroy();
  }

  private colourAt(fraction: number): Colour {
    const { ramp } = this;
    const place = clamp(fraction, 0, 1) * (ramp.length - 1);
    const stop = Math.min(Math.floor(place), ramp.length - 2);
    return mixColours(ramp[stop], ramp[stop + 1], place - stop);
  }
}
