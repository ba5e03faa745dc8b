// Sight against lap distance, at the steps of a lap's trace.
import type { RouteId } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import { lerp, modulo } from '../../math/scalar.ts';
import { courseOf } from '../../sim/course.ts';
import type { RacingLine } from '../../sim/drivers/racing-line.ts';
import { Needs } from '../../sim/drivers/sight/needs.ts';
import { sightOf } from '../../sim/drivers/sight/sight.ts';
import type { Track } from '../../track/track.ts';
import { conditionsFor } from './lap.ts';
import { emptySamples, MOST_SIGHT_SECONDS, type Samples } from './trace.ts';

const CHANNELS = ['sightDistance', 'sightSeconds', 'neededSeconds'] as const;

/**
 * How far ahead the floor is seen, in units and in seconds at the class's planned speed; and how far ahead a driver
 * must see to brake in time, which is 0 where there is nothing to brake for.
 */
export type SightTrace = Samples<(typeof CHANNELS)[number]>;

export interface SightOrder {
  readonly speedClass: SpeedClass;
  /** A detour to take. */
  readonly via?: RouteId;
}

/** Calls `write` for each sample with the point before it, and the share of the way from there to the next. */
function eachSample(
  track: Track,
  line: RacingLine,
  { lapLength, step }: SightTrace,
  write: (sample: number, point: number, share: number) => void,
): void {
  const course = courseOf(track);
  const last = Math.round(lapLength / step);
  const distanceOf = (point: number) => course.distanceOf(line.placeOf(point)) ?? Number.NaN;
  for (let point = 0; point < line.count; point++) {
    const start = distanceOf(point);
    const length = course.nearestWay(distanceOf(line.after(point)) - start);
    for (let sample = Math.ceil(start / step); sample * step < start + length; sample++)
      write(line.closed ? modulo(sample, last) : sample, point, (sample * step - start) / length);
  }
}

/** A long lap is looked along only at its samples. */
export function traceSight(track: Track, { speedClass, via }: SightOrder): SightTrace {
  const trace = emptySamples(track.lap.length, CHANNELS);
  const sight = sightOf(track, via);
  if (!sight || trace.step === 0) return trace;
  const { line } = sight;
  const needs = new Needs(line, conditionsFor(track, speedClass));
  const { sightDistance, sightSeconds, neededSeconds } = trace.channels;
  const neededAt = (point: number) => Math.max(0, ...needs.at(point).map(({ distance }) => distance));
  eachSample(track, line, trace, (sample, point, share) => {
    const between = (valueAt: (point: number) => number) =>
      lerp(valueAt(point), valueAt(line.after(point)), share);
    const speed = between((at) => needs.speeds[at]);
    const secondsFor = (distance: number) =>
      distance > 0 ? Math.min(MOST_SIGHT_SECONDS, distance / speed) : 0;
    sightDistance[sample] = between((at) => sight.from(at));
    sightSeconds[sample] = secondsFor(sightDistance[sample]);
    neededSeconds[sample] = secondsFor(between(neededAt));
  });
  for (const values of Object.values(trace.channels))
    values[values.length - 1] = values[line.closed ? 0 : values.length - 2];
  return trace;
}
