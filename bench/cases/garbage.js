// What work leaves on the JavaScript heap.
import { check } from '../measure.js';

const heapUsed = () => performance.memory?.usedJSHeapSize ?? process.memoryUsage().heapUsed;

/** The bytes by which each of `count` calls of `work` grows the heap. Where it shrank, a collection ran. */
function growthsOf(work, count) {
  const growths = Array.from({ length: count }, () => {
    const before = heapUsed();
    work();
    return heapUsed() - before;
  });
  return growths.filter((growth) => growth >= 0);
}

/** Samples of bytes a tick, where each call of `fly` is that many `ticks`. */
export function garbageOf(fly, ticks, count) {
  // A browser rounds the heap's size unless it is told not to, and then any work would seem to leave nothing.
  const kept = [];
  const known = growthsOf(() => kept.push(new Array(1000).fill(0.5)), 3);
  check(Math.max(...known) >= 8000, "the heap's growth cannot be seen");
  const growths = growthsOf(fly, count);
  check(growths.length > 0, 'the heap was collected in every sample');
  return growths.map((growth) => growth / ticks);
}
