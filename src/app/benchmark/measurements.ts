// What Window → Benchmark measures: full rebuilds of the open layout and of generated ones.
import { InputError } from '../../layout/input-error.ts';
import type { Layout } from '../../layout/layout.ts';
import { circuitOf } from './circuits.ts';
import { nameOfAdapter, RebuildTimer, type RebuildTimes, requestTimedDevice, sectionsOf } from './rebuild.ts';
import { median, spreadOf } from './statistics.ts';

/** In sections. A run measures them all, up to the one that is chosen. */
export const GENERATED_SIZES = [1024, 4096, 16_384, 65_536, 262_144, 786_432];
export const USUAL_SIZE = 262_144;
const WARM_UPS = 3;
const RUNS = { fewest: 5, most: 40, milliseconds: 500 };

/** Each time is a median. */
export interface Measurement extends RebuildTimes {
  readonly layout: string;
  readonly generated: boolean;
  readonly sections: number;
  readonly sectionsPerSecond: number;
  readonly runs: number;
  readonly spread: number;
}

export interface Report {
  readonly adapter: string;
  /** Whether `compute` is by the GPU's own clock. */
  readonly timestamps: boolean;
  readonly results: Measurement[];
}

async function measure(timer: RebuildTimer, layout: Layout, generated: boolean, signal: AbortSignal) {
  const runs: RebuildTimes[] = [];
  const enough = () =>
    runs.length >= RUNS.most ||
    (runs.length >= RUNS.fewest && runs.reduce((sum, { total }) => sum + total, 0) > RUNS.milliseconds);
  for (let run = -WARM_UPS; !enough(); run++) {
    const times = await timer.run(layout);
    if (signal.aborted) return null;
    if (run >= 0) runs.push(times);
  }
  const [plan, upload, submit, deferred, compute, total] = (
    ['plan', 'upload', 'submit', 'deferred', 'compute', 'total'] as const
  ).map((part) => median(runs.map((times) => times[part])));
  const sections = sectionsOf(timer.track);
  return {
    layout: generated ? 'Generated' : layout.name,
    generated,
    sections,
    plan,
    upload,
    submit,
    deferred,
    compute,
    total,
    sectionsPerSecond: (1000 * sections) / total,
    runs: runs.length,
    spread: spreadOf(runs.map((times) => times.total)),
  } satisfies Measurement;
}

/** Yields the report as it grows. It works on a device of its own, so the editor's memory is left as it was. */
export async function* runBenchmark(
  own: Layout,
  largest: number,
  signal: AbortSignal,
): AsyncGenerator<Report> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new InputError('The benchmark needs WebGPU, and this browser offers no adapter.');
  const device = await requestTimedDevice(adapter);
  try {
    const timer = new RebuildTimer(device);
    const report: Report = { adapter: nameOfAdapter(adapter), timestamps: timer.hasTimestamps, results: [] };
    yield report;
    for (const size of [null, ...GENERATED_SIZES.filter((each) => each <= largest)]) {
      const result = await measure(timer, size ? circuitOf(size) : own, size !== null, signal);
      if (!result) return;
      if (result.sections > 0) report.results.push(result);
      yield report;
    }
  } finally {
    device.destroy();
  }
}
