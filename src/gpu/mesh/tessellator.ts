import easingSource from '../../../shaders/easing.wgsl';
import tessellateSource from '../../../shaders/tessellate.wgsl';
import type { Span } from '../../track/span.ts';
import { constantsOf, createShader } from '../records.ts';
import { bindBuffers, RowBuffer } from '../rows.ts';
import { isPlain, PageJobs } from './page-jobs.ts';
import { PAGE_RINGS, PAGE_SECTIONS, type Pages } from './pages.ts';

const WORKGROUP_SIZE = 64;
/**
 * Pages in a dispatch. A large rebuild goes in parts, so that the GPU works on one while the next is packed,
 * and the staging memory stays small.
 */
const BATCH_PAGES = 4096;

/** Asked before each compute pass, by whoever wants it timed. */
export type PassTimer = () => GPUComputePassTimestampWrites | undefined;

interface Batch {
  readonly pipeline: GPUComputePipeline;
  readonly input: PageJobs;
  /** In the shader's binding order. */
  readonly buffers: readonly RowBuffer[];
  pool: number;
}

/** Fills spans' pages with the compute shader. Nothing is read back. */
export class Tessellator {
  timer: PassTimer | null = null;
  private readonly layout: GPUBindGroupLayout;
  private readonly plain: Batch;
  private readonly general: Batch;

  constructor(
    private readonly device: GPUDevice,
    private readonly pages: Pages,
  ) {
    const input = 'read-only-storage';
    this.layout = device.createBindGroupLayout({
      entries: ([input, input, input, input, 'storage'] as const).map((type, binding) => ({
        binding,
        visibility: GPUShaderStage.COMPUTE,
        buffer: { type },
      })),
    });
    const constants = constantsOf({ PAGE_SECTIONS, PAGE_RINGS, WORKGROUP_SIZE });
    const module = createShader(device, 'tessellate', constants, easingSource, tessellateSource);
    this.plain = this.createBatch(module, true);
    this.general = this.createBatch(module, false);
  }

  /** Queues the span's pages, which start at its `meshHandle`. */
  add(span: Span): void {
    const { pages } = this;
    const batch = isPlain(span) ? this.plain : this.general;
    let page = span.meshHandle;
    for (let first = 0; first < span.sections; first += PAGE_SECTIONS) {
      const pool = pages.poolOf(page);
      if (pool !== batch.pool || batch.input.jobs.count === BATCH_PAGES) this.submit([batch]);
      batch.pool = pool;
      batch.input.add(span, first, page - pool * pages.pagesPerPool);
      page = pages.next[page];
    }
  }

  flush(): void {
    this.submit([this.plain, this.general]);
  }

  destroy(): void {
    for (const buffer of [...this.plain.buffers, ...this.general.buffers]) buffer.destroy();
  }

  private createBatch(module: GPUShaderModule, plain: boolean): Batch {
    const { device } = this;
    const pipeline = device.createComputePipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [this.layout] }),
      compute: { module, constants: { PLAIN: Number(plain) } },
    });
    const input = new PageJobs();
    const rows = [input.jobs, input.spans, input.shapes, input.modifiers];
    return { pipeline, input, buffers: rows.map((each) => new RowBuffer(device, each)), pool: 0 };
  }

  /** One submission for all of them, since each costs the main thread a message to the GPU process. */
  private submit(batches: readonly Batch[]): void {
    const waiting = batches.filter(({ input }) => input.jobs.count > 0);
    if (waiting.length === 0) return;
    const encoder = this.device.createCommandEncoder();
    const pass = encoder.beginComputePass({ timestampWrites: this.timer?.() });
    for (const batch of waiting) this.dispatch(pass, batch);
    pass.end();
    this.device.queue.submit([encoder.finish()]);
  }

  private dispatch(pass: GPUComputePassEncoder, { pipeline, input, buffers, pool }: Batch): void {
    for (const buffer of buffers) buffer.upload();
    // Only the jobs in use are bound, which is how the shader knows their number.
    const [jobs, ...tables] = buffers;
    const group = bindBuffers(this.device, this.layout, [
      { buffer: jobs.buffer, size: jobs.bytesUsed },
      ...tables.map(({ buffer }) => ({ buffer })),
      { buffer: this.pages.pools[pool] },
    ]);
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(Math.ceil(input.jobs.count / WORKGROUP_SIZE));
    input.clear();
  }
}
