// Reading traces: a stretch of one lap, and one lap against another.
import { lerp } from '../../math/scalar.ts';
import type { Survey } from '../reports.ts';
import { sampleAt, type Trace } from './trace.ts';

/** Lap distances. If `to` is the smaller, the stretch runs across the line. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

export type LapOutline = Pick<Survey, 'landmarks' | 'lapLength'>;

export interface StretchReport {
  readonly time: number;
  readonly slowest: number;
  readonly fastest: number;
  readonly peakLoad: number;
}

/** The shortest stretch that holds all the lap distances; there must be two that differ. */
export function stretchHolding(distances: Float64Array, lapLength: number, closed: boolean): Stretch | null {
  const sorted = distances.filter(Number.isFinite).sort();
  const last = sorted.length - 1;
  if (!(sorted[last] > sorted[0])) return null;
  let stretch = { from: sorted[0], to: sorted[last] };
  let widestGap = closed ? lapLength - (stretch.to - stretch.from) : Infinity;
  for (let i = 0; i < last; i++) {
    if (sorted[i + 1] - sorted[i] <= widestGap) continue;
    widestGap = sorted[i + 1] - sorted[i];
    stretch = { from: sorted[i + 1], to: sorted[i] };
  }
  return stretch;
}

/** Null unless the craft flew all of it. */
export function timeStretch(trace: Trace, { from, to }: Stretch): StretchReport | null {
  const parts = from <= to ? [[from, to]] : [[from, trace.lapLength], ...(to > 0 ? [[0, to]] : [])];
  let [time, slowest, fastest, peakLoad] = [0, Infinity, 0, -Infinity];
  for (const [start, end] of parts) {
    time += sampleAt(trace, 'time', end) - sampleAt(trace, 'time', start);
    for (let at = start; at < end + trace.step; at += trace.step) {
      const speed = sampleAt(trace, 'speed', Math.min(at, end));
      slowest = Math.min(slowest, speed);
      fastest = Math.max(fastest, speed);
      peakLoad = Math.max(peakLoad, sampleAt(trace, 'load', Math.min(at, end)));
    }
  }
  return Number.isNaN(time + slowest) ? null : { time, slowest, fastest, peakLoad };
}

/**
 * Turns a distance on one version of a lap into the same place on another, by the nodes that both pass. So a
 * longer corner shows as time lost in that corner, and not as a shift of all that follows it.
 */
export function aligner(lap: LapOutline, other: LapOutline): (distance: number) => number {
  const elsewhere = new Map(other.landmarks.nodes.map((id, i) => [id, other.landmarks.distances[i]]));
  const [here, there] = [[0], [0]];
  for (const [i, id] of lap.landmarks.nodes.entries()) {
    const [distance, match = 0] = [lap.landmarks.distances[i], elsewhere.get(id)];
    if (distance <= here[here.length - 1] || match <= there[there.length - 1]) continue;
    here.push(distance);
    there.push(match);
  }
  here.push(lap.lapLength);
  there.push(other.lapLength);
  // Callers ask in order, so the search resumes where it last ended.
  let at = 0;
  return (distance) => {
    while (at > 0 && here[at] > distance) at--;
    while (at < here.length - 2 && here[at + 1] < distance) at++;
    return lerp(there[at], there[at + 1], (distance - here[at]) / (here[at + 1] - here[at] || 1));
  };
}
