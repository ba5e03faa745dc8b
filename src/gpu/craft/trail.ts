// An engine's trail. It redraws a list of its own from a fixed set of points.

import { vec3d } from 'wgpu-matrix';
import type { Vec3 } from '../../math/vector.ts';
import { zeroVector } from '../../math/vector.ts';
import { type Colour, withOpacity } from '../colour.ts';
import { DrawList } from '../draw-list.ts';
import { USUAL_FLAME } from '../scene.ts';

const TRAIL_POINTS = 24;
const TRAIL_SECONDS = 0.35;
/** The least time between points, so that they last the trail's life at any refresh rate. */
const TRAIL_STEP = TRAIL_SECONDS / (TRAIL_POINTS - 2);
/** Units, which a list takes as a negative width. */
const TRAIL_WIDTH = -0.08;

export class Trail {
  readonly list = new DrawList('glow');
  /** Newest first. The first follows the engine until it is a step ahead of the second. */
  private readonly points = Array.from({ length: TRAIL_POINTS }, () => ({
    position: zeroVector(),
    thrust: 0,
    age: 0,
  }));
  private count = 0;

  /** Call it on a teleport, a respawn or a rewind, which would otherwise draw a streak. */
  clear(): void {
    this.count = 0;
    this.list.clear();
  }

  advance(seconds: number, engine: Vec3, thrust: number, colour = USUAL_FLAME): void {
    const { points } = this;
    const spaced = this.count < 2 || points[1].age >= TRAIL_STEP;
    for (const point of points) point.age += seconds;
    if (spaced) {
      const oldest = points[TRAIL_POINTS - 1];
      for (let i = TRAIL_POINTS - 1; i > 0; i--) points[i] = points[i - 1];
      points[0] = oldest;
      this.count = Math.min(TRAIL_POINTS, this.count + 1);
    }
    vec3d.copy(engine, points[0].position);
    points[0].thrust = thrust;
    points[0].age = 0;
    this.redraw(colour);
  }

  private redraw(colour: Colour): void {
    const { points, list } = this;
    list.clear();
    let nearer = this.colourAt(0, colour);
    for (let i = 1; i < this.count && points[i - 1].age < TRAIL_SECONDS - TRAIL_STEP / 2; i++) {
      const farther = this.colourAt(i, colour);
      list.line(points[i - 1].position, points[i].position, nearer, TRAIL_WIDTH, farther);
      nearer = farther;
    }
  }

  private colourAt(index: number, colour: Colour): Colour {
    const { age, thrust } = this.points[index];
    const left = Math.max(0, 1 - age / TRAIL_SECONDS);
    return withOpacity(colour, 0.4 * left * left * thrust);
  }
}
