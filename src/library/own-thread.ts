import { answerer } from '../playtest/workers/jobs.ts';
import type { Threads } from '../playtest/workers/pool.ts';

/**
 * A worker's file cannot be found from every bundle and runtime, so the library flies on the caller's thread. Each
 * job is a task of its own, so that the caller's timers, and so a cancellation, get their turn.
 */
export const OWN_THREAD: Threads = {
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
