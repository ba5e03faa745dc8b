// Sampling, and the rows of the report. Every time is in milliseconds.
import { median, percentile, spreadOf } from '../src/app/benchmark/statistics.ts';

export function check(holds, complaint) {
  if (!holds) throw new Error(`Wrong output: ${complaint}`);
}

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Runs the contestants in turns of `turn` samples, so that a busy moment slows them all alike, and returns each
 * one's samples. A contestant returns its own sample. One that has used up `budget` sits out, once it has
 * `fewest`. With `collect`, garbage is collected before each turn, so that none pays for another's.
 */
export async function race(
  contestants,
  { rounds, warmUp, turn = 1, fewest = 3, budget = Infinity, collect },
) {
  const entries = contestants.map((run) => ({ run, samples: [], spent: 0 }));
  for (let round = -warmUp; round < rounds; round++) {
    for (const entry of entries) {
      const resting = () => entry.spent > budget && (round < 0 || entry.samples.length >= fewest);
      if (collect && !resting()) globalThis.gc?.();
      for (let i = 0; i < turn && !resting(); i++) {
        const start = performance.now();
        const sample = await entry.run();
        entry.spent += performance.now() - start;
        if (round >= 0) entry.samples.push(sample);
      }
    }
  }
  return entries.map(({ samples }) => samples);
}

export function tailOf(samples) {
  return { '99th percentile': percentile(samples, 0.99), worst: percentile(samples, 1) };
}

/** A row with no peer. */
export function row(name, size, ours, more = {}) {
  const alone = { peer: null, peerName: null, ratio: null };
  return { name, size, ours: median(ours), ...alone, spread: spreadOf(ours), ...more };
}

function pairedRow(name, size, ours, peerName, peer, more) {
  return row(name, size, ours, { peer: median(peer), peerName, peerSpread: spreadOf(peer), ...more });
}

/** Its ratio is how many times faster we are, and its target a least. */
export function speedRow(name, size, ours, peerName, peer, { target, ...more } = {}) {
  const ratio = median(peer) / median(ours);
  return pairedRow(name, size, ours, peerName, peer, { ratio, atLeast: target, ...more });
}

/** Its peer is the small case, its ratio how many times longer the large one takes, and its target a most. */
export function scaleRow(name, size, large, smallName, small, { target, ...more } = {}) {
  const ratio = median(large) / median(small);
  return pairedRow(name, size, large, smallName, small, { ratio, atMost: target, scaling: true, ...more });
}
