import ringsSource from '../../../shaders/rings.wgsl';
import generalSource from '../../../shaders/tessellate.wgsl';
import plainSource from '../../../shaders/tessellate-plain.wgsl';
import weldSource from '../../../shaders/weld.wgsl';
import type { Shape, TrackNode } from '../../layout/layout.ts';
import type { Span } from '../../track/span.ts';
import { constantsOf, createShader } from '../records.ts';
import { bindBuffers, RowBuffer, type Rows } from '../rows.ts';
import { PageJobs } from './page-jobs.ts';
import { PAGE_RINGS, PAGE_SECTIONS, type Pages } from './pages.ts';
import { PlainPages } from './plain-pages.ts';
import { RingWelds } from './ring-welds.ts';
import { sameShape } from './shape-rows.ts';

const WORKGROUP_SIZE = 64;
/**
 * Pages in a dispatch. A large rebuild goes in parts, so that the GPU works on one while the next is packed,
 * and the staging memory stays small.
 */
const BATCH_PAGES = 4096;

/** Asked before each compute pass, by whoever wants it timed. */
export type PassTimer = () => GPUComputePassTimestampWrites | undefined;

interface Input {
  /** One for each invocation. */
  readonly jobs: Rows;
  readonly tables: readonly Rows[];
  clear(): void;
}

/** The pages that wait for one of the pipelines. They all lie in one pool. */
interface Batch<Packed extends Input = Input> {
  readonly pipeline: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
  readonly input: Packed;
  readonly buffers: readonly RowBuffer[];
  pool: number;
}

/** By device and source. They outlive a mesh, so another track compiles nothing. */
const pipelines = new WeakMap<GPUDevice, Map<string, GPUComputePipeline>>();

function pipelineOf(device: GPUDevice, source: string): GPUComputePipeline {
  const known = pipelines.get(device) ?? new Map<string, GPUComputePipeline>();
  let pipeline = known.get(source);
  if (!pipeline) {
    const constants = constantsOf({ PAGE_SECTIONS, PAGE_RINGS, WORKGROUP_SIZE });
    const module = createShader(device, 'tessellate', constants, ringsSource, source);
    pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
    pipelines.set(device, known.set(source, pipeline));
  }
  return pipeline;
}

/** Fills spans' pages with the compute shaders. Nothing is read back. */
export class Tessellator {
  timer: PassTimer | null = null;
  /** How many it has made so far. */
  submissions = 0;
  private readonly plain: Batch<PlainPages>;
  private readonly eased: Batch<PlainPages>;
  private readonly general: Batch<PageJobs>;
  private readonly welds: Batch<RingWelds>;
  /** Welds come last, since they move what the others wrote. */
  private readonly batches: readonly Batch[];

  constructor(
    private readonly device: GPUDevice,
    private readonly pages: Pages,
  ) {
    this.plain = this.createBatch(`const EASED = false;\n${plainSource}`, new PlainPages());
    this.eased = this.createBatch(`const EASED = true;\n${plainSource}`, new PlainPages());
    this.general = this.createBatch(generalSource, new PageJobs());
    this.welds = this.createBatch(weldSource, new RingWelds());
    this.batches = [this.plain, this.eased, this.general, this.welds];
  }

  /** Queues the unwelded pages of any span, which start at its `meshHandle`. */
  add(span: Span): void {
    const { general, pages } = this;
    for (let part = 0, page = span.meshHandle; part * PAGE_SECTIONS < span.sections; part++) {
      general.input.add(span, part, this.makeRoom(general, page));
      page = pages.next[page];
    }
  }

  /** Queues the unwelded pages of a plain span, for which its plan, its first node and its last shape are enough. */
  addPlain(
    plan: Float64Array,
    at: number,
    from: TrackNode,
    end: Shape,
    sections: number,
    firstPage: number,
  ): void {
    const { shape } = from;
    const batch = sameShape(shape, end) ? this.plain : this.eased;
    for (let part = 0, page = firstPage; part * PAGE_SECTIONS < sections; part++) {
      batch.input.add(plan, at, shape, sections, part, this.makeRoom(batch, page));
      if (batch === this.eased) batch.input.easeTo(end, from.interpolation, sections, part);
      page = this.pages.next[page];
    }
  }

  /** Queues a span's welds, if it has any. It must be done once, after its pages were queued. */
  weld(span: Span): void {
    const { welds, pages } = this;
    const { modifiers } = span;
    if (!modifiers) return;
    for (let first = 0, page = span.meshHandle; first < span.sections; first += PAGE_SECTIONS) {
      welds.input.add(span, modifiers, first, this.makeRoom(welds, page));
      page = pages.next[page];
    }
  }

  flush(): void {
    this.submit(this.batches);
  }

  destroy(): void {
    for (const buffer of this.batches.flatMap(({ buffers }) => buffers)) buffer.destroy();
  }

  /** Sends the batch off if it cannot take the page, and returns the page's number within its pool. */
  private makeRoom(batch: Batch, page: number): number {
    const pool = this.pages.poolOf(page);
    if (pool !== batch.pool || batch.input.jobs.count >= BATCH_PAGES)
      this.submit(batch === this.welds ? this.batches : [batch]);
    batch.pool = pool;
    return page - pool * this.pages.pagesPerPool;
  }

  private createBatch<Packed extends Input>(source: string, input: Packed): Batch<Packed> {
    const { device } = this;
    const pipeline = pipelineOf(device, source);
    const buffers = input.tables.map((rows) => new RowBuffer(device, rows));
    return { pipeline, layout: pipeline.getBindGroupLayout(0), input, buffers, pool: 0 };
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
    this.submissions++;
  }

  private dispatch(pass: GPUComputePassEncoder, { pipeline, layout, input, buffers, pool }: Batch): void {
    for (const buffer of buffers) buffer.upload();
    // Only the jobs in use are bound, which is how the shader knows their number.
    const tables = buffers.map(({ buffer, rows, bytesUsed }) => ({
      buffer,
      size: rows === input.jobs ? bytesUsed : buffer.size,
    }));
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bindBuffers(this.device, layout, [{ buffer: this.pages.pools[pool] }, ...tables]));
    pass.dispatchWorkgroups(Math.ceil(input.jobs.count / WORKGROUP_SIZE));
    input.clear();
  }
}
