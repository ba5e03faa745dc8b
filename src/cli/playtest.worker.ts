import { parentPort } from 'node:worker_threads';
import { answerer } from '../playtest/workers/jobs.ts';
import { RingWindow } from '../track/rings/ring-window.ts';
import { watchRings } from '../track/rings/rings.ts';
import { collect, spareMemory } from './memory/heap.ts';

watchRings(new RingWindow().admit);
const answer = answerer();
parentPort?.on('message', (request) => {
  parentPort?.postMessage(answer(request));
  // Its own plans have given way to shared ones.
  if (!request.job?.plans) return;
  spareMemory();
  collect();
});
