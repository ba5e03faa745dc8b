// Times a whole rebuild, from nodes to drawable buffers. The page and `npm run bench` both measure with this.
import { TrackMesh } from '../../gpu/mesh/track-mesh.ts';
import type { Layout } from '../../layout/layout.ts';
import { Track } from '../../track/track.ts';

/** The largest layout takes about thirty passes. */
const MOST_PASSES = 256;
const TIMESTAMP_BYTES = 8;

/** Milliseconds. The GPU starts on the plain spans before they are planned for the CPU, so the parts overlap. */
export interface RebuildTimes {
  /** Spans, the index, junctions and crossings. */
  readonly plan: number;
  /** The rest of the thread's time: the curves of plain spans, packing, and handing it all to the queue. */
  readonly upload: number;
  /** The thread's time up to the last submit, and after it. Together they are `plan` and `upload`. */
  readonly submit: number;
  readonly deferred: number;
  /** By the GPU's own clock, or without timestamp queries, the wait for the queue. */
  readonly compute: number;
  readonly total: number;
}

export function nameOfAdapter({ info }: GPUAdapter): string {
  const name =
    [info.vendor, info.architecture, info.description].filter(Boolean).join(' ') || 'unnamed adapter';
  return info.isFallbackAdapter ? `${name} (software)` : name;
}

/** A device for measuring, with timestamp queries where the adapter offers them. */
export function requestTimedDevice(adapter: GPUAdapter): Promise<GPUDevice> {
  const requiredFeatures = (['timestamp-query'] as const).filter((name) => adapter.features.has(name));
  return adapter.requestDevice({ requiredFeatures });
}

export const sectionsOf = (track: Track): number =>
  track.spans().reduce((sum, span) => sum + span.sections, 0);

export class RebuildTimer {
  readonly mesh: TrackMesh;
  /** The last one built. */
  track = new Track();
  private readonly queries: GPUQuerySet | null = null;
  private passes = 0;

  /** `waitFor` is given each promise of the GPU's. */
  constructor(
    private readonly device: GPUDevice,
    private readonly waitFor = (finished: Promise<unknown>) => finished,
  ) {
    this.mesh = new TrackMesh(device);
    if (!device.features.has('timestamp-query')) return;
    const querySet = device.createQuerySet({ type: 'timestamp', count: 2 * MOST_PASSES });
    this.queries = querySet;
    this.mesh.tessellator.timer = () => {
      const first = 2 * this.passes++;
      return { querySet, beginningOfPassWriteIndex: first, endOfPassWriteIndex: first + 1 };
    };
  }

  get hasTimestamps(): boolean {
    return this.queries !== null;
  }

  /** Nothing is kept from the last run but the pipelines and the pooled buffers. */
  async run(layout: Layout): Promise<RebuildTimes> {
    this.passes = 0;
    const { mesh } = this;
    const start = performance.now();
    mesh.begin(layout);
    const begun = performance.now();
    const { submissions } = mesh.tessellator;
    this.track = new Track(layout);
    const plan = performance.now() - begun;
    mesh.load(this.track);
    const sent = performance.now();
    await this.waitFor(this.device.queue.onSubmittedWorkDone());
    const done = performance.now();
    const compute = this.queries && this.passes > 0 ? await this.readPassTimes(this.queries) : done - sent;
    const submitted = mesh.tessellator.submissions === submissions ? begun : sent;
    const [submit, deferred] = [submitted - start, sent - submitted];
    return { plan, upload: sent - start - plan, submit, deferred, compute, total: done - start };
  }

  private async readPassTimes(queries: GPUQuerySet): Promise<number> {
    const { device, passes } = this;
    const size = 2 * passes * TIMESTAMP_BYTES;
    const resolved = device.createBuffer({
      size,
      usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC,
    });
    const readable = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    const encoder = device.createCommandEncoder();
    encoder.resolveQuerySet(queries, 0, 2 * passes, resolved, 0);
    encoder.copyBufferToBuffer(resolved, 0, readable, 0, size);
    device.queue.submit([encoder.finish()]);
    await this.waitFor(readable.mapAsync(GPUMapMode.READ));
    const stamps = new BigInt64Array(readable.getMappedRange());
    let nanoseconds = 0;
    // A GPU's clock may be reset in mid-pass, which gives a negative interval.
    for (let i = 0; i < stamps.length; i += 2) nanoseconds += Math.max(0, Number(stamps[i + 1] - stamps[i]));
    resolved.destroy();
    readable.destroy();
    return nanoseconds / 1e6;
  }
}
