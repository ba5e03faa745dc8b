import type { Threads } from '../../playtest/workers/pool.ts';

/** A typical lap takes a few hundredths of a second, so a job that outlasts this is worth a new worker. */
const GRACE_MS = 500;

/** One a core. The worker's path is from the page's folder, where the build puts it. */
export const WEB_WORKERS: Threads = {
  count: navigator.hardwareConcurrency,
  start(onReply, onCrash) {
    const worker = new Worker('playtest.worker.js', { type: 'module', name: 'playtest' });
    worker.onmessage = ({ data }) => onReply(data);
    worker.onerror = (event) => {
      event.preventDefault();
      onCrash(new Error(event.message ?? 'the worker did not load'));
    };
    return { send: (request) => worker.postMessage(request), terminate: () => worker.terminate() };
  },
  afterGrace: (callback) => void setTimeout(callback, GRACE_MS),
};
