// How many threads a large layout has room for. Each needs its own nodes and spans, but not the bulk of the numbers.
import { getHeapStatistics } from 'node:v8';
import { clamp } from '../../math/scalar.ts';
import type { Loan } from '../../playtest/workers/shared-laps.ts';
import { racingLine, shareLine } from '../../sim/drivers/racing-line.ts';
import { canFly } from '../../sim/race/flyable.ts';
import { sharePlans } from '../../track/plan/shared-plans.ts';
import type { Track } from '../../track/track.ts';
import { collect, spareMemory } from './heap.ts';

/** Bytes that the whole process may plan to hold, which leaves some of 400 MB for garbage. */
const BUDGET = 370e6;
/** A track with fewer spans gets every core, since each copy of it is small. */
const LARGE_TRACK = 20_000;
/** A worker holds this much with no layout, and then about this many times the first thread's heap. */
const [IDLE_WORKER, HEAP_COPIES] = [20e6, 1.4];
/** A thread that bends the line to pads, or takes it by a detour, holds up to this many times the lap's line. */
const [PAD_LINES, DETOUR_LINES] = [4, 3];

export interface Room extends Loan {
  readonly workers: number;
}

/** Of the `wanted` workers, those that fit. It goes by what this thread really holds once it is ready to fly. */
export function makeRoom(track: Track, wanted: number, hasDetours: boolean): Room {
  if (wanted === 0 || track.index.size < LARGE_TRACK || !canFly(track)) return { workers: wanted };
  spareMemory();
  const plans = sharePlans(track.spans());
  collect();
  const line = shareLine(track);
  collect();
  const lines = (racingLine(track).pads.length > 0 ? PAD_LINES : 0) + (hasDetours ? DETOUR_LINES : 0);
  const toCome = lines * line.memory.byteLength;
  const worker = IDLE_WORKER + HEAP_COPIES * getHeapStatistics().used_heap_size + toCome;
  const fitting = Math.floor((BUDGET - process.memoryUsage.rss() - toCome) / worker);
  return { workers: clamp(fitting, 0, wanted), plans, line };
}
