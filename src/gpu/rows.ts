import type { Vec3 } from '../math/vector.ts';
import { WORD_BYTES } from './records.ts';

const FIRST_CAPACITY = 16;
const MOST_WRITES = 64;

/** Records on their way to a shader, in memory that grows and is used again. */
export class Rows {
  count = 0;
  /** Two views of the same memory. `add` may replace both. */
  floats: Float32Array<ArrayBuffer>;
  words: Int32Array<ArrayBuffer>;
  /** Words in a row. */
  readonly size: number;
  /** @internal The stretches written again since the last upload, each from a row up to another. */
  readonly rewritten: [number, number][] = [];

  constructor(record: { readonly words: number }) {
    this.size = record.words;
    this.words = new Int32Array(FIRST_CAPACITY * this.size);
    this.floats = new Float32Array(this.words.buffer);
  }

  /** Adds a row and returns the index of its first word. */
  add(): number {
    const at = this.count++ * this.size;
    if (at === this.words.length) {
      const words = new Int32Array(2 * at);
      words.set(this.words);
      this.words = words;
      this.floats = new Float32Array(words.buffer);
    }
    return at;
  }

  /** @internal The next `count` rows that are added go over those from `first`. The caller then restores the count. */
  rewrite(first: number, count: number): void {
    const last = this.rewritten.at(-1);
    if (last?.[1] === first) last[1] += count;
    else if (count > 0) this.rewritten.push([first, first + count]);
    this.count = first;
  }

  setVector(at: number, vector: Vec3): void {
    this.floats[at] = vector[0];
    this.floats[at + 1] = vector[1];
    this.floats[at + 2] = vector[2];
  }

  /** Subtracts in double precision, so that what is near `origin` stays exact however far out both are. */
  setOffset(at: number, point: Vec3, origin: Vec3): void {
    this.floats[at] = point[0] - origin[0];
    this.floats[at + 1] = point[1] - origin[1];
    this.floats[at + 2] = point[2] - origin[2];
  }
}

/** The storage buffer that mirrors some rows. */
export class RowBuffer {
  buffer: GPUBuffer;
  private group: GPUBindGroup | null = null;

  constructor(
    private readonly device: GPUDevice,
    readonly rows: Rows,
  ) {
    this.buffer = this.allocate();
  }

  get bytesUsed(): number {
    return this.rows.count * this.rows.size * WORD_BYTES;
  }

  upload(): void {
    this.rows.rewritten.length = 0;
    if (this.rows.count === 0) return;
    if (this.buffer.size < this.rows.words.byteLength) {
      this.buffer.destroy();
      this.buffer = this.allocate();
      this.group = null;
    }
    this.device.queue.writeBuffer(this.buffer, 0, this.rows.words.buffer, 0, this.bytesUsed);
  }

  /** Sends only the rows that were rewritten, if that is quicker. */
  uploadRewritten(): void {
    const { rewritten, words, size } = this.rows;
    if (rewritten.length === 0) return;
    if (rewritten.length > MOST_WRITES || this.buffer.size < words.byteLength) this.upload();
    for (const [first, end] of rewritten.splice(0))
      this.device.queue.writeBuffer(
        this.buffer,
        first * size * WORD_BYTES,
        words,
        first * size,
        (end - first) * size,
      );
  }

  /** The buffer as the only binding of a group. */
  bindGroup(layout: GPUBindGroupLayout): GPUBindGroup {
    this.group ??= bindBuffers(this.device, layout, [{ buffer: this.buffer }]);
    return this.group;
  }

  destroy(): void {
    this.buffer.destroy();
  }

  private allocate(): GPUBuffer {
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
    return this.device.createBuffer({ size: this.rows.words.byteLength, usage });
  }
}

export function bindBuffers(
  device: GPUDevice,
  layout: GPUBindGroupLayout,
  resources: readonly GPUBufferBinding[],
): GPUBindGroup {
  const entries = resources.map((resource, binding) => ({ binding, resource }));
  return device.createBindGroup({ layout, entries });
}
