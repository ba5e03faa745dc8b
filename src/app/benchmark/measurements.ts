// What Window → Benchmark measures: full rebuilds of the open layout and of generated ones.
import { InputError } from '../../layout/input-error.ts';
import type { Layout } from '../../layout/layout.ts';
import { LIMITS } from '../../layout/limits.ts';
import { clockStep, isPolled, prodUntil } from './browser-timing.ts';
import { circuitOf } from './circuits.ts';
import { nameOfAdapter, RebuildTimer, type RebuildTimes, requestTimedDevice, sectionsOf } from './rebuild.ts';
import { fineMedian, spreadOf } from './statistics.ts';

/** In sections. A run measures those that are smaller than the size that is asked for, and then that. */
const GENERATED_SIZES = [1024, 4096, 16_384, 65_536, 262_144];
export const SIZE_LIMITS = [GENERATED_SIZES[0], LIMITS.sections] as const;
export const USUAL_SIZE = 262_144;
const WARM_UPS = 3;
const RUNS = { fewest: 5, most: 200, milliseconds: 500 };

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
  /** Whether the browser polls the queue, and had to be prodded to say that it was done. */
  readonly polled: boolean;
  /** Milliseconds. */
  readonly clockStep: number;
  /** All that, in words. */
  readonly method: string[];
  readonly results: Measurement[];
}

function methodOf({ timestamps, polled, clockStep }: Omit<Report, 'method' | 'results'>): string[] {
  const prodded =
    'This browser looks for finished work only now and then, so empty submits prod it until the GPU is done. Total includes the last one’s round trip.';
  return [
    'Plan and Upload are the main thread’s time. Submit is the part of it up to the last submit, and Deferred the rest, during which the GPU works.',
    'Total runs from the nodes until both are done, so the parts need not add up to it.',
    timestamps
      ? 'Compute is by the GPU’s own clock.'
      : 'The GPU offers no clock, so Compute is only the wait for it once the thread is done.',
    ...(polled ? [prodded] : []),
    `Each figure is the median of ${RUNS.fewest} to ${RUNS.most} runs. The page’s clock moves in steps of ${clockStep} ms, so the runs within two steps of it are averaged.`,
  ];
}

async function measure(
  timer: RebuildTimer,
  step: number,
  layout: Layout,
  generated: boolean,
  signal: AbortSignal,
) {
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
  ).map((part) =>
    fineMedian(
      runs.map((times) => times[part]),
      step,
    ),
  );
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
    const polled = await isPolled(device);
    const timer = new RebuildTimer(device, polled ? (finished) => prodUntil(device, finished) : undefined);
    const step = clockStep();
    const about = {
      adapter: nameOfAdapter(adapter),
      timestamps: timer.hasTimestamps,
      polled,
      clockStep: step,
    };
    const report: Report = { ...about, method: methodOf(about), results: [] };
    yield report;
    for (const size of [null, ...GENERATED_SIZES.filter((each) => each < largest), largest]) {
      const result = await measure(timer, step, size ? circuitOf(size) : own, size !== null, signal);
      if (!result) return;
      if (result.sections > 0) report.results.push(result);
      yield report;
    }
  } finally {
    device.destroy();
  }
}
