import { answerer } from '../playtest/workers/jobs.ts';
import { type Pool, type Threads, withPool } from '../playtest/workers/pool.ts';

/**
 * A worker's file cannot be found from every bundle and runtime, so the library flies on the caller's thread. Each
 * job is a task of its own, so that the caller's timers, and so a cancellation, get their turn.
 */
const OWN_THREAD: Threads = {
  count: 1,
  start(onReply, onCrash) {
    const answer = answerer();
    let timer: ReturnType<typeof setTimeout> | undefined;
    return {
      send(request) {
        timer = setTimeout(() => Promise.resolve(request).then(answer).then(onReply, onCrash));
      },
      terminate: () => clearTimeout(timer),
    };
  },
  afterGrace: (callback) => callback(),
};

/** The pool listens to a signal of its own, since the caller's may serve many calls and would gather listeners. */
export function onOwnThread<Result>(
  signal: AbortSignal | undefined,
  work: (pool: Pool, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  return withPool(OWN_THREAD, (pool) => work(pool, AbortSignal.any(signal ? [signal] : [])));
}
