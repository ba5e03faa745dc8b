// An engine's trail, as a fixed ring of points.

import type { Vec3 } from '../../math/vector.ts';
import { zeroVector } from '../../math/vector.ts';
import { type Colour, withOpacity } from '../colour.ts';
import type { DrawList } from '../draw-list.ts';
import { USUAL_FLAME } from '../scene.ts';

const TRAIL_POINTS = 24;
const TRAIL_SECONDS = 0.35;
/** The least time between points, so that they last the trail's life at any refresh rate. */
const TRAIL_STEP = TRAIL_SECONDS / (TRAIL_POINTS - 2);
/** Units, which a list takes as a negative width. */
const TRAIL_WIDTH = -0.08;

/** A point is its position, and then these. */
const [THRUST, LAID_AT, POINT_SIZE] = [3, 4, 5];

export class Trail {
  /** The newest follows the engine until it is a step ahead of the one before. */
  private readonly points = new Float64Array(TRAIL_POINTS * POINT_SIZE);
  private newest = 0;
  private count = 0;
  private time = 0;
  private readonly ends = [zeroVector(), zeroVector()];

  /** Call it on a teleport, a respawn or a rewind, which would otherwise draw a streak. */
  clear(): void {
    this.count = 0;
  }

  advance(seconds: number, engine: Vec3, thrust: number): void {
    const { points } = this;
    if (this.count < 2 || this.time - points[this.indexOf(1) + LAID_AT] >= TRAIL_STEP) {
      this.newest = (this.newest + 1) % TRAIL_POINTS;
      this.count = Math.min(TRAIL_POINTS, this.count + 1);
    }
    this.time += seconds;
    const at = this.indexOf(0);
    for (let axis = 0; axis < 3; axis++) points[at + axis] = engine[axis];
    points[at + THRUST] = thrust;
    points[at + LAID_AT] = this.time;
  }

  /** All trails share a list, since each list costs the frame an upload and a draw. */
  addTo(list: DrawList, colour = USUAL_FLAME): void {
    const { points, ends } = this;
    let nearer: Colour = 0;
    for (let i = 0; i < this.count; i++) {
      const at = this.indexOf(i);
      const end = ends[i % 2];
      for (let axis = 0; axis < 3; axis++) end[axis] = points[at + axis];
      const age = this.time - points[at + LAID_AT];
      const left = Math.max(0, 1 - age / TRAIL_SECONDS);
      const farther = withOpacity(colour, 0.4 * left * left * points[at + THRUST]);
      if (i > 0) list.line(ends[1 - (i % 2)], end, nearer, TRAIL_WIDTH, farther);
      if (age >= TRAIL_SECONDS - TRAIL_STEP / 2) break;
      nearer = farther;
    }
  }

  /** Of the point that is so many back from the newest. */
  private indexOf(back: number): number {
    return ((this.newest - back + TRAIL_POINTS) % TRAIL_POINTS) * POINT_SIZE;
  }
}
