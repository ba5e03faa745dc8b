import type { Vec3 } from '../math/vector.ts';
import { WORD_BYTES } from './records.ts';

const FIRST_CAPACITY = 16;

/** Records on their way to a shader, in memory that grows and is used again. */
export class Rows {
  count = 0;
  /** Two views of the same memory. `add` may replace both. */
  floats: Float32Array<ArrayBuffer>;
  words: Int32Array<ArrayBuffer>;
  /** Words in a row. */
  readonly size: number;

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
    if (this.rows.count === 0) return;
    if (this.buffer.size < this.bytesUsed) {
      this.buffer.destroy();
      this.buffer = this.allocate();
      this.group = null;
    }
    this.device.queue.writeBuffer(this.buffer, 0, this.rows.words.buffer, 0, this.bytesUsed);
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
