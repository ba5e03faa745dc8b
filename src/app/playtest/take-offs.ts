import { vec3d } from 'wgpu-matrix';
import type { Triple } from '../../math/vector.ts';
import type { LapReport } from '../../playtest/reports.ts';

/** A shorter hop is not felt as one. */
const LEAST_SECONDS = 0.2;
/** A flight that passes within this many samples of a jump's lip is that jump's. */
const LIP_SAMPLES = 4;

interface TakeOff {
  readonly position: Triple;
  readonly seconds: number;
}

/** Where a lap leaves the floor, as over a crest, and comes down again. Jumps have their arcs instead. */
export function takeOffsOf({ trace, jumps }: LapReport): TakeOff[] {
  if (!trace) return [];
  const { x, y, z, time, load } = trace.channels;
  const takeOffs: TakeOff[] = [];
  let flight: Triple[] = [];
  const atLip = (point: Triple) =>
    jumps.some(({ site }) => vec3d.dist(site.position, point) < LIP_SAMPLES * trace.step);
  for (let at = 0; at < load.length; at++) {
    if (load[at] === 0) flight.push([x[at], y[at], z[at]]);
    else if (flight.length > 0) {
      const seconds = time[at] - time[at - flight.length];
      if (seconds >= LEAST_SECONDS && !flight.some(atLip)) takeOffs.push({ position: flight[0], seconds });
      flight = [];
    }
  }
  return takeOffs;
}
