import { Pool, type Threads } from '../../playtest/workers/pool.ts';

/** A typical lap takes a few hundredths of a second, so a job that outlasts this is worth a new worker. */
const GRACE_MS = 500;

/** Each holds a copy of the track, and more would gain little on a hundred laps. */
const MOST_FOR_A_CROWD = 8;

/** The worker's path is from the page's folder, where the build puts it. */
const workers = (name: string, count: number): Threads => ({
  count,
  start(onReply, onCrash) {
    const worker = new Worker(`${name}.worker.js`, { type: 'module', name });
    worker.onmessage = ({ data }) => onReply(data);
    worker.onerror = (event) => {
      event.preventDefault();
      onCrash(new Error(event.message ?? 'the worker did not load'));
    };
    return { send: (request) => worker.postMessage(request), terminate: () => worker.terminate() };
  },
  afterGrace: (callback) => void setTimeout(callback, GRACE_MS),
});

/** One a core. */
export const WEB_WORKERS = workers('playtest', navigator.hardwareConcurrency);

export const CROWD_THREADS = Math.min(MOST_FOR_A_CROWD, navigator.hardwareConcurrency);

/** Only these fly crowds, so an edit's five laps never wait for the drivers that it has just cancelled. */
export const CROWD_POOL = new Pool(workers('crowd', CROWD_THREADS));
