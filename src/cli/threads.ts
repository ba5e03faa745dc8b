import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Layout } from '../layout/layout.ts';
import { type FlightOptions, MOST_DETOURS, playtest } from '../playtest/playtest.ts';
import type { Detour, Laps } from '../playtest/reports.ts';
import { Pool } from '../playtest/workers/pool.ts';
import { warn } from './output.ts';

/** Lends `work` a pool of threads, one a core. This module is bundled into cli.js, beside the worker. */
export async function withPool<Result>(work: (pool: Pool) => Promise<Result>): Promise<Result> {
  const pool = new Pool({
    count: availableParallelism(),
    start(onReply, onCrash) {
      const worker = new Worker(new URL('playtest.worker.js', import.meta.url));
      worker.on('message', onReply).on('error', onCrash);
      return { send: (request) => worker.postMessage(request), terminate: () => void worker.terminate() };
    },
    afterGrace: (callback) => callback(),
  });
  try {
    return await work(pool);
  } finally {
    pool.close();
  }
}

export function playtestOnAllCores(
  layout: Layout,
  detours: readonly Detour[],
  options?: FlightOptions,
): Promise<Laps> {
  if (detours.length > MOST_DETOURS)
    warn(`only ${MOST_DETOURS} of ${detours.length} routes off the lap are flown`);
  return withPool((pool) => playtest(pool, layout, detours, options));
}
