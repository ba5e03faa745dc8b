import type { Threads } from '../../playtest/workers/pool.ts';

/** A typical lap takes a few hundredths of a second, so a job that outlasts this is worth a new worker. */
const GRACE_MS = 500;

export const webWorkers = (name: string, script: string | URL, count: number): Threads => ({
  count,
  start(onReply, onCrash) {
    const worker = new Worker(script, { type: 'module', name });
    worker.onmessage = ({ data }) => onReply(data);
    worker.onerror = (event) => {
      event.preventDefault();
      onCrash(new Error(event.message ?? 'the worker did not load'));
    };
    return { send: (request) => worker.postMessage(request), terminate: () => worker.terminate() };
  },
  afterGrace: (callback) => void setTimeout(callback, GRACE_MS),
});

/** One a core. The worker's path is from the page's folder, where the build puts it. */
export const WEB_WORKERS = webWorkers('playtest', 'playtest.worker.js', navigator.hardwareConcurrency);
