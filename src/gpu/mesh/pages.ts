import { recordOf, WORD_BYTES } from '../records.ts';

/** A page holds this many sections of one span, and the ring that ends the last of them. */
export const PAGE_SECTIONS = 16;
export const PAGE_RINGS = PAGE_SECTIONS + 1;
export const NO_PAGE = -1;

export const PAGE_BYTES = PAGE_RINGS * recordOf('Ring', []).words * WORD_BYTES;
/** Room for a published track, which averages 550 sections. */
const FIRST_CAPACITY = 128;
const GROWTH = 1.3;

export const pagesFor = (sections: number): number => ((sections + PAGE_SECTIONS - 1) / PAGE_SECTIONS) | 0;

/**
 * The buffers that hold the mesh, and who has which page of them. A span's pages are a chain, so one that
 * grows moves no other. Pages are numbered through all the pools; every pool but the last is as large as the
 * adapter can bind.
 */
export class Pages {
  readonly pools: GPUBuffer[] = [];
  readonly pagesPerPool: number;
  /** For each page, the next of its span, or of the free pages. */
  next = new Int32Array(0);
  private firstFree = NO_PAGE;
  /** Pages from here on have never been taken. */
  private untouched = 0;
  private taken = 0;

  constructor(private readonly device: GPUDevice) {
    const { maxStorageBufferBindingSize, maxBufferSize } = device.limits;
    this.pagesPerPool = Math.floor(Math.min(maxStorageBufferBindingSize, maxBufferSize) / PAGE_BYTES);
  }

  get capacity(): number {
    return this.next.length;
  }

  poolOf(page: number): number {
    return page < this.pagesPerPool ? 0 : Math.floor(page / this.pagesPerPool);
  }

  /** Makes room for `count` more pages. It may replace the last pool's buffer. */
  reserve(count: number): void {
    if (this.taken + count <= this.capacity) return;
    const next = new Int32Array(Math.max(FIRST_CAPACITY, Math.ceil((this.taken + count) * GROWTH)));
    next.set(this.next);
    this.next = next;
    for (let pool = 0; pool * this.pagesPerPool < next.length; pool++) {
      this.resize(pool, Math.min(this.pagesPerPool, next.length - pool * this.pagesPerPool) * PAGE_BYTES);
    }
  }

  /** Takes a chain of reserved pages and returns the first. */
  take(count: number): number {
    const { next } = this;
    let first = NO_PAGE;
    let last = NO_PAGE;
    for (let i = 0; i < count; i++) {
      let page = this.firstFree;
      if (page === NO_PAGE) page = this.untouched++;
      else this.firstFree = next[page];
      next[page] = NO_PAGE;
      if (i === 0) first = page;
      else next[last] = page;
      last = page;
    }
    this.taken += count;
    return first;
  }

  release(first: number): void {
    const { next } = this;
    for (let page = first; page !== NO_PAGE; this.taken--) {
      const following = next[page];
      next[page] = this.firstFree;
      this.firstFree = page;
      page = following;
    }
  }

  releaseAll(): void {
    this.firstFree = NO_PAGE;
    this.untouched = this.taken = 0;
  }

  destroy(): void {
    for (const pool of this.pools) pool.destroy();
  }

  private resize(pool: number, size: number): void {
    const old: GPUBuffer | undefined = this.pools[pool];
    if (old?.size === size) return;
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    this.pools[pool] = this.device.createBuffer({ label: 'rings', size, usage });
    if (old && this.taken > 0) {
      const encoder = this.device.createCommandEncoder();
      encoder.copyBufferToBuffer(old, 0, this.pools[pool], 0, old.size);
      this.device.queue.submit([encoder.finish()]);
    }
    old?.destroy();
  }
}
