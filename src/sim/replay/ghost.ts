// A lap as poses and split times. It holds no inputs and no reference to the track, so it outlives any edit.

import { vec3d } from 'wgpu-matrix';
import { clamp, lerp } from '../../math/scalar.ts';
import type { Triple, Vec3 } from '../../math/vector.ts';
import { zeroVector } from '../../math/vector.ts';
import type { DrawnPose } from '../craft/drawn-pose.ts';

/** Where each value lies in a row. TIME and DISTANCE never fall, so together they are the split times. */
export const ROW = { TIME: 0, DISTANCE: 1, POSITION: 2, FORWARD: 5, UP: 8, CUT: 11 } as const;
export const ROW_SIZE = 12;

/** All that it takes to show a lap again. */
export interface GhostLap {
  readonly lapLength: number;
  /** Two or more. CUT is 1 in a row that was reached by a teleporter or a respawn. */
  readonly rows: Float32Array;
}

/** A lap with its engine too, row by row, for a craft that is shown solid. */
export interface PoweredLap extends GhostLap {
  readonly throttles: Float32Array;
}

/** A lap to race against. */
export interface Ghost extends GhostLap {
  /** The settings under which laps compete, and who flew: see `contestOf`. */
  readonly contest: string;
  /** Hashes of what it was flown on and in. */
  readonly layout: string;
  readonly ship: string;
  /** The first release's ghosts lack these, and only a file says whose layout it is. */
  readonly shipName?: string;
  readonly layoutName?: string;
  readonly layoutId?: string;
  readonly lapTime: number;
}

/** On an edited track, the ghost's own passing of a point is looked for this many rows from its split. */
const SEARCHED_ROWS = 150;
/** It counts as the same place within a wide track's width. */
const SAME_PLACE = 6;

/** The start of the last row, short of the final one, whose value in a column is at most `value`. */
function rowAt(rows: Float32Array, column: number, value: number): number {
  let low = 0;
  let high = rows.length / ROW_SIZE - 2;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (rows[middle * ROW_SIZE + column] <= value) low = middle;
    else high = middle - 1;
  }
  return low * ROW_SIZE;
}

function fractionAt(rows: Float32Array, at: number, value: number): number {
  const rise = rows[at + ROW_SIZE] - rows[at];
  return rise > 0 ? clamp((value - rows[at]) / rise, 0, 1) : 0;
}

function blend(rows: Float32Array, at: number, fraction: number, out: Triple): Triple {
  for (let axis = 0; axis < 3; axis++)
    out[axis] = lerp(rows[at + axis], rows[at + ROW_SIZE + axis], fraction);
  return out;
}

export function placeGhost({ rows }: GhostLap, time: number, out: DrawnPose): void {
  const row = rowAt(rows, ROW.TIME, time);
  const between = fractionAt(rows, row + ROW.TIME, time);
  const fraction = rows[row + ROW_SIZE + ROW.CUT] ? Math.round(between) : between;
  blend(rows, row + ROW.POSITION, fraction, out.position);
  vec3d.normalize(blend(rows, row + ROW.FORWARD, fraction, out.forward), out.forward);
  vec3d.normalize(blend(rows, row + ROW.UP, fraction, out.up), out.up);
}

/** The share of the lap that the ghost had come at a time. */
export function shareAt({ rows, lapLength }: GhostLap, time: number): number {
  const row = rowAt(rows, ROW.TIME, time);
  const fraction = fractionAt(rows, row + ROW.TIME, time);
  return lerp(rows[row + ROW.DISTANCE], rows[row + ROW_SIZE + ROW.DISTANCE], fraction) / lapLength;
}

export function throttleAt({ rows, throttles }: PoweredLap, time: number): number {
  const row = rowAt(rows, ROW.TIME, time);
  return lerp(
    throttles[row / ROW_SIZE],
    throttles[row / ROW_SIZE + 1],
    fractionAt(rows, row + ROW.TIME, time),
  );
}

/** The share of the lap at which the ghost's flight ended. */
export function reachOf({ rows, lapLength }: GhostLap): number {
  return rows[rows.length - ROW_SIZE + ROW.DISTANCE] / lapLength;
}

/** When the ghost had come a share of its lap. */
export function splitTime({ rows, lapLength }: GhostLap, share: number): number {
  const row = rowAt(rows, ROW.DISTANCE, share * lapLength);
  const fraction = fractionAt(rows, row + ROW.DISTANCE, share * lapLength);
  return lerp(rows[row + ROW.TIME], rows[row + ROW_SIZE + ROW.TIME], fraction);
}

/**
 * When the ghost passed a point, round about `estimate`. An edit shifts every distance after it, but the
 * track that it left alone is still where the ghost flew. Elsewhere the estimate stands.
 */
export function passingTime({ rows }: GhostLap, point: Vec3, estimate: number): number {
  const middle = rowAt(rows, ROW.TIME, estimate);
  const last = Math.min(rows.length - 2 * ROW_SIZE, middle + SEARCHED_ROWS * ROW_SIZE);
  const [from, step, toPoint] = [zeroVector(), zeroVector(), zeroVector()];
  let nearest = SAME_PLACE * SAME_PLACE;
  let time = estimate;
  for (let row = Math.max(0, middle - SEARCHED_ROWS * ROW_SIZE); row <= last; row += ROW_SIZE) {
    const rowTime = rows[row + ROW.TIME];
    // The lap's two ends are one place.
    if (rows[row + ROW_SIZE + ROW.CUT] || Math.abs(rowTime - estimate) > rows[rows.length - ROW_SIZE] / 4)
      continue;
    blend(rows, row + ROW.POSITION, 0, from);
    vec3d.subtract(blend(rows, row + ROW.POSITION, 1, step), from, step);
    vec3d.subtract(point, from, toPoint);
    const fraction = clamp(vec3d.dot(toPoint, step) / (vec3d.lengthSq(step) || 1), 0, 1);
    const miss = vec3d.lengthSq(vec3d.addScaled(toPoint, step, -fraction, toPoint));
    if (miss >= nearest) continue;
    nearest = miss;
    time = lerp(rowTime, rows[row + ROW_SIZE + ROW.TIME], fraction);
  }
  return time;
}
