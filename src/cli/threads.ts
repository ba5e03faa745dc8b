import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Threads } from '../playtest/workers/pool.ts';

/**
 * A flight's garbage dies young, so a small nursery serves as well as a large one. And V8 lets a heap that may reach
 * 2 GB grow fourfold between collections. Together these halve what a crowd's threads hold.
 */
const HEAP = { maxYoungGenerationSizeMb: 6, maxOldGenerationSizeMb: 2000 };

/** One a core. This module is bundled into cli.js, beside the worker. */
export const ALL_CORES: Threads = {
  count: availableParallelism(),
  start(onReply, onCrash) {
    const worker = new Worker(new URL('playtest.worker.js', import.meta.url), { resourceLimits: HEAP });
    worker.on('message', onReply).on('error', onCrash);
    return { send: (request) => worker.postMessage(request), terminate: () => void worker.terminate() };
  },
  afterGrace: (callback) => callback(),
};
